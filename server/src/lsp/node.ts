import { createConnection } from 'vscode-languageserver/node';
import { keepHeapSmall } from '../node/heap';
import { nodeHost } from '../node/host';
import { startServer } from './server';

const connection = process.argv.includes('--node-ipc')
  ? createConnection()
  : createConnection(process.stdin, process.stdout);

// A fault in the background work for one document must not end the server for all.
process.on('unhandledRejection', (error) =>
  connection.console.error(error instanceof Error ? String(error.stack) : String(error)),
);

startServer(connection, { ...nodeHost, saveMemory: keepHeapSmall });
