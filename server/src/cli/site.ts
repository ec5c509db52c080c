import { siteFolderOf, type ProjectFile } from '../config/projectFile';
import { nameOf, plainPath, type Host } from '../inputs/host';
import type { Site, Surroundings } from '../inputs/site/site';
import { findSite, readerFor } from '../inputs/site/surroundings';
import { isServedName } from '../syntax/fileNames';
import { remark } from './output';
import { hasNoFolder } from './project';
import { isNextSourcePath } from '../protocol';

/** Finds the site of each file. A source and its built copy share one, which is read once. */
export function siteFinder(
  host: Host,
): (path: string, chosen: string | undefined, config: ProjectFile | undefined) => Promise<Surroundings> {
  let last: { key: string; site: Site } | undefined;
  return async (path, chosen, config) => {
    const absolute = hasNoFolder(path) ? undefined : host.absolute(path);
    const applies = absolute === undefined || isServedName(nameOf(absolute)) || isNextSourcePath(absolute);
    if (!applies && chosen === undefined) return {};
    const configured = absolute === undefined ? undefined : siteFolderOf(config);
    const { place, servedInstead } = await findSite(host, absolute, chosen ?? configured);
    if (!place) return { servedInstead };
    const url = config?.project.site?.url;
    const key = `${place.folder} ${url}`;
    if (last?.key !== key) {
      // In a monorepo, many folders are called dist.
      const [here, folder] = [`${plainPath(host.absolute('.'))}/`, plainPath(place.folder)];
      const label = folder.startsWith(here) ? folder.slice(here.length) : place.label;
      const reader = await readerFor(host, { ...place, label });
      await reader.readAll();
      last = { key, site: reader.site(url) };
      remark(last.site.summary);
    }
    return { site: last.site };
  };
}
