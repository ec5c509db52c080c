/** Crawlers read this much of a file and ignore the rest (RFC 9309 §2.5). */
export const CRAWLED_BYTES = 512_000;

/** Larger input is refused outright. */
export const MAX_INPUT_BYTES = 16 * 1024 * 1024;

export const INPUT_TOO_LARGE =
  'This input is larger than 16 MiB, so it is not analysed. Crawlers read only the first 512,000 bytes of a robots.txt.';

const encoder = new TextEncoder();
/** Needed after every edit of a large file. */
let crawledRoom: Uint8Array | undefined;

/** How many characters of `text` fit into `bytes` bytes of UTF-8. */
export function charactersWithin(text: string, bytes: number): number {
  if (text.length * 3 <= bytes) return text.length;
  const room = bytes === CRAWLED_BYTES ? (crawledRoom ??= new Uint8Array(bytes)) : new Uint8Array(bytes);
  return encoder.encodeInto(text.slice(0, bytes), room).read;
}

export function exceeds(text: string, bytes: number): boolean {
  return text.length > bytes || charactersWithin(text, bytes) < text.length;
}
