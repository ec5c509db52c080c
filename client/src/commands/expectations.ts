// "Expect this": writes one entry into the project's configuration.

import { Range, Uri, window, workspace, WorkspaceEdit, type TextDocument } from 'vscode';
import { CONFIG_FILE, unlinked, type ExpectEntry } from '../../../server/src/protocol';
import { accepted, reportFailure, type Server } from '../server';

const MOST_NAMED = 6;

function inWords({ crawlers = [], purposes = [], allowed = [], blocked = [] }: ExpectEntry): string {
  const who = [
    ...purposes.map((purpose) => `every ${purpose} crawler`),
    ...crawlers.slice(0, MOST_NAMED).map((token) => (token === '*' ? 'crawlers without a group' : token)),
  ].join(', ');
  const more = crawlers.length > MOST_NAMED ? ` and ${crawlers.length - MOST_NAMED} more` : '';
  const what = [
    ...allowed.map((path) => `${path} is allowed`),
    ...blocked.map((path) => `${path === '/*' ? 'the whole site' : path} is blocked`),
  ];
  return `${what.join(' and ')} for ${who}${more}`;
}

async function create(server: Server, uri: Uri, entry: ExpectEntry): Promise<boolean> {
  const { text } = accepted(await server.ask('robotsTxt/expect', { text: '', entry }));
  const edit = new WorkspaceEdit();
  // Unlike a plain write, this fails if the file has appeared meanwhile.
  edit.createFile(uri, { contents: new TextEncoder().encode(text) });
  if (!(await workspace.applyEdit(edit))) throw new Error(`${CONFIG_FILE} could not be created.`);
  return true;
}

/** Goes through the document, so that unsaved edits stay. Tells whether the entry was new. */
async function extend(server: Server, uri: Uri, entry: ExpectEntry): Promise<boolean> {
  const config = await workspace.openTextDocument(uri);
  const { version } = config;
  const before = config.getText();
  const answer = await server.ask('robotsTxt/expect', { text: before, entry });
  if ('refused' in answer) throw new Error(`Nothing was recorded. Mend ${CONFIG_FILE} first: ${answer.refused}`);
  const { text } = answer;
  if (config.version !== version) throw new Error(`${CONFIG_FILE} changed meanwhile, so nothing was recorded.`);
  if (text !== before) {
    const edit = new WorkspaceEdit();
    edit.replace(uri, new Range(config.positionAt(0), config.positionAt(before.length)), text);
    if (!(await workspace.applyEdit(edit))) throw new Error(`${CONFIG_FILE} could not be edited.`);
  }
  if (config.isDirty && !(await config.save())) throw new Error(`${CONFIG_FILE} could not be saved.`);
  return text !== before;
}

async function announce(uri: Uri, entry: ExpectEntry, isNew: boolean): Promise<void> {
  const message = `${isNew ? 'Recorded' : 'Already recorded'} in ${workspace.asRelativePath(uri)}: ${inWords(entry)}.`;
  if (await window.showInformationMessage(unlinked(message), 'Open the File')) await window.showTextDocument(uri);
}

async function record(server: Server, document: TextDocument, entry: ExpectEntry): Promise<void> {
  const root = workspace.getWorkspaceFolder(document.uri)?.uri.toString();
  const place = accepted(await server.ask('robotsTxt/configFile', { uri: document.uri.toString(), root }));
  const { exists, caution: detail } = place;
  if (detail && !(await window.showWarningMessage(`Create ${CONFIG_FILE}?`, { modal: true, detail }, 'Create'))) return;
  const uri = Uri.parse(place.uri);
  const hasDraft = workspace.textDocuments.some((each) => each.isDirty && each.uri.toString() === uri.toString());
  const isNew = await (exists || hasDraft ? extend : create)(server, uri, entry);
  reportFailure(announce(uri, entry, isNew));
}

let pending: Promise<unknown> = Promise.resolve();

/** One at a time, since each entry is added to the text that the one before has left. */
export function recordExpectation(server: Server, document: TextDocument, entry: ExpectEntry): Promise<void> {
  const done = pending.then(() => record(server, document, entry));
  pending = done.catch(() => undefined);
  return done;
}
