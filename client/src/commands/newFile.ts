import {
  commands,
  languages,
  Position,
  Range,
  Uri,
  ViewColumn,
  window,
  workspace,
  WorkspaceEdit,
  type TextDocument,
} from 'vscode';
import { LANGUAGE_ID } from '../../../server/src/protocol';
import { columnOf } from '../panel/editors';

/**
 * A buffer called robots.txt; `untitled.labelFormat` in package.json keeps its first line from renaming it.
 * VS Code ties any path without `Untitled-N` to a place on disk, and would save there without asking where.
 */
function unusedUri(name: string): Uri {
  const taken = new Set(workspace.textDocuments.map(({ uri }) => uri.toString()));
  for (let number = 1; ; number++) {
    const uri = Uri.from({ scheme: 'untitled', path: `Untitled-${number}/${name}` });
    if (!taken.has(uri.toString())) return uri;
  }
}

export async function openBuffer(name: string, text = '', column?: ViewColumn): Promise<TextDocument> {
  const uri = unusedUri(name);
  // `openTextDocument` would tie even this path to the disk, if it came first.
  await commands.executeCommand('vscode.open', uri, column);
  const blank = await languages.setTextDocumentLanguage(await workspace.openTextDocument(uri), 'plaintext');
  const edit = new WorkspaceEdit();
  edit.insert(uri, new Position(0, 0), text);
  await workspace.applyEdit(edit);
  // Only now, so that the panel takes this text as the one that it was opened with.
  const document = await languages.setTextDocumentLanguage(blank, LANGUAGE_ID);
  await window.showTextDocument(document, { viewColumn: columnOf(uri), selection: new Range(0, 0, 0, 0) });
  return document;
}

export async function newFile(): Promise<void> {
  await openBuffer('robots.txt');
  // In a list that was asked for, Enter never starts a new line.
  await commands.executeCommand('editor.action.triggerSuggest', { auto: true });
}

/** A copy to play with, for the walkthrough. */
export async function openExample(extension: Uri): Promise<void> {
  const bytes = await workspace.fs.readFile(Uri.joinPath(extension, 'examples/robots.txt'));
  await openBuffer('robots.txt', new TextDecoder().decode(bytes), ViewColumn.Beside);
}
