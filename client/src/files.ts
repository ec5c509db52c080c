import { FileSystemError, FileType, Uri, workspace, type Disposable } from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { LIST_TOO_LARGE, MAX_LIST_BYTES, type ClientRequests } from '../../server/src/protocol';

export const fileNameOf = (uri: Uri): string => uri.path.slice(uri.path.lastIndexOf('/') + 1);

/** The text of a file in any workspace; a .gz file is unpacked. */
export async function readText(uri: Uri): Promise<string> {
  const tooLarge = new Error(`${fileNameOf(uri)}: ${LIST_TOO_LARGE}`);
  if ((await workspace.fs.stat(uri)).size > MAX_LIST_BYTES) throw tooLarge;
  const bytes = new Blob([new Uint8Array(await workspace.fs.readFile(uri))]);
  if (!/\.gz$/i.test(uri.path)) return bytes.text();

  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, output) =>
      (size += chunk.length) > MAX_LIST_BYTES ? output.error(tooLarge) : output.enqueue(chunk),
  });
  return new Response(bytes.stream().pipeThrough(new DecompressionStream('gzip')).pipeThrough(limit))
    .text()
    .catch(() => {
      throw size > MAX_LIST_BYTES ? tooLarge : new Error(`${fileNameOf(uri)} is not a whole gzip file.`);
    });
}

const kindOf = (type: FileType): 'file' | 'folder' | 'other' =>
  type & FileType.File ? 'file' : type & FileType.Directory ? 'folder' : 'other';

/** A call takes only so many arguments. */
const BYTES_AT_ONCE = 8192;

function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let start = 0; start < bytes.length; start += BYTES_AT_ONCE)
    binary += String.fromCharCode(...bytes.subarray(start, start + BYTES_AT_ONCE));
  return btoa(binary);
}

/** Reads for the server where files are not on a disk. */
export function serveFiles(client: BaseLanguageClient): Disposable[] {
  const serve = <M extends keyof ClientRequests>(
    method: M,
    answer: (uri: Uri, params: ClientRequests[M][0]) => Promise<ClientRequests[M][1]>,
  ): Disposable => client.onRequest(method, (params: ClientRequests[M][0]) => answer(Uri.parse(params.uri), params));
  return [
    serve('robotsTxt/stat', async (uri) => {
      try {
        const { type, size } = await workspace.fs.stat(uri);
        return { kind: kindOf(type), size };
      } catch (error) {
        if (error instanceof FileSystemError && ['FileNotFound', 'FileNotADirectory'].includes(error.code)) return null;
        throw error;
      }
    }),
    serve('robotsTxt/list', async (uri) =>
      (await workspace.fs.readDirectory(uri)).map(([name, type]) => ({
        name,
        kind: type & FileType.SymbolicLink ? 'link' : kindOf(type),
      })),
    ),
    serve('robotsTxt/read', async (uri, { limit }) => ({
      base64: toBase64((await workspace.fs.readFile(uri)).subarray(0, limit + 1)),
    })),
  ];
}
