import type { Connection } from 'vscode-languageserver';
import { isUri, nameOf, readBytes, type Host } from '../inputs/host';
import { MAX_LIST_BYTES } from '../inputs/listLimits';
import { type ClientRequests } from '../protocol';
import { messageOf, UserError } from '../userError';

const CHUNK_BYTES = 65_536;

function fromBase64(base64: string): Uint8Array {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/**
 * Asks the client for the files that the server's own host cannot reach; their paths are their URIs.
 * Whether the client answers such requests is known only once it has introduced itself.
 */
export function clientHost(connection: Connection, own: Host, clientAnswers: () => boolean): Host {
  const ask = <M extends keyof ClientRequests>(
    method: M,
    params: ClientRequests[M][0],
  ): Promise<ClientRequests[M][1]> =>
    connection.sendRequest<ClientRequests[M][1]>(method, params).catch((error: unknown) => {
      throw new UserError(`${nameOf(params.uri)}: not read. ${messageOf(error)}`);
    });
  const isReachable = (uri: string): boolean => clientAnswers() && isUri(uri) && !uri.startsWith('untitled:');
  /** An editor hands over only whole files. */
  async function* streamOf(uri: string): AsyncGenerator<Uint8Array> {
    const bytes = await readBytes(
      host,
      uri,
      MAX_LIST_BYTES,
      'It is larger than 50 MiB, the most that is read from elsewhere than a disk.',
    );
    for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
  }
  const host: Host = {
    pathOf: (uri) => own.pathOf(uri) ?? (isReachable(uri) ? uri : undefined),
    uriOf: (path) => (isUri(path) ? path : own.uriOf(path)),
    absolute: (path) => (isUri(path) ? path : own.absolute(path)),
    stat: async (path) => (isUri(path) ? ((await ask('robotsTxt/stat', { uri: path })) ?? undefined) : own.stat(path)),
    list: (folder) => (isUri(folder) ? ask('robotsTxt/list', { uri: folder }) : own.list(folder)),
    read: async (path, limit) =>
      isUri(path) ? fromBase64((await ask('robotsTxt/read', { uri: path, limit })).base64) : own.read(path, limit),
    replace: (path, before, after) =>
      isUri(path)
        ? Promise.reject(new UserError(`${nameOf(path)}: not changed, since it is not on a disk.`))
        : own.replace(path, before, after),
    fetch: (url, init) => own.fetch(url, init),
    stream: (path) => (isUri(path) ? streamOf(path) : own.stream(path)),
    dns: own.dns,
    saveMemory: () => own.saveMemory?.(),
  };
  return host;
}
