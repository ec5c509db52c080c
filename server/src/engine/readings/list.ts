// Every reading. Verdicts, comparisons, proofs and `--reading` all follow this list.

export * from './bing';
export * from './google';
export * from './standard';
export * from './yandex';
