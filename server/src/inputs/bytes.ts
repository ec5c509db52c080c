// From the bytes of a list or a sitemap to its text.

import { gunzip } from '#gunzip';
import { clipped } from '../english';
import { UserError } from '../userError';
import { LIST_TOO_LARGE, MAX_LIST_BYTES } from './listLimits';

/** Stops soon after `limit` bytes, so a longer result means that there is too much. */
export async function readStream(stream: AsyncIterable<Uint8Array> | null, limit: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream ?? []) {
    chunks.push(chunk);
    if ((size += chunk.length) > limit) break;
  }
  const bytes = new Uint8Array(size);
  chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
  return bytes;
}

/** A browser unpacks all of what it is handed at once, and gzip can grow a thousandfold. */
const PACKED_AT_ONCE = 16_384;

export const isGzip = (opening: Uint8Array): boolean => opening[0] === 0x1f && opening[1] === 0x8b;

export function gunzipped(chunks: AsyncIterable<Uint8Array> | readonly Uint8Array[]): AsyncIterable<Uint8Array> {
  const pieces = (async function* () {
    for await (const chunk of chunks)
      for (let start = 0; start < chunk.length; start += PACKED_AT_ONCE)
        yield new Uint8Array(chunk.subarray(start, start + PACKED_AT_ONCE));
  })();
  return gunzip(pieces);
}

const unpacked = (packed: Uint8Array): Promise<Uint8Array> =>
  readStream(gunzipped([packed]), MAX_LIST_BYTES).catch(() => {
    throw new UserError('This is not a whole gzip file. Make or download it again.');
  });

/** One character for each of the first bytes. */
const openingOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, 256));

/** What a byte order mark or an XML declaration says. */
function statedEncoding(opening: string): string | undefined {
  if (/^(\xFF\xFE|<\0)/.test(opening)) return 'UTF-16LE';
  if (/^(\xFE\xFF|\0<)/.test(opening)) return 'UTF-16BE';
  const declared = /^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)/.exec(opening)?.[1];
  // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
  return declared?.replace(/^utf-?16.*/i, 'UTF-8');
}

export function decoderFor(opening: Uint8Array): TextDecoder {
  const encoding = statedEncoding(openingOf(opening)) ?? 'UTF-8';
  try {
    return new TextDecoder(encoding);
  } catch {
    throw new UserError(`The encoding "${clipped(encoding)}" is unknown. Save the file as UTF-8.`);
  }
}

/** Gzip is known by its content, since a server may or may not have unpacked a .gz. Wrong bytes become U+FFFD. */
export async function textOfList(stored: Uint8Array): Promise<string> {
  const bytes = isGzip(stored) ? await unpacked(stored) : stored;
  if (bytes.length > MAX_LIST_BYTES) throw new UserError(LIST_TOO_LARGE);
  if (openingOf(bytes).startsWith('PK\x03\x04'))
    throw new UserError('This is a ZIP archive or a workbook. Unpack it, or save the sheet as CSV.');
  const decoder = decoderFor(bytes);
  // Unless it streams, Node takes windows-1252 for Latin-1 and loses characters such as the euro sign.
  return decoder.decode(bytes, { stream: decoder.encoding !== 'utf-8' }) + decoder.decode();
}
