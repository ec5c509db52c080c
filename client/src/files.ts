import { workspace, type Uri } from 'vscode';
import { LIST_TOO_LARGE, MAX_LIST_BYTES } from '../../server/src/protocol';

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
