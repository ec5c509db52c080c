import {
  closeSync,
  createReadStream,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  statSync,
  type Dirent,
  type Stats,
} from 'node:fs';
import { resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { name, version } from '../../../package.json';
import { STDIN, type FileFacts, type FolderEntry, type Host } from '../inputs/host';
import { NO_PROXY } from '../protocol';
import { UserError } from '../userError';

/** Firewalls refuse Node's own, and a site's owner can let this one through. */
const USER_AGENT = `robotstxt/${version} (${name})`;

/** On Windows a typed path has backslashes. Other words, such as a line of a log, keep theirs. */
export const asTypedPath = (word: string): string =>
  sep === '\\' && word.includes(sep) && existsSync(word) ? withSlashes(word) : word;

const withSlashes = (path: string): string => path.replaceAll(sep, '/');

const kindOf = (entry: Dirent | Stats): FileFacts['kind'] =>
  entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : 'other';

/** Node's waiting calls take several times as long as its blocking ones on small files. */
const promised = <Result>(work: () => Result): Promise<Result> => new Promise((done) => done(work()));

const unreadable =
  (path: string) =>
  (error: NodeJS.ErrnoException): never => {
    if (error instanceof UserError) throw error;
    const isDenied = error.code === 'EACCES' || error.code === 'EPERM';
    throw new UserError(`${path}: not read, since ${isDenied ? 'permission is denied' : error.message}.`);
  };

function stat(path: string): FileFacts | undefined {
  if (path === STDIN) return { kind: 'other', size: 0 };
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && { kind: kindOf(stats), size: stats.size, changedAt: stats.ctimeMs };
  } catch (error) {
    if (['ENOTDIR', 'ELOOP'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

const READ_BYTES = 1024 * 1024;
/** The text of a larger piece would go to the part of the heap that is slow to allocate. */
const CHUNK_BYTES = 64 * 1024;

function* chunksOf(file: string): Generator<Uint8Array> {
  const [descriptor, buffer] = [openSync(file, 'r'), Buffer.allocUnsafe(READ_BYTES)];
  try {
    for (let length; (length = readSync(descriptor, buffer)) > 0;)
      for (let start = 0; start < length; start += CHUNK_BYTES)
        yield buffer.subarray(start, Math.min(length, start + CHUNK_BYTES));
  } finally {
    closeSync(descriptor);
  }
}

async function* stream(path: string): AsyncGenerator<Uint8Array> {
  try {
    if (stat(path)?.kind === 'file') yield* chunksOf(path);
    else yield* (path === STDIN ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>;
  } catch (error) {
    unreadable(path)(error as NodeJS.ErrnoException);
  }
}

async function read(path: string, limit: number): Promise<Uint8Array> {
  const facts = stat(path);
  if (facts?.kind === 'file' && facts.size <= limit) return readFileSync(path);
  // A pipe tells no size, and may never end.
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of stream(path)) {
    chunks.push(Buffer.from(chunk));
    if ((length += chunk.length) > limit) break;
  }
  return Buffer.concat(chunks);
}

/** `file://server/share` and `file:///100%/` name no file that Node can open here. */
function pathOf(uri: string): string | undefined {
  try {
    return withSlashes(fileURLToPath(uri));
  } catch {
    return undefined;
  }
}

let proxyReady: Promise<void> | undefined;

async function useProxy(): Promise<void> {
  const { env } = process;
  if (!(env.https_proxy ?? env.HTTPS_PROXY ?? env.http_proxy ?? env.HTTP_PROXY)) return;
  const { default: http } = await import('node:http');
  // The Node inside VS Code may lack this. There, the client sets NODE_USE_ENV_PROXY.
  http.setGlobalProxyFromEnv?.({ ...env, no_proxy: `${NO_PROXY},${env.no_proxy ?? env.NO_PROXY ?? ''}` });
}

export const nodeHost: Host = {
  pathOf,
  uriOf: (path) => pathToFileURL(path).href,
  absolute: (path) => withSlashes(resolve(path)),
  stat: (path) => promised(() => stat(path)).catch(unreadable(path)),
  list: (folder) =>
    promised((): FolderEntry[] =>
      readdirSync(folder, { withFileTypes: true }).map((entry) => ({
        name: entry.name,
        kind: entry.isSymbolicLink() ? 'link' : kindOf(entry),
      })),
    ).catch(unreadable(folder)),
  read: (path, limit) => read(path, limit).catch(unreadable(path)),
  stream,
  dns: async (name, type) => (await import('./dns')).lookUp(name, type),
  replace: async (path, before, after) => (await import('./replaceFile')).replaceFile(path, before, after),
  async fetch(url, init) {
    await (proxyReady ??= useProxy());
    const headers = new Headers(init.headers);
    headers.set('user-agent', USER_AGENT);
    return fetch(url, { ...init, headers });
  },
};
