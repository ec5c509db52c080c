// From a file of any size to its lines.

import { decoderFor, gunzipped, isGzip } from '../bytes';
import type { Host } from '../host';
import { LONGEST_LINE } from './lineReader';

/** The first chunk, and then all of them again. */
async function peek(chunks: AsyncIterable<Uint8Array>): Promise<[Uint8Array, AsyncGenerator<Uint8Array>]> {
  const iterator = chunks[Symbol.asyncIterator]();
  const first = await iterator.next();
  async function* all(): AsyncGenerator<Uint8Array> {
    try {
      for (let next = first; !next.done; next = await iterator.next()) yield next.value;
    } finally {
      await iterator.return?.();
    }
  }
  return [first.done ? new Uint8Array() : first.value, all()];
}

/** A few milliseconds' worth at a time. Of a line that is too long, only enough is kept to tell that it is. */
export async function* linesOf(host: Host, path: string, onRead: (bytes: number) => void): AsyncGenerator<string[]> {
  async function* stored(): AsyncGenerator<Uint8Array> {
    for await (const chunk of host.stream(path)) yield (onRead(chunk.length), chunk);
  }
  const [opening, all] = await peek(stored());
  const [start, chunks] = isGzip(opening) ? await peek(gunzipped(all)) : [opening, all];
  const decoder = decoderFor(start);
  // Once a decoder has streamed it is several times slower, so another one takes the chunks that cut no character.
  const quick = decoderFor(start);
  let [rest, wasCut] = ['', false];
  for await (const chunk of chunks) {
    const isCut: boolean = decoder.encoding !== 'utf-8' || chunk.at(-1)! >= 0x80;
    const text = isCut || wasCut ? decoder.decode(chunk, { stream: true }) : quick.decode(chunk);
    wasCut = isCut;
    // A CR at the very end may be half of a CRLF.
    const lines =
      text.includes('\r') || rest.endsWith('\r') ? (rest + text).split(/\r\n|\r(?!$)|\n/) : joined(rest, text);
    // A log that was emptied while its server wrote on starts with NULs.
    if (lines[0]!.charCodeAt(0) === 0) lines[0] = lines[0]!.replace(/^\0+/, '');
    rest = lines.pop()!.slice(-LONGEST_LINE - 2);
    yield lines;
  }
  yield [rest + decoder.decode()];
}

function joined(rest: string, text: string): string[] {
  const lines = text.split('\n');
  lines[0] = rest + lines[0]!;
  return lines;
}
