// The panel's dealings with the editors around it.

import {
  commands,
  TabInputText,
  TabInputWebview,
  window,
  workspace,
  type Range,
  type TextDocument,
  type Uri,
  type ViewColumn,
  type WebviewPanel,
} from 'vscode';
import { fileNameOf } from '../files';
import type { FileCommand } from './messages';

/** Enough of the path to tell one robots.txt from another, and at least its folder. */
export function pathOf(uri: Uri): string {
  if (uri.scheme === 'untitled') return uri.path.includes('/') ? `${fileNameOf(uri)} (unsaved)` : uri.path;
  const relative = workspace.getWorkspaceFolder(uri) ? workspace.asRelativePath(uri) : '';
  return relative.includes('/') ? relative : uri.path.split('/').slice(-2).join('/');
}

export const columnOf = (uri: Uri): ViewColumn | undefined =>
  window.tabGroups.all.find(({ tabs }) =>
    tabs.some(({ input }) => input instanceof TabInputText && input.uri.toString() === uri.toString()),
  )?.viewColumn;

async function focus(document: TextDocument, selection?: Range): Promise<void> {
  const visible = window.visibleTextEditors.find((editor) => editor.document === document);
  await window.showTextDocument(document, { viewColumn: visible?.viewColumn ?? columnOf(document.uri), selection });
}

export const revealLine = (document: TextDocument, line: number): Promise<void> =>
  focus(document, document.lineAt(Math.min(line, document.lineCount - 1)).range);

export async function runOnFile(document: TextDocument, command: FileCommand): Promise<void> {
  if (command === 'save' && !document.isUntitled) return void (await document.save());
  // VS Code undoes, and asks for a name, only for the editor that has the focus.
  await focus(document);
  await commands.executeCommand(command === 'save' ? 'workbench.action.files.save' : command);
}

/** Where a file can open without covering the panel. */
export const columnForFiles = (): ViewColumn =>
  window.tabGroups.all.find(({ activeTab }) => !(activeTab?.input instanceof TabInputWebview))?.viewColumn ??
  freeColumn();

/** An empty editor group at the far side, which the panel can have to itself. */
export function freeColumn(): ViewColumn {
  const groups = window.tabGroups.all;
  return groups.find(({ tabs }) => tabs.length === 0)?.viewColumn ?? groups.length + 1;
}

/** Files open in the active group unless it is locked. Only the active one can be locked, so this waits for that. */
export function lockGroupOf(panel: WebviewPanel): void {
  const lock = (): void => {
    const { tabs } = window.tabGroups.activeTabGroup;
    const input = tabs.length === 1 ? tabs[0]?.input : undefined;
    if (!(input instanceof TabInputWebview && input.viewType.endsWith(panel.viewType))) return;
    stop();
    void commands.executeCommand('workbench.action.lockEditorGroup');
  };
  const listeners = [window.tabGroups.onDidChangeTabGroups(lock), window.tabGroups.onDidChangeTabs(lock)];
  const stop = (): void => listeners.forEach((listener) => void listener.dispose());
  panel.onDidDispose(stop);
}
