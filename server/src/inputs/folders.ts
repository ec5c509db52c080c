import ignore, { type Ignore } from 'ignore';
import { isScriptPath } from '../frameworks';
import { CONFIG_FILE } from '../protocol';
import { isRobotsFileName } from '../syntax/fileNames';
import { MAX_INPUT_BYTES } from '../syntax/limits';
import { asText, joinPath, parentOf, relativePath, type Host } from './host';
import { isOverridden } from './site/root';

const SKIPPED_FOLDERS = new Set(['node_modules', '.git']);

/** The patterns of one ignore file, and the absolute path of the folder that they start from. */
interface IgnoreFile {
  readonly folder: string;
  readonly patterns: Ignore;
}

async function ignoreFilesOf(host: Host, folder: string): Promise<IgnoreFile[]> {
  const files: IgnoreFile[] = [];
  for (const name of ['.git/info/exclude', '.gitignore']) {
    const path = joinPath(folder, name);
    if ((await host.stat(path))?.kind !== 'file') continue;
    // Git ignores letter case where the disk does.
    const ignorecase = (await host.stat(joinPath(folder, name.toUpperCase()))) !== undefined;
    files.push({ folder, patterns: ignore({ ignorecase }).add(asText(await host.read(path, MAX_INPUT_BYTES))) });
  }
  return files;
}

/** Those of the folders above, up to the root of the repository; none outside a repository. */
async function ignoreFilesAbove(host: Host, folder: string): Promise<IgnoreFile[]> {
  const files: IgnoreFile[] = [];
  for (let current = folder; !(await host.stat(joinPath(current, '.git'))); current = parentOf(current)) {
    if (parentOf(current) === current) return [];
    files.unshift(...(await ignoreFilesOf(host, parentOf(current))));
  }
  return files;
}

/** The nearest file that has a say decides. */
function isIgnored(path: string, isFolder: boolean, files: readonly IgnoreFile[]): boolean {
  const verdicts = files.map(({ folder, patterns }) =>
    patterns.test(relativePath(folder, path) + (isFolder ? '/' : '')),
  );
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** Is told of what cannot be read, and the walk goes on. */
type OnError = (error: unknown) => void;

async function* walk(
  host: Host,
  folder: string,
  inherited: readonly IgnoreFile[],
  onError: OnError,
): AsyncGenerator<string> {
  const entries = await host.list(folder).catch(onError);
  if (!entries) return;
  const absolute = host.absolute(folder);
  const files = [...inherited, ...((await ignoreFilesOf(host, absolute).catch(onError)) ?? [])];
  for (const { name, kind } of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = joinPath(folder, name);
    const isFolder = kind === 'folder';
    const isWanted = isFolder
      ? !SKIPPED_FOLDERS.has(name)
      : name === CONFIG_FILE || isRobotsFileName(name) || isScriptPath(joinPath(absolute, name));
    if (!isWanted || isIgnored(joinPath(absolute, name), isFolder, files)) continue;
    if (isFolder) yield* walk(host, path, files, onError);
    else if (await isOverridden(host, joinPath(absolute, name))) continue;
    else if ((await host.stat(path).catch(onError))?.kind === 'file') yield path;
  }
}

/** The robots.txt files, scripts and configurations below a folder, apart from those that git ignores. A folder that is named is always read. */
export async function* projectFilesIn(host: Host, folder: string, onError: OnError): AsyncGenerator<string> {
  const start = host.absolute(folder);
  const above = (await ignoreFilesAbove(host, start).catch(onError)) ?? [];
  yield* walk(host, folder.replace(/^\.\/(?=.)|(?<=^\.)\/$/, ''), isIgnored(start, true, above) ? [] : above, onError);
}
