import { isUtf8 } from 'node:buffer';
import { Analysis } from '../engine/analysis';
import { asText, isAddress, readBytes, STDIN, type Host } from '../inputs/host';
import { NO_SETUP, setupOf, type Setup } from '../project/sites';
import { readSource } from '../sources/kinds';
import { plainSource } from '../sources/plain';
import type { Source } from '../sources/source';
import { INPUT_TOO_LARGE, MAX_INPUT_BYTES } from '../syntax/limits';
import { messageOf, UserError } from '../userError';
import { remark } from './output';

export const FILE = {
  '<file>': 'A robots.txt, a template or script that generates one, an http(s) address, or - for standard input',
};

/** A file, an address or standard input, as a command has read it. */
export interface Input {
  /** Of an address: the URL that answered, without any password. */
  readonly path: string;
  readonly source: Source;
  /** Of its first branch. */
  readonly analysis: Analysis;
  readonly setup: Setup;
  /** Every byte was decoded, so the text can be written back. */
  readonly isLossless: boolean;
  /** The site has no robots.txt, and `analysis` allows everything. */
  readonly isMissing?: boolean;
}

export const hasNoFolder = (path: string): boolean => path === STDIN || isAddress(path);

/** For an address or standard input, the configuration is that of the working folder. */
export async function setupFor(host: Host, path: string): Promise<Setup> {
  if (!hasNoFolder(path)) return setupOf(host, host.absolute(path));
  return { ...(await setupOf(host, host.absolute('robots.txt'))), siteFolder: undefined };
}

async function fetchInput(host: Host, address: string, setup: Setup): Promise<Input> {
  const { fetchLiveFile } = await import('../inputs/liveFile');
  const { url, outcome, meaning, text } = await fetchLiveFile(host, address);
  if (outcome === 'unsure' || outcome === 'failing') throw new UserError(`${url}: ${meaning}`);
  remark(`${url}: ${meaning}`);
  const analysis = new Analysis(text, 'robots.txt');
  return {
    path: url,
    source: plainSource(analysis),
    analysis,
    setup,
    isLossless: !text.includes('\uFFFD'),
    isMissing: outcome === 'missing',
  };
}

export async function readInput(host: Host, path: string, setup: Setup): Promise<Input> {
  if (isAddress(path)) return fetchInput(host, path, setup);
  const bytes = await readBytes(host, path, MAX_INPUT_BYTES, INPUT_TOO_LARGE);
  const source = await readSource(asText(bytes), host.absolute(path), setup.file?.config.production, path);
  return { path, source, analysis: source.branches[0].analysis, setup, isLossless: isUtf8(bytes) };
}

export const hasNoDirective = ({ file, records }: Analysis): boolean =>
  !file.dynamic &&
  !records.some((line) => line.directive ?? line.prefixRole) &&
  file.lines.some((line) => line.contentEnd > line.contentStart);

/** Some commands need the configuration only for its `production`, and go on without one that is broken. */
export const anySetupFor = (host: Host, path: string): Promise<Setup> =>
  setupFor(host, path).catch((error: unknown) => (remark(messageOf(error)), NO_SETUP));

/** For commands whose answer would be wrong for text that is no robots.txt. */
export async function readRobots(host: Host, path: string, setup?: Setup): Promise<Input> {
  const input = await readInput(host, path, setup ?? (await anySetupFor(host, path)));
  if (input.analysis.foreign === 'UTF-16')
    throw new UserError(`${input.path} is saved as UTF-16, which Google cannot read. Save it as UTF-8.`);
  if (hasNoDirective(input.analysis)) remark(`${input.path} has text, but not one robots.txt directive.`);
  return input;
}

export function requireLossless({ path, source, isLossless }: Input): void {
  if (isLossless) return;
  const row = source.text.split(/\r\n?|\n/).findIndex((line) => line.includes('\uFFFD'));
  throw new UserError(
    `${path}:${row + 1}: not changed, since it has bytes that are not UTF-8. Save it as UTF-8 first.`,
  );
}

export async function writeInput(host: Host, input: Input, text: string): Promise<void> {
  if (input.path === STDIN) throw new UserError('Standard input cannot be written to. Name a file.');
  if (isAddress(input.path)) throw new UserError('An address cannot be written to. Name a file.');
  if (text === input.source.text) return;
  requireLossless(input);
  await host.replace(input.path, input.source.text, text);
}
