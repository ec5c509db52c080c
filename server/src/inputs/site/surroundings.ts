import { isScriptPath } from '../../frameworks';
import { UserError } from '../../userError';
import { nameOf, parentOf, plainPath, type Host } from '../host';
import { locateSite, type SiteFolder, type Whereabouts } from './locate';
import type { SiteReader } from './reader';

export type { Whereabouts };

export type Reader = Pick<SiteReader, 'place' | 'read' | 'site'>;

function projectAround(source: string): SiteFolder {
  const above = parentOf(parentOf(source));
  const folder = nameOf(above) === 'src' ? parentOf(above) : above;
  return { folder, label: nameOf(folder), kind: 'routes' };
}

/** The place of the site: a folder that the user chose, or else the one that is found around `file`. */
export async function findSite(host: Host, file: string | undefined, chosen: string | undefined): Promise<Whereabouts> {
  if (chosen === undefined) {
    if (file === undefined) return {};
    return isScriptPath(plainPath(file)) ? { place: projectAround(file) } : locateSite(host, parentOf(file));
  }
  const kind = (await host.stat(chosen))?.kind;
  if (kind === 'file') throw new UserError(`${chosen} is a file. Give the folder that holds the site.`);
  if (kind !== 'folder') throw new UserError(`${chosen}: there is no such folder. Build the site first.`);
  const absolute = host.absolute(chosen);
  return { place: { folder: absolute, label: nameOf(absolute), kind: 'built' } };
}

/** The HTML parser is loaded only where there is a site. */
export async function readerFor(host: Host, place: SiteFolder): Promise<Reader> {
  if (place.kind === 'routes') return new (await import('./routes')).RouteReader(host, place);
  return new (await import('./reader')).SiteReader(host, place);
}
