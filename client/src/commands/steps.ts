// From a crawler or a path in a log to the edit or the server rule.

import { Uri, window, workspace, WorkspaceEdit, type TextDocument } from 'vscode';
import {
  BUILD_FOLDERS,
  isScriptPath,
  SCRIPT_GLOBS,
  SERVED_FOLDERS,
  type Step,
  type TrafficPattern,
} from '../../../server/src/protocol';
import { EVERYONE } from '../names';
import { columnForFiles, pathOf } from '../panel/editors';
import { isRobots, type Server } from '../server';
import { editCrawlers, editOne } from './editCrawlers';
import { openBuffer } from './newFile';
import { makeServerBlock } from './serverBlock';
import { pickWho } from './whoAndWhere';

const MOST_FILES = 50;
const NOT_SOURCES = `**/{node_modules,.next,.output,${BUILD_FOLDERS.join()}}/**`;

async function create(root: Uri | undefined): Promise<Uri | undefined> {
  if (!root) return (await openBuffer('robots.txt')).uri;
  const entries = await workspace.fs.readDirectory(root);
  const folder = SERVED_FOLDERS.find((name) => entries.some(([entry]) => entry === name));
  const value = folder ? `${folder}/robots.txt` : 'robots.txt';
  const typed = await window.showInputBox({
    title: 'Create a robots.txt',
    prompt: 'Its path in the workspace, in the folder that the site is served from',
    value,
    valueSelection: [0, value.length - 'robots.txt'.length],
  });
  if (!typed) return undefined;
  const [uri, edit] = [
    Uri.joinPath(root, typed.trim().replace(/robots\.txt$/i, ''), 'robots.txt'),
    new WorkspaceEdit(),
  ];
  edit.createFile(uri, { ignoreIfExists: true });
  await workspace.applyEdit(edit);
  return uri;
}

/** It asks even where the workspace has only one, since the log may be of another site. */
export async function pickRobots(): Promise<TextDocument | undefined> {
  const title = 'The robots.txt of this site';
  const globs = ['**/robots.txt', ...SCRIPT_GLOBS];
  const found = (await Promise.all(globs.map(async (glob) => workspace.findFiles(glob, NOT_SOURCES, MOST_FILES))))
    .flat()
    .filter(({ path }) => path.endsWith('/robots.txt') || isScriptPath(path));
  const items: { label: string; find(): Thenable<Uri | undefined> }[] = [
    ...found
      .map((uri) => ({ label: workspace.asRelativePath(uri), find: () => Promise.resolve(uri) }))
      .sort((a, b) => a.label.length - b.label.length),
    { label: 'Create one…', find: () => create(workspace.workspaceFolders?.[0]?.uri) },
    { label: 'Open one from elsewhere…', find: async () => (await window.showOpenDialog({ title }))?.[0] },
  ];
  const uri = await (await window.showQuickPick(items, { title }))?.find();
  if (!uri) return undefined;
  const { document } = await window.showTextDocument(uri, { viewColumn: columnForFiles(), preview: false });
  if (!isRobots(document)) throw new Error('That file is not a robots.txt.');
  return document;
}

/** The file to edit, in view: the log may have been opened in its place. */
async function shown(open: TextDocument | undefined): Promise<TextDocument | undefined> {
  const document = open ?? (await pickRobots());
  if (document && !window.visibleTextEditors.some((editor) => editor.document === document))
    await window.showTextDocument(document, { viewColumn: columnForFiles(), preserveFocus: true });
  return document;
}

export async function takeStep(server: Server, open: TextDocument | undefined, { action, token }: Step): Promise<void> {
  if (action === 'server-block') return makeServerBlock(server, token);
  const document = await shown(open);
  if (document) await editOne(server, document, { action, tokens: [token] });
}

/** Asks who a folder or parameter should be blocked for, and says what each answer would do. */
export async function blockPattern(
  server: Server,
  open: TextDocument | undefined,
  { label, rules }: TrafficPattern,
  token?: string,
): Promise<void> {
  const document = await shown(open);
  if (!document) return;
  const choices = await server.ask('robotsTxt/patternChoices', { uri: document.uri.toString(), rules, token });
  const items = [
    ...choices.map(({ title, effect, tokens }) => ({ label: title, detail: effect, tokens })),
    {
      label: 'Choose crawlers…',
      detail: choices.some(({ tokens }) => tokens.includes(EVERYONE))
        ? undefined
        : 'Search engines may need these URLs, so they are not suggested.',
      tokens: undefined,
    },
  ];
  const picked = await window.showQuickPick(items, {
    title: `Block ${label} in ${pathOf(document.uri)}`,
    placeHolder: rules.map((rule) => `Disallow: ${rule}`).join('   '),
  });
  const who = picked && (picked.tokens ? { tokens: picked.tokens } : await pickWho(server, document, 'block'));
  if (who) await editCrawlers(server, document, { ...who, action: 'block', paths: rules });
}
