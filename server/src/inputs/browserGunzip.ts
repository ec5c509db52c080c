export async function* gunzip(pieces: AsyncGenerator<Uint8Array<ArrayBuffer>, void>): AsyncIterable<Uint8Array> {
  const reader = new ReadableStream<BufferSource>({
    async pull(output) {
      const { done, value } = await pieces.next();
      return done ? output.close() : output.enqueue(value);
    },
    cancel: async () => void (await pieces.return()),
  })
    .pipeThrough(new DecompressionStream('gzip'))
    .getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
