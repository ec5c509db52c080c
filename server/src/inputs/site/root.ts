// The project that a file belongs to, and its framework.

import {
  BUILD_FOLDERS,
  FRAMEWORKS,
  isMarkerFile,
  isPublishedFolder,
  SOURCE_FOLDERS,
  type Framework,
} from '../../frameworks';
import {
  asText,
  isInside,
  joinPath,
  nameOf,
  parentOf,
  plainPath,
  resolvePath,
  type FolderEntry,
  type Host,
} from '../host';

const MOST_LEVELS = 6;
const MOST_BYTES = 1024 * 1024;

export const entriesOf = (host: Host, folder: string): Promise<FolderEntry[]> => host.list(folder).catch(() => []);

/** Of a small file such as a configuration. Empty where there is none. */
export const textOf = (host: Host, path: string): Promise<string> => host.read(path, MOST_BYTES).then(asText, () => '');

export async function frameworkIn(host: Host, folder: string): Promise<Framework | undefined> {
  const names = (await entriesOf(host, folder)).map(({ name }) => name);
  const has = (pattern: RegExp | undefined): boolean => names.some((name) => pattern?.test(name));
  const manifest = names.includes('package.json') ? await textOf(host, joinPath(folder, 'package.json')) : '';
  return (
    FRAMEWORKS.find(({ marker, beside }) => has(marker) && (!beside || has(beside))) ??
    FRAMEWORKS.find(({ dependency }) => dependency && new RegExp(`"${dependency}"\\s*:`).test(manifest))
  );
}

const isBuildFolder = (name: string): boolean => BUILD_FOLDERS.includes(name) || name === '.output';

/** `app/[lang]/` and `robots.txt/` are parts of a route. */
const isPartName = (name: string): boolean =>
  isPublishedFolder(name) || SOURCE_FOLDERS.includes(name) || /^([[(]|robots\W+txt)/.test(name);

/** The folder of the site's project, at or below `top`: apps/shop for both its public/ and its dist/client/. */
export async function siteRootOf(host: Host, folder: string, top?: string): Promise<string> {
  let root = folder;
  for (
    let [current, level] = [folder, 0];
    level < MOST_LEVELS && current !== top && (!top || isInside(top, current));
    level++
  ) {
    const [name, parent] = [nameOf(current), parentOf(current)];
    const entries = isBuildFolder(name) ? [] : await entriesOf(host, current);
    if (entries.some((entry) => isMarkerFile(entry.name))) break;
    const framework = current === root && !isPartName(name) ? await frameworkIn(host, parent) : undefined;
    const isOwnFolder = framework && [framework.source, ...framework.builds].includes(name);
    if ((isBuildFolder(name) && level < 3) || (current === root && (isPartName(name) || isOwnFolder))) root = parent;
    current = parent;
  }
  return root;
}

/** A Hugo theme's template, where the site has one of its own. */
export async function isOverridden(host: Host, path: string): Promise<boolean> {
  if (!/\/themes\/[^/]+\/layouts\/robots\.txt$/.test(plainPath(path))) return false;
  return (await host.stat(resolvePath(path, '../../../../layouts/robots.txt')).catch(() => undefined)) !== undefined;
}
