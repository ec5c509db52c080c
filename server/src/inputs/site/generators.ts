// For a folder without a robots.txt that we can read: what seems to generate one.

import { GENERATORS } from '../../frameworks';
import { joinPath, type Host } from '../host';
import { entriesOf, textOf } from './root';

const MOST_FOLDERS = 50;

/** A sentence that names the file, and says what to run. */
export async function generatorAdvice(host: Host, folder: string): Promise<string | undefined> {
  const top = await entriesOf(host, folder);
  const files = top.map(({ name }) => name);
  const folders = top.filter(({ kind, name }) => kind === 'folder' && !/^(\.|node_modules$)/.test(name));
  for (const { name } of folders.slice(0, MOST_FOLDERS))
    for (const entry of await entriesOf(host, joinPath(folder, name))) files.push(`${name}/${entry.name}`);
  for (const { file, sign, build, server } of GENERATORS) {
    for (const name of files.filter((each) => file.test(each))) {
      const path = joinPath(folder, name);
      const found = sign.exec(await textOf(host, path))?.[0];
      if (!found) continue;
      const next = build
        ? `build the site, then run "robotstxt check ${joinPath(folder, build)}"`
        : `start the site, then run "robotstxt check http://${server}"`;
      return `${found.startsWith('robots') ? '' : `${found} in `}${path} seems to generate it: ${next}.`;
    }
  }
  return undefined;
}
