import { setFlagsFromString } from 'node:v8';
import { createConnection } from 'vscode-languageserver/node';
import { nodeHost } from '../node/host';
import { startServer } from './server';

// Beside a large site, V8 would let the garbage of edits grow to several times what is in use.
setFlagsFromString('--heap-growing-percent=30');

startServer(
  process.argv.includes('--node-ipc') ? createConnection() : createConnection(process.stdin, process.stdout),
  nodeHost,
);
