// Comments that turn a code off for the next line or for the file.

import { LinePatch } from '../edits/text/linePatch';
import type { Line } from '../syntax/line';
import { commentOf, type RobotsFile } from '../syntax/parse';
import { trimsBefore } from '../syntax/templates';
import type { Finding } from './types';
import type { OfferedFix } from './consequence';

const MARK = 'robotstxt-disable-';
const COMMENT = /^#\s*robotstxt-disable-(next-line|file)\s+(.*)/i;

export function readSilences(file: RobotsFile): (code: string, line: Line) => boolean {
  if (!file.text.includes(MARK)) return () => false;
  const everywhere = new Set<string>();
  const byLine = new Map<Line, Set<string>>();
  let pending = new Set<string>();
  for (const line of file.lines) {
    if (line.kind !== 'comment' && line.kind !== 'blank' && pending.size > 0) {
      byLine.set(line, pending);
      pending = new Set();
    }
    const [, scope, codes] = COMMENT.exec(commentOf(file, line)) ?? [];
    // Whatever follows `--` is the author's reason.
    for (const code of codes
      ?.split('--')[0]!
      .toLowerCase()
      .split(/[\s,]+/) ?? [])
      (scope === 'file' ? everywhere : pending).add(code);
  }
  return (code, line) => everywhere.has(code) || (byLine.get(line)?.has(code) ?? false);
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
    title: `Silence ${code} ${title}`,
    edits: patch.edits(),
    safe: false,
  });
  const comment = (scope: string): string[] => [`# ${MARK}${scope} ${code}`];
  const hasContent = line.kind === 'record' || line.kind === 'unparsable';
  const top = file.lines.find((each) => takesCommentAbove(file, each));
  return [
    ...(hasContent && takesCommentAbove(file, line)
      ? [fix('on this line', new LinePatch(file).insertBefore(line, comment('next-line')))]
      : []),
    ...(top ? [fix('in this file', new LinePatch(file).insertBefore(top, comment('file')))] : []),
  ];
}
