import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createConnection } from 'vscode-languageserver/node';
import type { ListFolder } from '../features/completion/files';
import { startServer } from './server';

const listFolder: ListFolder = async (documentUri, segments) => {
  if (!documentUri.startsWith('file:')) return [];
  // A folder that is half typed, or not there at all, has nothing to offer.
  const entries = await readdir(join(dirname(fileURLToPath(documentUri)), ...segments), { withFileTypes: true }).catch(
    () => [],
  );
  return entries.map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() }));
};

startServer(
  process.argv.includes('--node-ipc') ? createConnection() : createConnection(process.stdin, process.stdout),
  listFolder,
);
