// "Always check": writes one entry into the project's configuration.

import { Range, Uri, window, workspace, WorkspaceEdit, type TextDocument } from 'vscode';
import { CONFIG_FILE, unlinked, type ExpectEntry, type Wish } from '../../../server/src/protocol';
import { accepted, reportFailure, type Server } from '../server';

const MOST_NAMED = 6;

export function inWords({ crawlers = [], purposes = [], allowed = [], blocked = [] }: ExpectEntry): string {
  const who = [
    ...purposes.map((purpose) => `every ${purpose} crawler`),
    ...crawlers.slice(0, MOST_NAMED).map((token) => (token === '*' ? 'all other crawlers (*)' : token)),
  ].join(', ');
  const more = crawlers.length > MOST_NAMED ? ` and ${crawlers.length - MOST_NAMED} more` : '';
  const what = [
    ...allowed.map((path) => `${path} is allowed`),
    ...blocked.map((path) => `${path === '/*' ? 'the whole site' : path} is blocked`),
  ];
  return `${what.join(' and ')} for ${who}${more}`;
}

/** Goes through the document, so that unsaved edits stay. */
async function write(uri: Uri, config: TextDocument | undefined, text: string): Promise<void> {
  const edit = new WorkspaceEdit();
  if (config) edit.replace(uri, new Range(0, 0, config.lineCount, 0), text);
  // Unlike a plain write, this fails if the file has appeared meanwhile.
  else edit.createFile(uri, { contents: new TextEncoder().encode(text) });
  if (text !== config?.getText() && !(await workspace.applyEdit(edit)))
    throw new Error(`${CONFIG_FILE} could not be written.`);
  if (config?.isDirty && !(await config.save())) throw new Error(`${CONFIG_FILE} could not be saved.`);
}

async function announce(uri: Uri, wish: Wish, isNew: boolean, replaced: readonly string[]): Promise<void> {
  const what = 'entry' in wish ? inWords(wish.entry) : `"production": ${JSON.stringify(wish.production)}`;
  const gone = replaced.length > 0 ? ` It no longer expects ${replaced.join(', or ')}.` : '';
  const message = `${isNew ? 'Recorded' : 'Already recorded'} in ${workspace.asRelativePath(uri)}: ${what}.${gone}`;
  if (await window.showInformationMessage(unlinked(message), 'Open the File')) await window.showTextDocument(uri);
}

async function record(server: Server, file: Uri, wish: Wish, isAgreed: boolean): Promise<void> {
  const target = { uri: file.toString(), root: workspace.getWorkspaceFolder(file)?.uri.toString() };
  const place = accepted(await server.ask('robotsTxt/configFile', target));
  const { exists, caution: detail } = place;
  if (
    detail &&
    !isAgreed &&
    !(await window.showWarningMessage(`Create ${CONFIG_FILE}?`, { modal: true, detail }, 'Create'))
  )
    return;
  const uri = Uri.parse(place.uri);
  const hasDraft = workspace.textDocuments.some((each) => each.isDirty && each.uri.toString() === uri.toString());
  const config = exists || hasDraft ? await workspace.openTextDocument(uri) : undefined;
  const [before, version] = [config?.getText() ?? '', config?.version];
  const answer = await server.ask('robotsTxt/expect', { ...target, ...wish, text: before });
  if ('refused' in answer)
    throw new Error(`Nothing was recorded in ${workspace.asRelativePath(uri)}. ${answer.refused}`);
  if (config?.version !== version) throw new Error(`${CONFIG_FILE} changed meanwhile, so nothing was recorded.`);
  await write(uri, config, answer.text);
  if (!isAgreed || answer.replaced.length > 0)
    reportFailure(announce(uri, wish, answer.text !== before, answer.replaced));
}

let pending: Promise<unknown> = Promise.resolve();

/** One at a time, since each entry is added to the text that the one before has left. */
export function recordWish(server: Server, file: Uri, wish: Wish, isAgreed = false): Promise<void> {
  const done = pending.then(() => record(server, file, wish, isAgreed));
  pending = done.catch(() => undefined);
  return done;
}
