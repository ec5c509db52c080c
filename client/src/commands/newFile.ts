import { commands, languages, Uri, window, workspace } from 'vscode';
import { LANGUAGE_ID } from '../../../server/src/protocol';

/**
 * A buffer called robots.txt; `untitled.labelFormat` in package.json keeps its first line from renaming it.
 * VS Code ties any path without `Untitled-N` to a place on disk, and would save there without asking where.
 */
function unusedUri(): Uri {
  const taken = new Set(workspace.textDocuments.map(({ uri }) => uri.toString()));
  for (let number = 1; ; number++) {
    const uri = Uri.from({ scheme: 'untitled', path: `Untitled-${number}/robots.txt` });
    if (!taken.has(uri.toString())) return uri;
  }
}

export async function newFile(): Promise<void> {
  const uri = unusedUri();
  // `openTextDocument` would tie even this path to the disk, if it came first.
  await commands.executeCommand('vscode.open', uri);
  const document = await languages.setTextDocumentLanguage(await workspace.openTextDocument(uri), LANGUAGE_ID);
  await window.showTextDocument(document);
  // In a list that was asked for, Enter never starts a new line.
  await commands.executeCommand('editor.action.triggerSuggest', { auto: true });
}
