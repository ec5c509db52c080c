// Finds the URLs in an export such as Search Console's or Screaming Frog's. URLs may hold commas and semicolons
// themselves, so lines are cut only where a header, tabs or quotes show that they are rows.

import Papa from 'papaparse';
import { startsAsUrl } from '../engine/matching/url';
import { clipped } from '../english';
import { UserError } from '../userError';

export interface UrlList {
  /** With any entry that is no URL, so that a slip is reported and not dropped. */
  readonly urls: string[];
  readonly notes: string[];
  /** What was chosen where the text could be read in several ways. No check may pass on that. */
  readonly guess?: string | undefined;
}

type Row = readonly string[];

interface Layout {
  readonly separator: string;
  /** How many rows of title and header come first. */
  readonly start: number;
  readonly column: number;
  readonly width: number;
  readonly header?: Row;
  readonly guess?: string | undefined;
}

const SEPARATORS = ['\t', ',', ';', '|'];
const SAMPLED_LINES = 1000;
const MOST_TITLE_ROWS = 30;
const MOST_CELLS = 10_000_000;
/** The sample is kept whole, and the rest a row at a time. */
const MOST_SAMPLED_CELLS = 1_000_000;

const URL_HEADING =
  /^((top |landing |full )?(page ?)?(ur[li]|page|path|link)s?|address(es)?|loc(ation)?|adresse|seiten?|dirección|indirizzo)$/i;

const DATE = String.raw`(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.](\d\d?|[a-z]{3})[-/.](\d\d){1,2})`;

/** What exports hold and the end of a URL does not: a date, a share, a media type, white space or another URL. */
const VALUE = new RegExp(
  String.raw`^(${DATE}(T[\d:.Z+-]+)?|[\d.,]+%|(text|image|application)/[\w.+-]+(;.*)?|https?://.*)$|\s`,
  'i',
);

const ENDS_IN_DATE = new RegExp(`${DATE}$`, 'i');
const ENDS_LIKE_URL = /(\/|\.[a-z][a-z\d]{1,4})$/i;
const WORD_OR_NUMBER = /^[\p{L}\d.,+-]*$/u;

const filled = (row: Row): number => row.filter(Boolean).length;

function eachRow(text: string, separator: string, take: (row: Row, isBroken: boolean) => void): void {
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: '\n',
    step: ({ data, errors }) =>
      take(
        data.map((cell) => cell.trim()),
        errors.length > 0,
      ),
  });
}

function requireFewCells(text: string, separator: string, most: number): void {
  let cells = 0;
  for (let at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, at + 1))
    if (++cells > most) throw new UserError('The table has too many cells. Keep only the column of URLs.');
}

/** The columns that mostly hold URLs. */
function urlColumns(rows: readonly Row[]): number[] {
  const counts = new Map<number, number>();
  for (const row of rows) row.forEach((cell, at) => startsAsUrl(cell) && counts.set(at, (counts.get(at) ?? 0) + 1));
  const most = [...counts.values()].reduce((a, b) => Math.max(a, b), 0);
  return [...counts].flatMap(([column, count]) => (count * 2 > most ? column : [])).sort((a, b) => a - b);
}

const columnNote = (columns: readonly number[], header?: Row): string | undefined =>
  columns.length > 1
    ? `Several columns hold URLs, and only ${header ? `"${clipped(header[columns[0]!] ?? '')}"` : 'the first'} is tested. To test another, head it "URL".`
    : undefined;

/** A header either names the column of URLs, or stands right above them with several names and no value. */
function headedLayout(rows: readonly Row[], separator: string): Layout | undefined {
  const top = rows.slice(0, MOST_TITLE_ROWS);
  for (const [at, header] of top.entries()) {
    if (header.some(startsAsUrl)) continue;
    const named = header.flatMap((cell, column) => (URL_HEADING.test(cell) ? column : []));
    const below = rows.slice(at + 1);
    const found = named.filter(
      (column) =>
        !top.slice(0, at).some((row) => startsAsUrl(row[column] ?? '') && filled(row) >= filled(header)) &&
        (below.length === 0 || below.some((row) => startsAsUrl(row[column] ?? ''))),
    );
    const column = found.find((each) => /^url$/i.test(header[each]!)) ?? found[0];
    if (column !== undefined) return { separator, start: at + 1, column, width: header.length, header };
  }
  const first = top.findIndex((row) => row.some(startsAsUrl));
  const header = top.slice(0, Math.max(first, 0)).findLast((row) => filled(row) > 0);
  if (!header || filled(header) < 2 || header.length !== rows[first]!.length) return undefined;
  if (header.some((cell) => /^\d[\d.,:/% -]*$/.test(cell))) return undefined;
  const columns = urlColumns(rows.slice(first));
  const guess = columnNote(columns, header);
  return { separator, start: first, column: columns[0]!, width: header.length, header, guess };
}

function commonestWidth(rows: readonly Row[]): number {
  const counts = new Map<number, number>();
  for (const { length } of rows) counts.set(length, (counts.get(length) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || a[0] - b[0])[0]![0];
}

function bareLayout(all: readonly Row[], separator: string): Layout | undefined {
  const rows = all.filter((row) => row.some(startsAsUrl));
  if (rows.length === 0) return undefined;
  const width = commonestWidth(rows);
  if (width < 2) return undefined;
  const columns = urlColumns(rows);
  const column = columns[0]!;
  // A row of full width is data, even where its URL has a slip.
  const start = all.findIndex((row) => row.some(startsAsUrl) || (row.length === width && filled(row) > 1));
  return { separator, start, column, width, guess: columnNote(columns) };
}

function layoutOf(samples: ReadonlyMap<string, readonly Row[]>, sample: string): Layout | undefined {
  const headed = [...samples].flatMap(([separator, rows]) => headedLayout(rows, separator) ?? []);
  if (headed.length > 0) return headed.sort((a, b) => b.width - a.width)[0];
  // Quotes around one cell show that a bare separator in another line ends a cell too.
  const separator = sample.includes('\t')
    ? '\t'
    : /(?:^|[,;|])"[^"\n]*"([,;|])|([,;|])"[^"\n]*"$/m.exec(sample)?.findLast(Boolean);
  return separator ? bareLayout(samples.get(separator)!, separator) : undefined;
}

function readColumn(text: string, { separator, start, column, width, header }: Layout): string[] {
  const urls: string[] = [];
  let index = 0;
  eachRow(text, separator, (row, isBroken) => {
    const refuse = (cause: string): never => {
      throw new UserError(`The row "${clipped(row.join(separator).replaceAll('\n', ' '), 100)}" ${cause}`);
    };
    if (isBroken) refuse('has a stray quotation mark. Close it, or write it twice inside a quoted cell.');
    const url = row[column];
    // Exports that were joined repeat their header.
    if (index++ < start || (header && url === header[column])) return;
    if (row.slice(width).some(Boolean))
      refuse(`has more cells than the others. Put quotation marks around a cell that holds "${separator}".`);
    if (url === undefined && filled(row) > 0) urls.push(row.join(separator));
    else if (url) urls.push(url);
  });
  return urls;
}

/** A spreadsheet quotes even the only cell of a row. */
const unquoted = (line: string): string => {
  const text = line.trim();
  return /^".*"$/.test(text) ? text.slice(1, -1).replaceAll('""', '"').trim() : text;
};

/** Without a header, `/a,2027-01-05` may be one URL or a row, and testing the wrong one would pass a check. */
function requireNoRows(urls: readonly string[]): void {
  const cut = urls.filter(startsAsUrl).map((line) => line.split(/[,;|]/));
  // As in /news/7,114883,title.html and /events/2027-01-01,2027-01-05.
  const goesOn = (row: Row): boolean => ENDS_LIKE_URL.test(row.at(-1)!) || ENDS_IN_DATE.test(row[0]!);
  const hasValue = (row: Row): boolean =>
    row.slice(1).some((cell) => (startsAsUrl(cell) && cell[0] !== '/') || (VALUE.test(cell) && !goesOn(row)));
  const endsInCells = ([url = '', ...rest]: Row): boolean =>
    rest.length > 0 &&
    !url.includes('?') &&
    rest.every((cell) => (ENDS_LIKE_URL.test(url) ? WORD_OR_NUMBER : /^\d*$/).test(cell));
  const at = cut.length > 0 && cut.every(endsInCells) ? 0 : cut.findIndex(hasValue);
  if (at < 0) return;
  const line = urls.filter(startsAsUrl)[at]!;
  throw new UserError(
    `"${clipped(line, 100)}" may be one URL or a row of a table. Add a first line: "URL" if each line is one URL, or a header such as "URL${line[cut[at]![0]!.length]}Date".`,
  );
}

/** The URLs in lines that are not blank: one column of a table, or else the lines themselves. */
export function urlsInLines(lines: readonly string[]): UrlList {
  const text = lines.join('\n');
  const sample = lines.slice(0, SAMPLED_LINES).join('\n');
  const samples = new Map<string, Row[]>();
  for (const separator of SEPARATORS.filter((each) => each === ',' || sample.includes(each))) {
    requireFewCells(text, separator, MOST_CELLS);
    requireFewCells(sample, separator, MOST_SAMPLED_CELLS);
    const rows: Row[] = [];
    eachRow(sample, separator, (row) => rows.push(row));
    samples.set(separator, rows);
  }
  const layout = layoutOf(samples, sample);
  if (layout && layout.width > 1) return { urls: readColumn(text, layout), notes: [], guess: layout.guess };
  const listed = lines.slice(layout?.start);
  if (!layout) requireNoRows(listed.map((line) => line.trim()));
  return { urls: listed.map(unquoted).filter(Boolean), notes: [] };
}
