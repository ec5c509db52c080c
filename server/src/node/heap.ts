import { setFlagsFromString } from 'node:v8';

/** Beside a large site, V8 would let the garbage of edits grow to several times what is in use. */
export const keepHeapSmall = (): void => setFlagsFromString('--heap-growing-percent=30');
