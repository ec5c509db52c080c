// Comments that turn a code off for the next line or for the file.

import { LinePatch } from '../edits/text/linePatch';
import type { Line } from '../syntax/line';
import { commentOf, type RobotsFile } from '../syntax/parse';
import { trimsBefore } from '../syntax/templates';
import type { OfferedFix } from './consequence';
import type { Finding } from './types';

const MARK = 'robotstxt-disable-';
const COMMENT = /^#+\s*robots?[-_.]?txt[-_: ]+disable([\w-]*):?(.*)/is;

/** A comment that is meant to disable codes. `scope` is absent where it names neither of the two. */
export interface Silence {
  readonly line: Line;
  readonly scope: 'next-line' | 'file' | undefined;
  readonly codes: readonly string[];
}

export const silencing = (scope: 'next-line' | 'file', code: string): string => `${MARK}${scope} ${code}`;

export function silenceOf(comment: string): Omit<Silence, 'line'> | undefined {
  const [, ending, rest = ''] = COMMENT.exec(comment) ?? [];
  if (ending === undefined || /^[a-z]/i.test(ending)) return undefined;
  // Whatever follows `--` is the author's reason.
  const [codes = ''] = rest.toLowerCase().split('--');
  return {
    scope: (['next-line', 'file'] as const).find((each) => `-${each}` === ending.toLowerCase()),
    codes: codes.split(/[\s,]+/).filter(Boolean),
  };
}

export function silencesIn(file: RobotsFile): Silence[] {
  const silences: Silence[] = [];
  for (const line of file.notableLines) {
    const silence = line.commentStart < line.end && silenceOf(commentOf(file, line));
    if (silence) silences.push({ line, ...silence });
  }
  return silences;
}

export function readSilences(file: RobotsFile): (code: string, line: Line) => boolean {
  const everywhere = new Set<string>();
  const byLine = new Map<number, Set<string>>();
  let target = 0;
  for (const { line, scope, codes } of silencesIn(file)) {
    target = Math.max(target, line.index + 1);
    while (['comment', 'blank'].includes(file.lines[target]?.kind ?? '')) target++;
    if (!byLine.has(target)) byLine.set(target, new Set());
    for (const code of scope ? codes : []) (scope === 'file' ? everywhere : byLine.get(target)!).add(code);
  }
  if (byLine.size === 0) return () => false;
  return (code, line) => everywhere.has(code) || (byLine.get(line.index)?.has(code) ?? false);
}

/** Whether a comment line above this one stays a line of its own, and changes no other, when a template renders. */
function takesCommentAbove(file: RobotsFile, line: Line): boolean {
  const above = file.lines[line.index - 1];
  const isInsideExpression = line.templated && above?.templated === true;
  return (
    line.kind !== 'front-matter' && !isInsideExpression && !trimsBefore(file.text.slice(line.start, line.start + 1000))
  );
}

export function silenceFixes(file: RobotsFile, { code, line }: Finding): OfferedFix[] {
  const fix = (title: string, patch: LinePatch): OfferedFix => ({
    title: `Disable ${code} ${title}`,
    edits: patch.edits(),
    safe: false,
  });
  const comment = (scope: 'next-line' | 'file'): string[] => [`# ${silencing(scope, code)}`];
  const hasContent = line.kind === 'record' || line.kind === 'unparsable';
  const top = file.lines.find((each) => takesCommentAbove(file, each));
  return [
    ...(hasContent && takesCommentAbove(file, line)
      ? [fix('for this line', new LinePatch(file).insertBefore(line, comment('next-line')))]
      : []),
    ...(top ? [fix('for this file', new LinePatch(file).insertBefore(top, comment('file')))] : []),
  ];
}
