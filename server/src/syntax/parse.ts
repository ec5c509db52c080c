import { meaningOfName, type NameMeaning } from './directives';
import { isTemplateName } from './fileNames';
import { charactersWithin, CRAWLED_BYTES } from './limits';
import { isRule, type Line, type LineKind, type Span } from './line';
import { findExpressions, frontMatterEnd } from './templates';

export interface RobotsFile {
  readonly text: string;
  /** Crawlers read `text` up to here, and so do `lines`. */
  readonly crawledEnd: number;
  /** Or -1. */
  readonly firstNul: number;
  readonly lines: readonly Line[];
  readonly records: readonly Line[];
  /** All lines but blank ones and plain rules. Only these can hold a mistake or a comment, and most files have few. */
  readonly notableLines: readonly Line[];
  /** The file's first line break, which edits repeat. */
  readonly eol: string;
  /** Lines whose template expressions can add or hide whole lines. */
  readonly controlLines: readonly Line[];
  /** Template expressions take part in deciding who can crawl what. */
  readonly dynamic: boolean;
}

type OpenLine = { -readonly [Key in keyof Line]: Line[Key] };

/** Reads any text. Lines, their breaks and the uncrawled rest cover every character after a BOM. */
export function parse(text: string, fileName = ''): RobotsFile {
  const crawledEnd = charactersWithin(text, CRAWLED_BYTES);
  const crawled = text.slice(0, crawledEnd);
  // `indexOf` is very slow to find no NUL in text that is not all Latin-1.
  const firstNul = text.search(/\0/);
  const lines = readLines(crawled, firstNul >= 0);
  const controlLines = markExpressions(lines, findExpressions(crawled, isTemplateName(fileName)));
  const records: Line[] = [];
  const notableLines: Line[] = [];
  for (const line of lines) {
    if (line.kind === 'record') records.push(line);
    if (!isPlainRule(line) && line.kind !== 'blank') notableLines.push(line);
  }
  const first = lines[0]!;
  return {
    text,
    crawledEnd,
    firstNul,
    lines,
    records,
    notableLines,
    eol: text.slice(first.end, first.next) || '\n',
    controlLines,
    dynamic:
      controlLines.length > 0 || notableLines.some((line) => line.templated && line.directive?.scope === 'group'),
  };
}

/** Such as `Disallow: /cart/`, with nothing after it. */
function isPlainRule(line: Line): boolean {
  if (!line.isSimple || !line.isExact || line.templated || line.contentEnd !== line.end) return false;
  return isRule(line.role) && line.directive!.status === 'rfc' && (line.value[0] === '/' || line.value[0] === '*');
}

export function parseLine(text: string): Line {
  return readLines(text, true)[0]!;
}

export const textOf = (file: RobotsFile, span: Span): string => file.text.slice(span.start, span.end);

export const contentOf = (file: RobotsFile, line: Line): string => file.text.slice(line.contentStart, line.contentEnd);

export const commentOf = (file: RobotsFile, line: Line): string => file.text.slice(line.commentStart, line.end);

/** Between a template's first and last control line, where a line may be left out, repeated or joined to another. */
export const isInControlFlow = (file: RobotsFile, line: Line): boolean =>
  line.section > 0 && line.section < file.controlLines.length;

export const isTruncated = (file: RobotsFile): boolean => file.crawledEnd < file.text.length;

const NO_MEANING: NameMeaning = { name: '', directive: undefined, prefixRole: undefined, isTypo: false };

const SIMPLE = /[\w/*.?=&+~@!;-]*\$?/.source;
const SIMPLE_VALUE = new RegExp(`^${SIMPLE}$`);

/** ASCII white space only: a no-break space is part of a name or path, as it is to crawlers. */
const isSpace = (code: number): boolean => code === 32 || (code >= 9 && code <= 12);

function skipSpace(text: string, from: number, to: number): number {
  while (from < to && isSpace(text.charCodeAt(from))) from++;
  return from;
}

function trimSpace(text: string, from: number, to: number): number {
  while (to > from && isSpace(text.charCodeAt(to - 1))) to--;
  return to;
}

function skipWord(text: string, from: number, to: number): number {
  while (from < to && !isSpace(text.charCodeAt(from))) from++;
  return from;
}

/** Finds a character ever further on, without searching any stretch of the text twice. */
class Finder {
  private found = -1;

  constructor(
    private readonly text: string,
    private readonly character: string,
  ) {}

  from(offset: number): number {
    if (this.found < offset) {
      const at = this.text.indexOf(this.character, offset);
      this.found = at < 0 ? this.text.length : at;
    }
    return this.found;
  }
}

function readLines(text: string, mayHaveNul: boolean): OpenLine[] {
  const lineFeeds = new Finder(text, '\n');
  const returns = new Finder(text, '\r');
  const hashes = new Finder(text, '#');
  const nuls = mayHaveNul ? new Finder(text, '\0') : undefined;
  const colons = new Finder(text, ':');
  const meanings = new Map<string, NameMeaning>();
  let previous = NO_MEANING;
  let previousKind: LineKind | undefined;
  const lines: OpenLine[] = [];
  let start = text.charCodeAt(0) === 0xfeff ? 1 : 0;
  const matterEnd = frontMatterEnd(text, start);

  for (;;) {
    if (lines.length > 0) start = readRulesLike(lines.at(-1)!, text, lines);
    const end = Math.min(lineFeeds.from(start), returns.from(start));
    const next = end === text.length ? end : afterBreak(text, end);
    const commentStart = Math.min(hashes.from(start), end);
    const contentStart = skipSpace(text, start, commentStart);
    const contentEnd = trimSpace(
      text,
      contentStart,
      nuls ? Math.min(commentStart, nuls.from(contentStart)) : commentStart,
    );

    const colon = colons.from(contentStart);
    const hasColon = colon < contentEnd;
    const nameEnd = hasColon ? trimSpace(text, contentStart, colon) : skipWord(text, contentStart, contentEnd);
    const valueStart = skipSpace(text, hasColon ? colon + 1 : nameEnd, contentEnd);
    // Without a colon, a record is exactly two words.
    const hasShape = hasColon || (valueStart < contentEnd && skipWord(text, valueStart, contentEnd) === contentEnd);

    let kind: LineKind = hasShape && nameEnd > contentStart ? 'record' : 'unparsable';
    if (contentStart === contentEnd) kind = commentStart < end ? 'comment' : 'blank';
    if (start < matterEnd) kind = 'front-matter';

    let value = '';
    let meaning = NO_MEANING;
    if (kind === 'record') {
      value = text.slice(valueStart, contentEnd);
      // Most lines have the name of the line before.
      if (nameEnd - contentStart !== previous.name.length || !text.startsWith(previous.name, contentStart)) {
        const name = text.slice(contentStart, nameEnd);
        previous = meanings.get(name) ?? meaningOfName(name);
        meanings.set(name, previous);
      }
      meaning = previous;
    }

    lines.push({
      index: lines.length,
      start,
      end,
      next,
      kind,
      isApart: previousKind !== 'record',
      contentStart,
      contentEnd,
      commentStart,
      name: meaning.name,
      hasColon,
      valueStart,
      value,
      isSimple: SIMPLE_VALUE.test(value),
      directive: meaning.directive,
      role: meaning.directive?.role,
      prefixRole: meaning.prefixRole,
      isExact: hasColon && meaning.directive !== undefined && !meaning.isTypo,
      templated: false,
      section: 0,
    });
    previousKind = kind;
    if (end === text.length) return lines;
  }
}

const afterBreak = (text: string, end: number): number =>
  end + (text.charCodeAt(end) === 13 && text.charCodeAt(end + 1) === 10 ? 2 : 1);

const PLAIN_PATH = new RegExp(`[/*]${SIMPLE}(?=[\\r\\n])`, 'y');

/**
 * Large files are mostly runs of plain rules that start alike. Reading those that follow `model` with one search each
 * saves a third of the time. Returns where the run ends.
 */
function readRulesLike(model: Line, text: string, into: OpenLine[]): number {
  if (!isPlainRule(model) || model.contentStart > model.start) return model.next;
  const { name, directive, role, prefixRole } = model;
  const head = text.slice(model.start, model.valueStart);
  for (let start = model.next, next; ; start = next) {
    const valueStart = (PLAIN_PATH.lastIndex = start + head.length);
    if (text.slice(start, valueStart) !== head || !PLAIN_PATH.test(text)) return start;
    const end = PLAIN_PATH.lastIndex;
    next = afterBreak(text, end);
    into.push({
      index: into.length,
      start,
      end,
      next,
      kind: 'record',
      isApart: false,
      contentStart: start,
      contentEnd: end,
      commentStart: end,
      name,
      hasColon: true,
      valueStart,
      value: text.slice(valueStart, end),
      isSimple: true,
      directive,
      role,
      prefixRole,
      isExact: true,
      templated: false,
      section: 0,
    });
  }
}

/** Flags the lines that expressions touch, and returns those that are more than a value or a comment. */
function markExpressions(lines: readonly OpenLine[], expressions: readonly Span[]): Line[] {
  const controlLines: Line[] = [];
  if (expressions.length === 0) return controlLines;
  let current = 0;
  for (const line of lines) {
    while (current < expressions.length && expressions[current]!.end <= line.start) current++;
    const expression = expressions[current];
    line.templated = expression !== undefined && expression.start <= line.end && line.kind !== 'front-matter';
    if (line.templated) {
      const inComment = expression!.start > line.commentStart;
      const inValue = line.directive !== undefined && expression!.start >= line.valueStart;
      if (!inComment && !inValue) controlLines.push(line);
    }
    line.section = controlLines.length;
  }
  return controlLines;
}
