// From what the user names, be it a folder or a name with wildcards, to the logs.

import { UserError } from '../../userError';
import { joinPath, nameOf, parentOf, type Host } from '../host';

const namesIn = async (host: Host, folder: string): Promise<string[]> =>
  (await host.list(folder))
    .flatMap(({ name, kind }) => (kind === 'folder' || name.startsWith('.') ? [] : name))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));

async function inFolder(host: Host, folder: string): Promise<string[]> {
  const names = (await namesIn(host, folder)).filter((name) => !/error/i.test(name));
  const logs = names.filter((name) => /access|[._](log|jsonl|ndjson|gz)\b/i.test(name));
  if (names.length === 0) throw new UserError(`${folder} has no access logs.`);
  return (logs.length > 0 ? logs : names).map((name) => joinPath(folder, name));
}

/** Windows shells leave wildcards to the program. */
async function matching(host: Host, path: string): Promise<string[]> {
  const [folder, name] = [parentOf(host.absolute(path)), nameOf(host.absolute(path))];
  if (!/[*?]/.test(name) || (await host.stat(folder))?.kind !== 'folder') return [];
  const source = name.replace(/\*+|\W/g, (mark) => (mark[0] === '*' ? '.*' : mark === '?' ? '.' : `\\${mark}`));
  const pattern = new RegExp(`^${source}$`, 'i');
  return (await namesIn(host, folder)).filter((each) => pattern.test(each)).map((each) => joinPath(folder, each));
}

/** Each once. */
export async function logsAt(host: Host, given: readonly string[]): Promise<string[]> {
  const logs = new Map<string, string>();
  for (const path of given) {
    const facts = await host.stat(path);
    const found = !facts ? await matching(host, path) : facts.kind === 'folder' ? await inFolder(host, path) : [path];
    if (found.length === 0) throw new UserError(`${path}: no such file or folder.`);
    for (const each of found) logs.set(host.absolute(each), each);
  }
  return [...logs.values()];
}
