// Has the server plan an edit, and makes it once the user has agreed to its cautions.

import {
  commands,
  env,
  Range,
  TextEditorRevealType,
  Uri,
  window,
  workspace,
  WorkspaceEdit,
  type TextDocument,
} from 'vscode';
import { type TextEdit as ProtocolEdit } from 'vscode-languageclient';
import { unlinked, type Params, type Refused } from '../../../server/src/protocol';
import { namesOf } from '../names';
import { reportFailure, type Server } from '../server';
import { VERBS } from '../verbs';
import { confirm, toAgreeTo } from './prompts';

/** Tells whether the file was edited. */
export async function applyEdit(
  server: Server,
  document: TextDocument,
  request: Omit<Params<'robotsTxt/edit'>, 'uri'>,
): Promise<boolean> {
  const answer = await server.ask('robotsTxt/edit', { uri: document.uri.toString(), ...request });
  if ('refused' in answer) {
    void showRefusal(document, answer);
    return false;
  }
  const { edits, version, cautions, exemptible } = answer;
  const { action, tokens, paths } = request;
  const what = paths ? `${paths.length === 1 ? paths[0] : `${paths.length} paths`} for ` : '';
  const isAgreed = await confirm(
    VERBS[action],
    what + (request.wildcardOnly ? 'all crawlers that follow *' : namesOf(tokens)),
    cautions,
  );
  const editor = window.visibleTextEditors.find((each) => each.document === document);
  // After a modal dialog, VS Code leaves the focus just outside the panel's page, where keys go astray.
  if (editor && toAgreeTo(cautions)) await window.showTextDocument(document, editor.viewColumn);
  if (!isAgreed) return false;
  const textEdits = await server.client.protocol2CodeConverter.asTextEdits(edits);
  if (version !== document.version)
    throw new Error('The file changed meanwhile, so nothing was edited. Run the command again.');
  const [first] = textEdits;
  if (cautions.stillOptedOut && !first) {
    reportFailure(offerExemption(server, document, cautions.stillOptedOut, exemptible));
    return false;
  }
  if (!first) {
    void window.showInformationMessage(
      unlinked(`Nothing to change. ${cautions.stillBlocked ?? 'The file already says that.'}`),
    );
    return false;
  }
  const edit = new WorkspaceEdit();
  edit.set(document.uri, textEdits);
  if (!(await workspace.applyEdit(edit))) throw new Error('The file could not be edited.');
  if (cautions.stillListed && server.isFirstTime('stillListed'))
    void window.showInformationMessage(cautions.stillListed);
  if (cautions.stillBlocked) void window.showInformationMessage(unlinked(cautions.stillBlocked));
  if (cautions.stillOptedOut) reportFailure(offerExemption(server, document, cautions.stillOptedOut, exemptible));
  editor?.revealRange(
    new Range(first.range.start, first.range.start.translate(3)),
    TextEditorRevealType.InCenterIfOutsideViewport,
  );
  return true;
}

export async function confirmFix(
  server: Server,
  title: string,
  uri: string,
  version: number,
  edits: ProtocolEdit[],
): Promise<void> {
  const detail = `${title}. Pages that a search engine can't crawl lose their place in its results.`;
  if (!(await window.showWarningMessage('Block the whole site?', { modal: true, detail }, 'Block'))) return;
  const document = await workspace.openTextDocument(Uri.parse(uri));
  const edit = new WorkspaceEdit();
  edit.set(document.uri, await server.client.protocol2CodeConverter.asTextEdits(edits));
  if (version !== document.version) throw new Error('The file changed meanwhile, so nothing was edited.');
  await workspace.applyEdit(edit);
}

async function offerExemption(
  server: Server,
  document: TextDocument,
  why: string,
  tokens: readonly string[],
): Promise<void> {
  if (await window.showInformationMessage(unlinked(why), `Exempt ${tokens.join(' and ')}`))
    await applyEdit(server, document, { action: 'unblock', tokens, exempt: true });
}

/** Gives the reason, with a way to the quick fix that clears it, or with the lines to add by hand. */
export async function showRefusal(
  document: TextDocument | undefined,
  { refused, line, paste }: Refused,
): Promise<void> {
  const buttons = paste ? ['Copy the Lines'] : line === undefined ? [] : ['Show the Fix'];
  if (!(await window.showWarningMessage(unlinked(refused), ...buttons))) return;
  if (paste) return env.clipboard.writeText(`${paste}\n`);
  if (!document || line === undefined) return;
  const viewColumn = window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn;
  await window.showTextDocument(document, { viewColumn, selection: new Range(line, 0, line, 0) });
  await commands.executeCommand('editor.action.quickFix');
}
