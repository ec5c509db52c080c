import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { isRobotsFileName } from '../syntax/fileNames';

const SKIPPED_FOLDERS = new Set(['node_modules', '.git']);

/** The patterns of one ignore file, and the folder that they start from. */
interface IgnoreFile {
  readonly folder: string;
  readonly patterns: Ignore;
}

function ignoreFilesOf(folder: string): IgnoreFile[] {
  return ['.git/info/exclude', '.gitignore']
    .map((name) => join(folder, name))
    .filter((path) => existsSync(path) && statSync(path).isFile())
    .map((path) => ({ folder, patterns: ignore({ ignorecase: false }).add(readFileSync(path, 'utf8')) }));
}

/** Those of the folders above, up to the root of the repository; none outside a repository. */
function ignoreFilesAbove(folder: string): IgnoreFile[] {
  const files: IgnoreFile[] = [];
  for (let current = folder; !existsSync(join(current, '.git')); current = dirname(current)) {
    if (dirname(current) === current) return [];
    files.unshift(...ignoreFilesOf(dirname(current)));
  }
  return files;
}

/** The nearest file that has a say decides. */
function isIgnored(path: string, isFolder: boolean, files: readonly IgnoreFile[]): boolean {
  const verdicts = files.map(({ folder, patterns }) =>
    patterns.test(relative(folder, path).replaceAll(sep, '/') + (isFolder ? '/' : '')),
  );
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

function* walk(folder: string, inherited: readonly IgnoreFile[]): Generator<string> {
  const files = [...inherited, ...ignoreFilesOf(resolve(folder))];
  for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    const isFolder = entry.isDirectory();
    const isWanted = isFolder ? !SKIPPED_FOLDERS.has(entry.name) : isRobotsFileName(entry.name);
    if (!isWanted || isIgnored(resolve(path), isFolder, files)) continue;
    if (isFolder) yield* walk(path, files);
    else if (statSync(path, { throwIfNoEntry: false })?.isFile()) yield path;
  }
}

/** The robots.txt files below a folder, apart from those that git ignores. A folder that is named is always read. */
export function robotsFilesIn(folder: string): Iterable<string> {
  const start = resolve(folder);
  const above = ignoreFilesAbove(start);
  return walk(folder, isIgnored(start, true, above) ? [] : above);
}
