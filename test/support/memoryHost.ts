import { SiteReader } from '../../server/src/inputs/site/reader';
import { findSite } from '../../server/src/inputs/site/surroundings';

/** A host whose only files are these, below /project. `links` are listed as such, and `reads` keeps what was read. */
export function memoryHost(files, links = []) {
  const reads = [];
  const paths = () => Object.keys(files).map((path) => `/project/${path}`);
  const list = (folder) => {
    const prefix = folder.replace(/\/?$/, '/');
    const below = paths()
      .filter((path) => path.startsWith(prefix))
      .map((path) => path.slice(prefix.length).split('/'));
    const kindOf = (name, more) =>
      links.includes((prefix + name).slice('/project/'.length)) ? 'link' : more === undefined ? 'file' : 'folder';
    return [...new Map(below.map(([name, more]) => [name, { name, kind: kindOf(name, more) }])).values()];
  };
  return {
    absolute: (path) => path,
    uriOf: (path) => `file://${path}`,
    list: async (folder) => list(folder),
    stat: async (path) =>
      paths().includes(path) ? { kind: 'file', changedAt: 0 } : list(path).length > 0 ? { kind: 'folder' } : undefined,
    reads,
    async read(path) {
      reads.push(path.slice('/project/'.length));
      return Buffer.from(files[reads.at(-1)]);
    },
  };
}

/** What lies around a robots.txt in this folder of the files. */
export async function surroundingsOf(files, folder = '', host = memoryHost(files)) {
  const { place, ...shipping } = await findSite(host, `/project/${folder}/robots.txt`.replace('//', '/'), undefined);
  if (!place) return shipping;
  const reader = new SiteReader(host, place);
  await reader.read();
  return { ...shipping, site: reader.site(undefined) };
}
