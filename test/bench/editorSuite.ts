// Runs inside VS Code.

import * as vscode from 'vscode';
import { eventually, execute, includes, codes, open } from '../editor/suites/harness';
import { SHAPES } from '../support/shapes';
import { atMost, median, printHead, printSizes, SIZES, time } from './measure';

const hasMistake = (document) =>
  vscode.languages.getDiagnostics(document.uri).some(({ code }) => code === 'path-without-slash');

/** From the change of the document to its diagnostics. Their own event is delayed, so this polls. */
async function toggleMistake(document) {
  const had = hasMistake(document);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(2, 10, 2, 11), had ? '/' : 'x');
  const edited = new Promise((resolve) => {
    const listener = vscode.workspace.onDidChangeTextDocument(() => {
      listener.dispose();
      resolve(performance.now());
    });
  });
  vscode.workspace.applyEdit(edit);
  const start = await edited;
  while (hasMistake(document) === had) await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}

const pause = () => new Promise((resolve) => setTimeout(resolve, 150));

export async function run() {
  const documents = new Map();
  for (const size of Object.values(SIZES)) {
    documents.set(size, await open(SHAPES.everyday(size)));
    await eventually(() => includes(codes(documents.get(size)), 'crawl-delay-nonstandard'));
  }
  await new Promise((resolve) => setTimeout(resolve, 3000));

  printHead('In VS Code', 'What', ...Object.keys(SIZES));
  await printSizes('Edit to diagnostics', async (size, position) => {
    await vscode.window.showTextDocument(documents.get(size));
    const times = [];
    for (let round = 0; round < 40; round++) times.push(await pause().then(() => toggleMistake(documents.get(size))));
    return atMost(median(times.slice(10)), [10, 12, 45][position]);
  });
  const token = new vscode.Position(0, 12);
  const providers = {
    Hover: ['Hover', token],
    Completion: ['CompletionItem', token],
    'Code actions': ['CodeAction', new vscode.Range(token, token)],
    Format: ['FormatDocument', {}],
  };
  for (const [label, [provider, argument]] of Object.entries(providers)) {
    await printSizes(label, async (size) =>
      atMost(await time(() => execute(provider, documents.get(size).uri, argument))),
    );
  }
}
