import { isUtf8 } from 'node:buffer';
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { Analysis } from '../policy/analysis';
import { INPUT_TOO_LARGE, MAX_INPUT_BYTES } from '../syntax/limits';
import { Failure } from './command';
import { robotsFilesIn } from './folders';
import { replaceFile } from './replaceFile';

export const STDIN = '-';

export interface Source {
  readonly path: string;
  readonly analysis: Analysis;
  /** Every byte was decoded, so the text can be written back. */
  readonly isLossless: boolean;
}

function kindOf(path: string): { isFolder: boolean; size: number | undefined } {
  if (path === STDIN) return { isFolder: false, size: undefined };
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Failure(`${path}: no such file or folder.`);
  return { isFolder: stats.isDirectory(), size: stats.isFile() ? stats.size : undefined };
}

export async function readBytes(path: string, limit: number, tooLarge: string): Promise<Buffer> {
  const { isFolder, size } = kindOf(path);
  if (isFolder) throw new Failure(`${path} is a folder. Name a file.`);
  if (size !== undefined && size > limit) throw new Failure(`${path}: ${tooLarge}`);
  if (size !== undefined) return readFileSync(path);
  // A pipe tells no size, and may never end.
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of (path === STDIN ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((length += chunk.length) > limit) throw new Failure(`${path}: ${tooLarge}`);
  }
  return Buffer.concat(chunks);
}

export async function readSource(path: string | undefined): Promise<Source> {
  if (path === undefined) throw new Failure('Name a robots.txt file, or - for standard input. See robotstxt --help.');
  const bytes = await readBytes(path, MAX_INPUT_BYTES, INPUT_TOO_LARGE);
  const analysis = new Analysis(bytes.toString('utf8'), basename(path));
  if (analysis.foreign === 'source code')
    throw new Failure(`${path} is source code, not a robots.txt, and is left as it is. Give the text that it writes.`);
  return { path, analysis, isLossless: isUtf8(bytes) };
}

/** For commands whose answer would be wrong for text that is no robots.txt. */
export async function readRobots(path: string | undefined): Promise<Source> {
  const source = await readSource(path);
  if (source.analysis.foreign === 'UTF-16')
    throw new Failure(`${source.path} is saved as UTF-16, which Google cannot read. Save it as UTF-8.`);
  return source;
}

export function requireLossless({ path, analysis, isLossless }: Source): void {
  if (isLossless) return;
  const line = analysis.file.lines.find(({ start, end }) => analysis.file.text.slice(start, end).includes('\uFFFD'));
  throw new Failure(
    `${path}${line ? `:${line.index + 1}` : ''}: not changed, since it has bytes that are not UTF-8. Save it as UTF-8 first.`,
  );
}

export async function writeSource(source: Source, text: string): Promise<void> {
  if (source.path === STDIN) throw new Failure('Standard input cannot be written to. Name a file.');
  if (text === source.analysis.file.text) return;
  requireLossless(source);
  await replaceFile(source.path, text);
}

/** The named files, and the robots.txt files in the named folders. */
export function expandPaths(paths: readonly string[]): string[] {
  if (paths.length === 0) throw new Failure('Name a file or a folder, or - for standard input. See robotstxt --help.');
  const files = new Set(paths.flatMap((path) => (kindOf(path).isFolder ? [...robotsFilesIn(path)] : [path])));
  if (files.size === 0) throw new Failure(`No robots.txt found in ${paths.join(', ')}.`);
  return [...files];
}
