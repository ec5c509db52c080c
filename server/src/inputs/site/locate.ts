// Which folder holds the site of a robots.txt.

import { BUILD_FOLDERS, BUILD_PATHS, isMarkerFile, SERVED_FOLDERS, SOURCE_FOLDERS } from '../../frameworks';
import { joinPath, nameOf, parentOf, type FolderEntry, type Host } from '../host';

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

export interface Whereabouts {
  readonly place?: SiteFolder;
  readonly servedInstead?: string;
}

const entriesOf = (host: Host, folder: string): Promise<FolderEntry[]> => host.list(folder).catch(() => []);

const hasFile = (entries: readonly FolderEntry[], test: (name: string) => boolean): boolean =>
  entries.some(({ name, kind }) => kind === 'file' && test(name));

const isProject = (entries: readonly FolderEntry[]): boolean => hasFile(entries, isMarkerFile);
const holdsSite = (entries: readonly FolderEntry[]): boolean =>
  hasFile(entries, (name) => isPageName(name) || isSitemapName(name));
const hasRobots = (entries: readonly FolderEntry[]): boolean => hasFile(entries, (name) => name === 'robots.txt');

async function buildIn(host: Host, root: string, paths: readonly string[]): Promise<SiteFolder | undefined> {
  const entries = await entriesOf(host, root);
  for (const path of paths) {
    // Step by step, since any step may be a link.
    let [folder, inside] = [root, entries];
    for (const step of path.split('/')) {
      folder = joinPath(folder, step);
      inside = inside.some(({ name, kind }) => kind === 'folder' && name === step) ? await entriesOf(host, folder) : [];
    }
    if (hasRobots(inside) && holdsSite(inside)) return { folder, label: path, kind: 'built' };
  }
  return undefined;
}

async function servedInstead(host: Host, folder: string, entries: readonly FolderEntry[]): Promise<string | undefined> {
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

/** `folder` is that of the robots.txt. */
export async function locateSite(host: Host, folder: string): Promise<Whereabouts> {
  const entries = await entriesOf(host, folder);
  const name = nameOf(folder);
  const isBuilt = BUILD_FOLDERS.includes(name);
  // A source lies in the project's root, or in public/, static/ or src/, or one level below that.
  const [parent, isSource] = [parentOf(folder), SOURCE_FOLDERS.includes(name)];
  const roots = [
    folder,
    ...(isSource ? [parent] : []),
    ...(isSource && nameOf(parent) === 'src' ? [parentOf(parent)] : []),
  ];
  for (const root of isBuilt ? [] : roots) {
    const place = await buildIn(host, root, name === 'static' ? [...BUILD_PATHS, 'public'] : BUILD_PATHS);
    if (place) return { place };
  }
  const instead = await servedInstead(host, folder, entries);
  if (instead || !holdsSite(entries)) return { servedInstead: instead };
  const isPart = isSource && isProject(await entriesOf(host, parent));
  return {
    place: { folder, label: name, kind: isPart ? 'part' : isProject(entries) && !isBuilt ? 'project' : 'built' },
  };
}
