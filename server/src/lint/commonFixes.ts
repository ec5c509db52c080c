// The fixes that several checks share.

import { followersOf, spelling, tokensOf } from '../crawlers/catalogue';
import { planEdit, type CrawlerEdit, type ProvenEdit } from '../edits/crawlers/crawlerEdit';
import { replacing } from '../edits/text/edit';
import type { Analysis } from '../engine/analysis';
import { contentSpan, valueSpan, type Line } from '../syntax/line';
import { commentOf, type RobotsFile } from '../syntax/parse';
import { WILDCARD } from '../syntax/tokens';
import { attempt, UserError } from '../userError';
import type { Fix } from './types';

export const setValue = (line: Line, value: string, title: string): Fix => ({
  title,
  edits: [replacing(valueSpan(line), value)],
  kind: 'value',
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

/** Words for what `endingRules` gave. */
export const describeEnding = (rules: readonly string[]): string =>
  rules.length === 1
    ? `an empty ${rules[0]!.slice(0, -1)}`
    : `a copy of the ${/from the (.+) group/.exec(rules[0]!)![1]} rules`;

export function provenFix(
  { edits, after }: ProvenEdit,
  { tokens }: CrawlerEdit,
  title: string,
  says?: Fix['says'],
): Fix[] {
  if (tokens.includes(WILDCARD)) return edits.length > 0 ? [{ title, edits, says }] : [];
  const reached = new Set(tokens.flatMap((token) => [spelling(token), ...tokensOf(followersOf(token))]));
  return edits.length > 0 ? [{ title, edits, says, proof: { after, tokens: [...reached] } }] : [];
}

/** A fix made by the edit engine, where it can prove one. */
export function crawlerFix(analysis: Analysis, request: CrawlerEdit, title: string, says?: Fix['says']): Fix[] {
  const result = attempt(() => planEdit(analysis, request));
  return result instanceof UserError ? [] : provenFix(result, request, title, says);
}
