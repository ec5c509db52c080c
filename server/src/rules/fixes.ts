// The fixes that several rules share.

import { planEdit, type CrawlerEdit } from '../edits/crawlerEdit';
import { replacing } from '../edits/edit';
import { EMPTY_RULE } from '../edits/layout';
import { LinePatch } from '../edits/linePatch';
import type { Analysis } from '../policy/analysis';
import { contentSpan, valueSpan, type Line } from '../syntax/line';
import { commentOf, type RobotsFile } from '../syntax/parse';
import type { Fix } from './check';

export const setValue = (line: Line, value: string, title: string): Fix => ({
  title,
  edits: [replacing(valueSpan(line), value)],
});

/** Turns one line into several. The comment stays with the last. */
export const setLines = (file: RobotsFile, line: Line, contents: readonly string[], title: string): Fix => ({
  title,
  edits: [replacing(contentSpan(line), contents.join(file.eol))],
});

/** Removes a line but not its comment. */
export function removeLine(file: RobotsFile, line: Line, title: string): Fix {
  const keepsComment = commentOf(file, line) !== '';
  const span = keepsComment
    ? { start: line.contentStart, end: line.commentStart }
    : { start: line.start, end: line.next };
  return { title, edits: [replacing(span, '')] };
}

/** Removes a record other than a rule. Where it is all that its group has, an empty rule takes its place. */
export function removeRecord({ file, records }: Analysis, line: Line): Fix {
  const position = records.indexOf(line);
  const [above, below] = [records[position - 1], records[position + 1]];
  const name = line.directive?.name ?? line.name;
  if (above?.role !== 'user-agent' || (below && below.role !== 'user-agent'))
    return removeLine(file, line, `Remove this ${name} line`);
  const effect = below ? 'ends the group here, so that the rules below no longer apply to it' : 'blocks nothing';
  return {
    title: `Replace ${name} with an empty Disallow, which ${effect}`,
    edits: new LinePatch(file).setContent(line, EMPTY_RULE).edits(),
  };
}

/** A fix made by the edit engine, where it finds a safe edit. */
export function crawlerFix(analysis: Analysis, request: CrawlerEdit, title: string): Fix[] {
  const result = planEdit(analysis, request);
  return 'edits' in result && result.edits.length > 0 ? [{ title, edits: result.edits }] : [];
}
