import { setFlagsFromString } from 'node:v8';

let isSet = false;

/**
 * Beside a large site, V8 would let the garbage of edits grow to several times what is in use.
 * Without one this is left out, since it makes edits of the largest files a fifth slower.
 */
export function keepHeapSmall(): void {
  if (!isSet) setFlagsFromString('--heap-growing-percent=30');
  isSet = true;
}
