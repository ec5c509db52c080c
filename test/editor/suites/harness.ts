// Runs in both extension hosts, so it uses nothing of Node.

import * as vscode from 'vscode';
import { assertNoSurprise, listProblems } from './problems';

export function equal(actual, expected) {
  if (JSON.stringify(actual) !== JSON.stringify(expected))
    throw new Error(`Expected ${JSON.stringify(expected)}, got ${JSON.stringify(actual)}`);
}

export function includes(whole, part) {
  if (!whole.includes(part)) throw new Error(`Expected ${JSON.stringify(part)} in ${JSON.stringify(whole)}`);
}

export { eventually } from './runAll';

export const checkProblems = () => assertNoSurprise(listProblems(vscode), ['encoding']);

let folders = 0;

/** Writes files into a new folder and opens the first. */
export async function open(content, name = 'robots.txt', beside = {}) {
  const folder = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, `site${folders++}`);
  for (const [path, each] of Object.entries({ [name]: content, ...beside })) {
    await vscode.workspace.fs.writeFile(
      vscode.Uri.joinPath(folder, path),
      typeof each === 'string' ? new TextEncoder().encode(each) : each,
    );
  }
  return (await vscode.window.showTextDocument(vscode.Uri.joinPath(folder, name), { preview: false })).document;
}

export const settings = () => vscode.workspace.getConfiguration('robotsTxt');

export const codes = (document) =>
  vscode.languages
    .getDiagnostics(document.uri)
    .map(({ code }) => code)
    .sort();

export const execute = (provider, ...args) =>
  vscode.commands.executeCommand(`vscode.execute${provider}Provider`, ...args);

export const at = (document, text) => document.positionAt(document.getText().indexOf(text) + 1);

export async function action(document, text, title) {
  const actions = await execute('CodeAction', document.uri, new vscode.Range(at(document, text), at(document, text)));
  includes(
    actions.map((each) => each.title),
    title,
  );
  return actions.find((each) => each.title === title);
}
