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
