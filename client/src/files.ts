import { FileSystemError, FileType, Uri, workspace, type Disposable } from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { type ClientRequests } from '../../server/src/protocol';

export const fileNameOf = (uri: Uri): string => uri.path.slice(uri.path.lastIndexOf('/') + 1);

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
  ): Disposable =>
    client.onRequest<unknown, unknown>(method, (params: ClientRequests[M][0]) => answer(Uri.parse(params.uri), params));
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
