// Logs are often several gzip files in one, which zlib reads and DecompressionStream refuses.

import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';

export const gunzip = (pieces: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> =>
  // A failure reaches whoever reads the result.
  pipeline(pieces, createGunzip({ chunkSize: 65_536 }), () => undefined);
