// Which folder holds the site of a robots.txt.

import {
  BUILD_FOLDERS,
  BUILD_PATHS,
  isMarkerFile,
  isScriptPath,
  SERVED_FOLDERS,
  SOURCE_FOLDERS,
  TEMPLATE_FOLDERS,
  type Framework,
} from '../../frameworks';
import { isInside, joinPath, nameOf, parentOf, plainPath, relativePath, type FolderEntry, type Host } from '../host';
import { entriesOf } from './root';

export const isPageName = (name: string): boolean => /\.html?$/i.test(name);
export const isSitemapName = (name: string): boolean => /sitemap[^/]*\.xml(\.gz)?$/i.test(name);

export interface SiteFolder {
  /** Absolute. */
  readonly folder: string;
  readonly label: string;
  /**
   * `built` holds the site and nothing else, `part` holds files that a build adds to, and `project` also its sources.
   * `routes` is a Next.js project.
   */
  readonly kind: 'built' | 'part' | 'project' | 'routes';
}

/** A file, and the project around it. */
export interface ProjectFile {
  readonly path: string;
  readonly root: string;
  readonly framework: Framework | undefined;
}

const hasFile = (entries: readonly FolderEntry[], test: (name: string) => boolean): boolean =>
  entries.some(({ name, kind }) => kind === 'file' && test(name));

const holdsSite = (entries: readonly FolderEntry[]): boolean =>
  hasFile(entries, (name) => isPageName(name) || isSitemapName(name));

const hasRobots = (entries: readonly FolderEntry[]): boolean => hasFile(entries, (name) => name === 'robots.txt');

/** The newest. Only where the framework is known can a folder without a robots.txt be told to be its build. */
async function buildIn(host: Host, root: string, framework: Framework | undefined): Promise<SiteFolder | undefined> {
  const entries = await entriesOf(host, root);
  const builds: (SiteFolder & { changedAt: number })[] = [];
  for (const path of new Set([...(framework?.builds ?? []), ...BUILD_PATHS])) {
    // Step by step, since any step may be a link.
    let [folder, inside] = [root, entries];
    for (const step of path.split('/')) {
      folder = joinPath(folder, step);
      inside = inside.some(({ name, kind }) => kind === 'folder' && name === step) ? await entriesOf(host, folder) : [];
    }
    const hasHome = hasFile(inside, (name) => name === 'index.html');
    if (!(hasRobots(inside) && holdsSite(inside)) && !(hasHome && framework?.builds.includes(path))) continue;
    const facts = await host.stat(joinPath(folder, hasHome ? 'index.html' : 'robots.txt')).catch(() => undefined);
    builds.push({ folder, label: path, kind: 'built', changedAt: facts?.changedAt ?? 0 });
  }
  const [newest] = builds.sort((a, b) => b.changedAt - a.changedAt);
  return newest && { folder: newest.folder, label: newest.label, kind: 'built' };
}

/** The folder beside the file that is served in its place, and has no robots.txt. */
export async function servedInstead(host: Host, folder: string): Promise<string | undefined> {
  const entries = await entriesOf(host, folder);
  // Beside a plain home page, the root itself is what is served.
  if (
    !hasFile(entries, (name) => name === 'package.json') ||
    hasFile(entries, (name) => /^(index\.(php|md)|_config\.ya?ml|CNAME)$/.test(name))
  )
    return undefined;
  const served = SERVED_FOLDERS.filter((each) => entries.some(({ name, kind }) => kind === 'folder' && name === each));
  for (const name of served) if (hasRobots(await entriesOf(host, joinPath(folder, name)))) return undefined;
  return hasFile(entries, (name) => name === 'index.html') &&
    !hasFile(entries, (name) => name.startsWith('vite.config.'))
    ? undefined
    : served[0];
}

export async function locateSite(host: Host, { path, root, framework }: ProjectFile): Promise<SiteFolder | undefined> {
  const folder = parentOf(path);
  const [name, inRoot] = [nameOf(folder), relativePath(root, folder)];
  const isBuilt = BUILD_FOLDERS.includes(name) || [...BUILD_PATHS, ...(framework?.builds ?? [])].includes(inRoot);
  // A folder such as src/ may have a build of its own. One in the project's root is for no site deeper down.
  const isOwnRoot = folder === root || !BUILD_FOLDERS.some((each) => isInside(joinPath(root, each), folder));
  const build = isBuilt
    ? undefined
    : ((await buildIn(host, folder, folder === root ? framework : undefined)) ??
      (isOwnRoot && folder !== root ? await buildIn(host, root, framework) : undefined));
  if (build) return build;
  if (framework?.name === 'Next.js' && !isBuilt) return { folder: root, label: nameOf(root), kind: 'routes' };

  const entries = await entriesOf(host, folder);
  if (
    isScriptPath(plainPath(path)) ||
    TEMPLATE_FOLDERS.includes(name) ||
    !holdsSite(entries) ||
    (await servedInstead(host, folder))
  )
    return undefined;
  const isProject = async (each: string): Promise<boolean> => hasFile(await entriesOf(host, each), isMarkerFile);
  if (isBuilt) return { folder, label: name, kind: 'built' };
  const isPart =
    folder !== root && (SOURCE_FOLDERS.includes(name) || name === framework?.source) && (await isProject(root));
  return { folder, label: name, kind: isPart ? 'part' : (await isProject(folder)) ? 'project' : 'built' };
}
