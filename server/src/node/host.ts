import { createReadStream, readdirSync, readFileSync, statSync, type Dirent, type Stats } from 'node:fs';
import { resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { STDIN, type FileFacts, type Host } from '../inputs/host';

const withSlashes = (path: string): string => path.replaceAll(sep, '/');

const kindOf = (entry: Dirent | Stats): FileFacts['kind'] =>
  entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : 'other';

/** Node's waiting calls take several times as long as its blocking ones on small files. */
const promised = <Result>(work: () => Result): Promise<Result> => new Promise((done) => done(work()));

function stat(path: string): FileFacts | undefined {
  if (path === STDIN) return { kind: 'other', size: 0 };
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && { kind: kindOf(stats), size: stats.size };
  } catch (error) {
    if (['ENOTDIR', 'ELOOP'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

async function read(path: string, limit: number): Promise<Uint8Array> {
  const facts = stat(path);
  if (facts?.kind === 'file' && facts.size <= limit) return readFileSync(path);
  // A pipe tells no size, and may never end.
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of (path === STDIN ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((length += chunk.length) > limit) break;
  }
  return Buffer.concat(chunks);
}

export const nodeHost: Host = {
  pathOf: (uri) => (uri.startsWith('file:') ? withSlashes(fileURLToPath(uri)) : undefined),
  absolute: (path) => withSlashes(resolve(path)),
  stat: (path) => promised(() => stat(path)),
  list: (folder) =>
    promised(() =>
      readdirSync(folder, { withFileTypes: true }).map((entry) => ({
        name: entry.name,
        kind: entry.isSymbolicLink() ? 'link' : kindOf(entry),
      })),
    ),
  read,
  replace: async (path, text) => (await import('./replaceFile')).replaceFile(path, text),
  fetch: (url, init) => fetch(url, init),
};
