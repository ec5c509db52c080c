import { isNextSourcePath } from '../../protocol';
import { UserError } from '../../userError';
import { nameOf, parentOf, plainPath, type Host } from '../host';
import { locateSite, type Location, type Place } from './locate';
import type { SiteReader } from './reader';

export type { Location };

export type Reader = Pick<SiteReader, 'place' | 'readAll' | 'update' | 'findChanges' | 'site'>;

function projectAround(source: string): Place {
  const above = parentOf(parentOf(source));
  const folder = nameOf(above) === 'src' ? parentOf(above) : above;
  return { folder, label: nameOf(folder), kind: 'routes' };
}

/** The place of the site: a folder that the user chose, or else the one that is found around `file`. */
export async function findSite(host: Host, file: string | undefined, chosen: string | undefined): Promise<Location> {
  if (chosen === undefined) {
    if (file === undefined) return {};
    return isNextSourcePath(plainPath(file)) ? { place: projectAround(file) } : locateSite(host, parentOf(file));
  }
  const kind = (await host.stat(chosen))?.kind;
  if (kind === 'file') throw new UserError(`${chosen} is a file. Give the folder that holds the site.`);
  if (kind !== 'folder') throw new UserError(`${chosen}: there is no such folder. Build the site first.`);
  const absolute = host.absolute(chosen);
  return { place: { folder: absolute, label: nameOf(absolute), kind: 'built' } };
}

/** The HTML parser is loaded only where there is a site. */
export async function readerFor(host: Host, place: Place): Promise<Reader> {
  if (place.kind === 'routes') return new (await import('./routes')).RouteReader(host, place);
  return new (await import('./reader')).SiteReader(host, place);
}
