import { fstatSync, writeFileSync } from 'node:fs';

/** A file's text must not drive the terminal, or start a line that CI takes for a command. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\u2028-\u202E\u2066-\u2069]/gu, (character) => (character === '\t' ? ' ' : '\uFFFD'));

const STDOUT = 1;

export function print(text: string): void {
  // Node's own stream ignores a short write to a file, as on a full disk.
  if (fstatSync(STDOUT).isFile()) writeFileSync(STDOUT, text);
  else process.stdout.write(text);
}

export function printLines(lines: readonly string[]): void {
  if (lines.length > 0) print(`${lines.map(printable).join('\n')}\n`);
}

export function printJson(value: unknown): void {
  print(`${JSON.stringify(value, undefined, 2)}\n`);
}

/** For people, beside output that a script may be reading. */
export function remark(message: string | undefined): void {
  if (message) process.stderr.write(`${printable(message)}\n`);
}

/** Lines with aligned columns. Those at the positions in `right` hold figures. */
export function columns(rows: readonly (readonly string[])[], right: readonly number[] = []): string[] {
  const widths = rows[0]!.map((_, at) => Math.max(...rows.map((row) => row[at]!.length)));
  const padded = (cell: string, at: number): string => cell[right.includes(at) ? 'padStart' : 'padEnd'](widths[at]!);
  return rows.map((row) => row.map(padded).join('  ').trimEnd());
}

/** A spreadsheet takes none of its cells for a formula. */
export async function printCsv(fields: string[], data: object[]): Promise<void> {
  const { default: papa } = await import('papaparse');
  print(`${papa.unparse({ fields, data }, { newline: '\n', escapeFormulae: true }).trimEnd()}\n`);
}

/** Only a person at a terminal sees it. The next call replaces it. */
export function showProgress(line: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1B[K${line}`);
}
