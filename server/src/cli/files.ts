import { isUtf8 } from 'node:buffer';
import { applyEdits, type Edit } from '../edits/text/edit';
import { Analysis } from '../engine/analysis';
import { asText, isAddress, nameOf, readBytes, STDIN, type Host } from '../inputs/host';
import { FOR_OTHER_SOURCES, loadNext } from '../next/load';
import type { NextSource } from '../next/source';
import { isProgramName } from '../syntax/fileNames';
import { INPUT_TOO_LARGE, MAX_INPUT_BYTES } from '../syntax/limits';
import { attempt, UserError } from '../userError';
import { remark } from './output';

export const FILE = { '<file>': 'A robots.txt, a Next.js robots.ts, an http(s) address, or - for standard input' };

export interface Source {
  /** Of an address: the URL that answered, without any password. */
  readonly path: string;
  readonly analysis: Analysis;
  /** Every byte was decoded, so the text can be written back. */
  readonly isLossless: boolean;
  /** The site has no robots.txt, and `analysis` allows everything. */
  readonly isMissing?: boolean;
  /** Of a Next.js source. `analysis` is then of what its first branch writes. */
  readonly program?: NextSource;
}

/** Source code whose text cannot be worked out. */
export class UnreadSource extends UserError {}

async function readProgram(path: string, text: string, isLossless: boolean): Promise<Source> {
  const mayBeNext = !isProgramName(path) || (/\.[cm]?[jt]s$/i.test(path) && !/robots\.txt\.\w+$/i.test(path));
  const { readNextSource } = mayBeNext ? await loadNext() : {};
  const program = readNextSource && attempt(() => readNextSource(text));
  if (program && !(program instanceof UserError))
    return { path, analysis: program.branches[0].analysis, isLossless, program };
  const why = program ? `, and is not read as a Next.js robots.ts. ${program.message}` : ', not a robots.txt.';
  throw new UnreadSource(`${path} is source code${why} ${FOR_OTHER_SOURCES}`);
}

async function fetchSource(host: Host, address: string): Promise<Source> {
  const { fetchLiveFile } = await import('../inputs/liveFile');
  const { url, outcome, meaning, text } = await fetchLiveFile(host, address);
  if (outcome === 'unsure' || outcome === 'failing') throw new UserError(`${url}: ${meaning}`);
  remark(`${url}: ${meaning}`);
  const analysis = new Analysis(text, 'robots.txt');
  return { path: url, analysis, isLossless: !text.includes('\uFFFD'), isMissing: outcome === 'missing' };
}

export async function readSource(host: Host, path: string): Promise<Source> {
  if (isAddress(path)) return fetchSource(host, path);
  const bytes = await readBytes(host, path, MAX_INPUT_BYTES, INPUT_TOO_LARGE);
  const analysis = new Analysis(asText(bytes), nameOf(host.absolute(path)));
  if (analysis.foreign === 'source code') return readProgram(path, analysis.file.text, isUtf8(bytes));
  return { path, analysis, isLossless: isUtf8(bytes) };
}

export const hasNoDirective = ({ file, records }: Analysis): boolean =>
  !file.dynamic &&
  !records.some((line) => line.directive ?? line.prefixRole) &&
  file.lines.some((line) => line.contentEnd > line.contentStart);

/** For commands whose answer would be wrong for text that is no robots.txt. */
export async function readRobots(host: Host, path: string): Promise<Source> {
  const source = await readSource(host, path);
  if (source.analysis.foreign === 'UTF-16')
    throw new UserError(`${source.path} is saved as UTF-16, which Google cannot read. Save it as UTF-8.`);
  if (hasNoDirective(source.analysis)) remark(`${source.path} has text, but not one robots.txt directive.`);
  return source;
}

export function requireLossless({ path, analysis, program, isLossless }: Source): void {
  if (isLossless) return;
  const row = (program ?? analysis.file).text.split(/\r\n?|\n/).findIndex((line) => line.includes('\uFFFD'));
  throw new UserError(
    `${path}:${row + 1}: not changed, since it has bytes that are not UTF-8. Save it as UTF-8 first.`,
  );
}

/** The file after a crawler edit of its analysis. */
export async function editedText({ analysis, program }: Source, edits: readonly Edit[]): Promise<string> {
  if (!program) return applyEdits(analysis.file.text, edits);
  return (await loadNext()).editSource(program, program.branches[0], edits, 'crawlers');
}

export async function writeSource(host: Host, source: Source, text: string): Promise<void> {
  if (source.path === STDIN) throw new UserError('Standard input cannot be written to. Name a file.');
  if (isAddress(source.path)) throw new UserError('An address cannot be written to. Name a file.');
  const before = (source.program ?? source.analysis.file).text;
  if (text === before) return;
  requireLossless(source);
  await host.replace(source.path, before, text);
}
