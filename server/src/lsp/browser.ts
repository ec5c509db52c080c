import { BrowserMessageReader, BrowserMessageWriter, createConnection } from 'vscode-languageserver/browser';
import type { Host } from '../inputs/host';
import { UserError } from '../userError';
import { startServer } from './server';

const noDisk = (): Promise<never> => Promise.reject(new UserError('The web version cannot read or write files.'));

const host: Host = {
  pathOf: () => undefined,
  uriOf: (path) => path,
  absolute: (path) => path,
  stat: noDisk,
  list: noDisk,
  read: noDisk,
  stream: () => ({ [Symbol.asyncIterator]: () => ({ next: noDisk }) }),
  replace: noDisk,
  fetch: (url, init) => fetch(url, init),
};

const worker = self as unknown as Worker;

startServer(createConnection(new BrowserMessageReader(worker), new BrowserMessageWriter(worker)), host);
