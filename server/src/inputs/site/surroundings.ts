import { FRAMEWORKS, scriptKindOf } from '../../frameworks';
import { isDeployedName } from '../../syntax/fileNames';
import { UserError } from '../../userError';
import { nameOf, parentOf, plainPath, type Host } from '../host';
import { locateSite, type ProjectFile, type SiteFolder } from './locate';
import type { SiteReader } from './reader';
import { frameworkIn, siteRootOf } from './root';
import { shippingOf } from './shipping';
import type { Surroundings } from './site';

export type Reader = Pick<SiteReader, 'place' | 'read' | 'site'>;

export type Whereabouts = Omit<Surroundings, 'site'> & { readonly place?: SiteFolder | undefined };

async function projectFile(host: Host, path: string): Promise<ProjectFile> {
  const root = await siteRootOf(host, parentOf(path));
  const isNext = ['next', 'nextSitemap'].includes(scriptKindOf(plainPath(path)) ?? '');
  return {
    path,
    root,
    framework: isNext ? FRAMEWORKS.find(({ name }) => name === 'Next.js') : await frameworkIn(host, root),
  };
}

async function chosenFolder(host: Host, chosen: string): Promise<SiteFolder> {
  const kind = (await host.stat(chosen))?.kind;
  if (kind === 'file') throw new UserError(`${chosen} is a file. Give the folder that holds the site.`);
  if (kind !== 'folder') throw new UserError(`${chosen}: there is no such folder. Build the site first.`);
  const folder = host.absolute(chosen);
  return { folder, label: nameOf(folder), kind: 'built' };
}

/** The site is a folder that the user chose, or else the one that is found around `path`. */
export async function findSite(host: Host, path: string | undefined, chosen: string | undefined): Promise<Whereabouts> {
  const file = path === undefined ? undefined : await projectFile(host, path);
  const place = chosen === undefined ? file && (await locateSite(host, file)) : await chosenFolder(host, chosen);
  return { place, ...(file && isServedPath(file.path) && (await shippingOf(host, file, place, chosen !== undefined))) };
}

const isServedPath = (path: string): boolean =>
  scriptKindOf(plainPath(path)) !== undefined || isDeployedName(nameOf(path));

/** The HTML parser is loaded only where there is a site. */
export async function readerFor(host: Host, place: SiteFolder): Promise<Reader> {
  if (place.kind === 'routes') return new (await import('./routes')).RouteReader(host, place);
  return new (await import('./reader')).SiteReader(host, place);
}
