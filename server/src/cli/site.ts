import { plainPath, type Host } from '../inputs/host';
import type { Site, Surroundings } from '../inputs/site/site';
import { findSite, readerFor } from '../inputs/site/surroundings';
import { isMainFile, type Setup } from '../project/sites';
import { hasNoFolder } from './files';
import { remark } from './output';

/** Finds the site of each file. A source and its built copy share one, which is read once. */
export function siteFinder(
  host: Host,
): (path: string, chosen: string | undefined, setup: Setup) => Promise<Surroundings> {
  let last: { key: string; site: Site } | undefined;
  return async (path, chosen, { siteFolder, siteUrl: url }) => {
    const absolute = hasNoFolder(path) ? undefined : host.absolute(path);
    const applies = absolute === undefined || isMainFile(absolute);
    if (!applies && chosen === undefined) return {};

    const { place, built, ...rest } = await findSite(host, absolute, chosen ?? siteFolder);
    // A build that the user has named is checked whatever its age.
    const shipping = { ...rest, url, built: built && { ...built, isCurrent: built.isCurrent || built.isChosen } };

    if (!place) return shipping;

    const key = `${place.folder} ${url}`;
    if (last?.key !== key) {
      // In a monorepo, many folders are called dist.
      const [here, folder] = [`${plainPath(host.absolute('.'))}/`, plainPath(place.folder)];
      const label = folder.startsWith(here) ? folder.slice(here.length) : place.label;
      const reader = await readerFor(host, { ...place, label });
      await reader.read();
      last = { key, site: reader.site(url) };
      remark(last.site.summary);
    }
    return { ...shipping, site: last.site };
  };
}
