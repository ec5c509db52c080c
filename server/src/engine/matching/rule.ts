import type { Line } from '../../syntax/line';
import { mayBeCut, valueUnder, type Reading } from '../readings';
import { decodeSpecials, normalisePattern, readsAlike } from './url';

/** A pattern taken apart at its wildcards. */
export interface Pattern {
  /** The text before the first `*`. */
  readonly prefix: string;
  /** The texts after each `*`. */
  readonly parts: readonly string[];
  /** The URL must end where the pattern does. */
  readonly anchored: boolean;
}

export interface Rule extends Pattern {
  readonly line: Line;
  /** The pattern as its reading compares it. */
  readonly text: string;
  readonly allow: boolean;
  /** The higher rank wins: twice the pattern's length, and one more for Allow, which wins a tie. */
  readonly rank: number;
}

/** No URL is this long, and comparing such patterns with each other is slow. */
export const LONGEST_PATTERN = 4_000;

/** Higher than that of any rule in a file. */
export const TOP_RANK = 2 ** 30;

const NO_PARTS: readonly string[] = [];

export const allowsAllByBeingEmpty = (line: Line, reading: Reading): boolean =>
  reading.emptyDisallowAllows && line.value === '' && line.prefixRole === 'disallow';

/** The rules that a line stands for: none if it can match nothing, two for `Allow: /a/index.html`. */
export function compileRule(line: Line, reading: Reading, into: Rule[] = []): Rule[] {
  const value = valueUnder(reading, line);
  if (allowsAllByBeingEmpty(line, reading)) into.push(takeApart('/', line, true, reading));
  if (value[0] !== '/' && value[0] !== '*') return into;
  const allow = line.prefixRole === 'allow';
  const text = line.isSimple ? value : normalisePattern(value, reading);
  // A requested URL never has a raw space, and this parser does not encode the pattern's.
  if (!line.isSimple && !reading.decodes && /[^!-~]/.test(text)) return into;
  into.push(takeApart(text, line, allow, reading));
  if (allow && text.includes('index.htm')) {
    const folderEnd = text.lastIndexOf('/') + 1;
    if (folderEnd > 0 && text.startsWith('index.htm', folderEnd)) {
      into.push(takeApart(`${text.slice(0, folderEnd)}$`, line, allow, reading));
    }
  }
  return into;
}

/** A quick test that the line gives the same rules under this reading as under the standard one. */
export const isReadAsStandard = (line: Line, reading: Reading): boolean =>
  (line.isSimple || reading.decodes || readsAlike(line.value)) &&
  (reading.countsWildcards || !(hasWildcards(line.value) || line.value.includes('index.htm'))) &&
  !allowsAllByBeingEmpty(line, reading) &&
  !mayBeCut(reading, line);

const hasWildcards = (text: string): boolean => text.includes('*') || text.endsWith('$');

function takeApart(text: string, line: Line, allow: boolean, reading: Reading): Rule {
  const length = reading.countsWildcards || !hasWildcards(text) ? text.length : text.replace(/\*|\$$/g, '').length;
  // Every rule outranks 0, which stands for no rule.
  const rank = Math.max(length, 1) * 2 + (allow ? 1 : 0);
  let anchored = text.charCodeAt(text.length - 1) === 36;
  let prefix = anchored ? text.slice(0, -1) : text;
  let parts = NO_PARTS;
  const firstStar = prefix.indexOf('*');
  if (firstStar >= 0) {
    if (prefix.charCodeAt(prefix.length - 1) === 42) anchored = false;
    parts = partsOf(prefix, firstStar + 1);
    prefix = prefix.slice(0, firstStar);
  }
  if (!line.isSimple && reading.decodes && text.includes('%2')) {
    prefix = decodeSpecials(prefix);
    parts = parts.map(decodeSpecials);
  }
  return { prefix, parts, anchored, line, text, allow, rank };
}

/** `split` takes three times as long. */
function partsOf(text: string, from: number): string[] {
  const parts: string[] = [];
  while (from < text.length) {
    const star = text.indexOf('*', from);
    const end = star < 0 ? text.length : star;
    if (end > from) parts.push(text.slice(from, end));
    from = end + 1;
  }
  return parts;
}

/** Taking the earliest place for each part never loses a match, so nothing backtracks. */
export function matches({ prefix, parts, anchored }: Pattern, subject: string): boolean {
  // Most prefixes that do not match differ in their last character, which is quicker to tell.
  const last = prefix.length - 1;
  if (last >= subject.length || (last >= 0 && prefix.charCodeAt(last) !== subject.charCodeAt(last))) return false;
  if (last > 0 && !subject.startsWith(prefix)) return false;
  let position = prefix.length;
  const floating = anchored ? parts.length - 1 : parts.length;
  for (let index = 0; index < floating; index++) {
    const part = parts[index]!;
    const found = subject.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  if (!anchored) return true;
  if (floating < 0) return position === subject.length;
  const ending = parts[floating]!;
  return subject.length - ending.length >= position && subject.endsWith(ending);
}

export const isPlainPrefix = (pattern: Pattern): boolean => pattern.parts.length === 0 && !pattern.anchored;

export const matchesEverything = ({ prefix, parts, anchored }: Pattern): boolean =>
  !anchored && (parts.length === 0 ? prefix.length <= 1 : prefix === '' && parts.length === 1 && parts[0] === '/');

/** A quick test that is never wrongly false. */
export const mayOverlap = (a: Pattern, b: Pattern): boolean =>
  a.prefix.length < b.prefix.length ? b.prefix.startsWith(a.prefix) : a.prefix.startsWith(b.prefix);

export const isSameRule = (a: Rule, b: Rule): boolean =>
  a.rank === b.rank && a.anchored === b.anchored && a.line.value === b.line.value;
