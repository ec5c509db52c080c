import { isUtf8 } from 'node:buffer';
import { Analysis } from '../engine/analysis';
import { asText, isAddress, nameOf, readBytes, STDIN, type Host } from '../inputs/host';
import { INPUT_TOO_LARGE, MAX_INPUT_BYTES } from '../syntax/limits';
import { UserError } from '../userError';
import { remark } from './output';

export const FILE = { '<file>': 'A robots.txt, an http(s) address, or - for standard input' };

export interface Source {
  /** Of an address: the URL that answered, without any password. */
  readonly path: string;
  readonly analysis: Analysis;
  /** Every byte was decoded, so the text can be written back. */
  readonly isLossless: boolean;
  /** The site has no robots.txt, and `analysis` allows everything. */
  readonly isMissing?: boolean;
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
  if (analysis.foreign === 'source code')
    throw new UserError(
      `${path} is source code, not a robots.txt, and is left as it is. Give the text that it writes.`,
    );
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

export function requireLossless({ path, analysis, isLossless }: Source): void {
  if (isLossless) return;
  const line = analysis.file.lines.find(({ start, end }) => analysis.file.text.slice(start, end).includes('\uFFFD'));
  throw new UserError(
    `${path}${line ? `:${line.index + 1}` : ''}: not changed, since it has bytes that are not UTF-8. Save it as UTF-8 first.`,
  );
}

export async function writeSource(host: Host, source: Source, text: string): Promise<void> {
  if (source.path === STDIN) throw new UserError('Standard input cannot be written to. Name a file.');
  if (isAddress(source.path)) throw new UserError('An address cannot be written to. Name a file.');
  if (text === source.analysis.file.text) return;
  requireLossless(source);
  await host.replace(source.path, text);
}
