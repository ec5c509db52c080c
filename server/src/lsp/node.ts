import { createConnection } from 'vscode-languageserver/node';
import { keepHeapSmall } from '../node/heap';
import { nodeHost } from '../node/host';
import { startServer } from './server';

startServer(
  process.argv.includes('--node-ipc') ? createConnection() : createConnection(process.stdin, process.stdout),
  { ...nodeHost, saveMemory: keepHeapSmall },
);
