// Comments that turn a code off for the next line or for the file.

import { LinePatch } from '../edits/linePatch';
import type { Line } from '../syntax/line';
import { commentOf, type RobotsFile } from '../syntax/parse';
import type { Finding, Fix } from './check';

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

export function silenceFixes(file: RobotsFile, { code, line }: Finding): Fix[] {
  const top = file.lines.find((each) => each.kind !== 'front-matter');
  const comment = (above: Line, scope: string, title: string): Fix => ({
    title: `Silence ${code} ${title}`,
    edits: new LinePatch(file).insertBefore(above, [`# ${MARK}${scope} ${code}`]).edits(),
  });
  const hasContent = line.kind === 'record' || line.kind === 'unparsable';
  return [
    ...(hasContent ? [comment(line, 'next-line', 'on this line')] : []),
    ...(top ? [comment(top, 'file', 'in this file')] : []),
  ];
}
