import { BrowserMessageReader, BrowserMessageWriter, createConnection } from 'vscode-languageserver/browser';
import { startServer } from './server';

const worker = self as unknown as Worker;

// A worker has no disk, so there are no folders to list.
startServer(createConnection(new BrowserMessageReader(worker), new BrowserMessageWriter(worker)), () =>
  Promise.resolve([]),
);
