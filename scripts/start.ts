// Opens the example in VS Code with the extension loaded. Without an editor, it asks the server from the terminal.

import { spawn, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { TextDocument } from 'vscode-languageserver-textdocument';
import {
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
  type CodeAction,
  type MarkupContent,
  type Position,
  type PublishDiagnosticsParams,
} from 'vscode-languageserver/node';
import { name, version } from '../package.json';

const EXAMPLE = 'examples/robots.txt';
const ACTION = 'Block all Diffbot agents';

function openInEditor(): boolean {
  const args = ['--new-window', `--extensionDevelopmentPath=${resolve('.')}`, resolve('examples'), resolve(EXAMPLE)];
  // On Windows the editor is a batch file, which only a shell can start.
  const shell = process.platform === 'win32';
  return ['code', 'code-insiders', 'codium'].some(
    (editor) => spawnSync(editor, shell ? args.map((arg) => `"${arg}"`) : args, { shell }).status === 0,
  );
}

async function showInTerminal(): Promise<void> {
  const server = spawn(process.execPath, ['dist/cli.js', 'lsp']);
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  const published = new Promise<PublishDiagnosticsParams>((done) =>
    connection.onNotification('textDocument/publishDiagnostics', done),
  );
  connection.listen();

  const text = readFileSync(EXAMPLE, 'utf8');
  const textDocument = { uri: pathToFileURL(EXAMPLE).href, languageId: 'robots-txt', version: 1, text };
  const document = TextDocument.create(textDocument.uri, textDocument.languageId, 1, text);
  const at = (token: string): Position => document.positionAt(text.indexOf(token));
  await connection.sendRequest('initialize', { processId: process.pid, rootUri: null, capabilities: {} });
  await connection.sendNotification('textDocument/didOpen', { textDocument });

  console.log(`\nNo VS Code was found, so here is what its language server says.\n\n== Diagnostics for ${EXAMPLE}\n`);
  for (const { range, code, message } of (await published).diagnostics)
    console.log(`line ${range.start.line + 1}, ${code}: ${message as string}`);

  const hover = await connection.sendRequest<{ contents: MarkupContent }>('textDocument/hover', {
    textDocument,
    position: at('dotbot'),
  });
  console.log(`\n== Hover on dotbot\n\n${hover.contents.value}`);

  const range = { start: at('Diffbot'), end: at('Diffbot') };
  const actions = await connection.sendRequest<CodeAction[]>('textDocument/codeAction', {
    textDocument,
    range,
    context: { diagnostics: [] },
  });
  const edits = actions.find(({ title }) => title === ACTION)!.edit!.changes![textDocument.uri]!;
  console.log(`\n== After "${ACTION}"\n\n${TextDocument.applyEdits(document, edits)}`);
  server.kill();
}

async function main(): Promise<void> {
  if (!openInEditor()) await showInTerminal();
  console.log(`To install the extension: code --install-extension ${name}-${version}.vsix`);
}

void main();
