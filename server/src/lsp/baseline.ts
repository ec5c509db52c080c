import { Analysis } from '../engine/analysis';
import { readSource } from '../sources/kinds';
import { plainSource } from '../sources/plain';
import { type Source } from '../sources/source';
import { exceeds, INPUT_TOO_LARGE, MAX_INPUT_BYTES } from '../syntax/limits';
import { attempt, UserError } from '../userError';
import type { Workspace } from './workspace';

/** Reads an earlier version of a document. The panel sends the same one with every keystroke, so the last is kept. */
export function baselineReader(
  workspace: Workspace,
): (uri: string, before: string, isLive?: boolean) => Promise<Source> {
  let last: { key: unknown[]; source: Source } | undefined;
  return async (uri, before, isLive = false) => {
    const tracked = workspace.tracked(uri);
    const key = [tracked.loading, before, isLive];
    if (last?.key.every((part, at) => part === key[at])) return last.source;
    if (exceeds(before, MAX_INPUT_BYTES)) throw new UserError(INPUT_TOO_LARGE);
    // An earlier version is of the document's own kind, but another file or the live one may be of any.
    const own = isLive ? plainSource(new Analysis(before)) : attempt(() => tracked.read(before));
    const isRead = !(own instanceof UserError) && (isLive || own.written?.foreign !== 'source code');
    last = { key, source: isRead ? own : await readSource(before, '', {}, 'The earlier version') };
    return last.source;
  };
}
