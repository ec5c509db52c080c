// From a crawler in a log to the edit or the server block.

import { window, workspace, type TextDocument } from 'vscode';
import { BUILD_FOLDERS, isScriptPath, SCRIPT_GLOBS, type Step } from '../../../server/src/protocol';
import { columnForFiles } from '../panel/editors';
import { isRobots, type Server } from '../server';
import { editOne } from './editCrawlers';
import { makeServerBlock } from './serverBlock';

const MOST_FILES = 50;
const NOT_SOURCES = `**/{node_modules,.next,.output,${BUILD_FOLDERS.join()}}/**`;

/** Opens the workspace's robots.txt, and asks where there is not just one. */
export async function pickRobots(): Promise<TextDocument | undefined> {
  const title = 'The robots.txt of this site';
  const globs = ['**/robots.txt', ...SCRIPT_GLOBS];
  const found = (await Promise.all(globs.map(async (glob) => workspace.findFiles(glob, NOT_SOURCES, MOST_FILES))))
    .flat()
    .filter(({ path }) => path.endsWith('/robots.txt') || isScriptPath(path));
  const items = found
    .map((uri) => ({ label: workspace.asRelativePath(uri), uri }))
    .sort((a, b) => a.label.length - b.label.length);
  const uri =
    found.length > 1
      ? (await window.showQuickPick(items, { title }))?.uri
      : (found[0] ?? (await window.showOpenDialog({ title }))?.[0]);
  if (!uri) return undefined;
  const { document } = await window.showTextDocument(uri, { viewColumn: columnForFiles(), preview: false });
  if (!isRobots(document)) throw new Error('That file is no robots.txt. Run "robots.txt: New File" to start one.');
  return document;
}

export async function takeStep(server: Server, open: TextDocument | undefined, { action, token }: Step): Promise<void> {
  if (action === 'server-block') return makeServerBlock(server, token);
  const document = open ?? (await pickRobots());
  if (!document) return;
  // The log may have been opened in its place, and an edit should be seen.
  if (!window.visibleTextEditors.some((editor) => editor.document === document))
    await window.showTextDocument(document, { viewColumn: columnForFiles(), preserveFocus: true });
  await editOne(server, document, { action, tokens: [token] });
}
