import { UserError } from '../../userError';
import { nameOf, type Host } from '../host';
import { locateSite, type Location } from './locate';

export type { Location };

/** The place of the site: a folder that the user chose, or else the one that is found around `folder`. */
export async function findSite(host: Host, folder: string | undefined, chosen: string | undefined): Promise<Location> {
  if (chosen === undefined) return folder === undefined ? {} : locateSite(host, folder);
  const kind = (await host.stat(chosen))?.kind;
  if (kind === 'file') throw new UserError(`${chosen} is a file. Give the folder that holds the site.`);
  if (kind !== 'folder') throw new UserError(`${chosen}: there is no such folder. Build the site first.`);
  const absolute = host.absolute(chosen);
  return { place: { folder: absolute, label: nameOf(absolute), kind: 'built' } };
}

/** The HTML parser is loaded only where there is a site. */
export const loadReader = async (): Promise<typeof import('./reader').SiteReader> =>
  (await import('./reader')).SiteReader;
