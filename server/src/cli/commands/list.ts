import type { Command } from '../command';

/** In the order of the help. Only the one that runs is loaded. */
export const COMMANDS: Readonly<Record<string, () => Promise<Command>>> = {
  check: async () => (await import('./check')).check,
  test: async () => (await import('./test')).test,
  access: async () => (await import('./access')).access,
  diff: async () => (await import('./diff')).diff,
  traffic: async () => (await import('./traffic')).traffic,
  block: async () => (await import('./edit')).block,
  allow: async () => (await import('./edit')).allow,
  slow: async () => (await import('./edit')).slow,
  unblock: async () => (await import('./edit')).unblock,
  format: async () => (await import('./format')).format,
  explain: async () => (await import('./explain')).explain,
  'server-block': async () => (await import('./serverBlock')).serverBlock,
  lsp: async () => (await import('./lsp')).lsp,
};
