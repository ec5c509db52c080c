// The steps between choosing crawlers and the edit: the list with its cost, the details, and a last warning.

import { commands, Range, TextEditorRevealType, window, workspace, WorkspaceEdit, type TextDocument } from 'vscode';
import type { Candidate, Refused, Selection } from '../../../server/src/protocol';
import { unlinked, type Server } from '../server';
import { VERBS } from '../verbs';
import { askDelay, askPaths, confirm, namesOf } from './prompts';

export async function editCrawlers(server: Server, document: TextDocument, selection: Selection): Promise<void> {
  const { action } = selection;
  const uri = document.uri.toString();
  const { candidates, skipped } = await server.ask('robotsTxt/candidates', { uri, ...selection });
  if (candidates.length === 0) {
    void window.showInformationMessage(unlinked(`Nothing to change. ${skipped.slice(0, 3).join(' ')}`));
    return;
  }
  if (selection.tokens && skipped.length > 0)
    void window.showInformationMessage(unlinked(`Left out: ${skipped.slice(0, 3).join(' ')}`));
  const chosen = selection.tokens ? candidates : await confirmList(selection, candidates);
  if (chosen.length === 0) return;

  const paths = selection.partly
    ? await askPaths(server, document, `Block ${namesOf(chosen)} from folders`)
    : undefined;
  if (selection.partly && !paths) return;
  const delay = action === 'slow' ? await askDelay(chosen) : undefined;
  if (action === 'slow' && delay === undefined) return;

  const tokens = chosen.map(({ token }) => token);
  const answer = await server.ask('robotsTxt/edit', { uri, action, tokens, delay, paths });
  if ('refused' in answer) return void showRefusal(document, answer);
  const { edits, version, cautions } = answer;
  if (!(await confirm(VERBS[action], namesOf(chosen), cautions))) return;
  const textEdits = await server.client.protocol2CodeConverter.asTextEdits(edits);
  if (version !== document.version)
    throw new Error('The file changed meanwhile, so nothing was edited. Run the command again.');
  const [first] = textEdits;
  if (!first) return void window.showInformationMessage('Nothing to change: the file already says that.');
  const edit = new WorkspaceEdit();
  edit.set(document.uri, textEdits);
  if (!(await workspace.applyEdit(edit))) throw new Error('The file could not be edited.');
  const editor = window.visibleTextEditors.find((each) => each.document === document);
  editor?.revealRange(
    new Range(first.range.start, first.range.start.translate(3)),
    TextEditorRevealType.InCenterIfOutsideViewport,
  );
}

async function confirmList({ action }: Selection, candidates: readonly Candidate[]): Promise<readonly Candidate[]> {
  const items = candidates.map((candidate) => ({
    label: candidate.token,
    description: [
      candidate.operator,
      !candidate.included && 'optional',
      candidate.searchEngines.length > 0 && '$(warning) main search engine',
    ]
      .filter(Boolean)
      .join(' · '),
    detail: candidate.cost,
    picked: candidate.included && (action === 'unblock' || candidate.searchEngines.length === 0),
    candidate,
  }));
  // What is only offered comes first, where it cannot be overlooked.
  items.sort((a, b) => Number(a.picked) - Number(b.picked));
  const picked = await window.showQuickPick(items, {
    title: `${VERBS[action]} the ticked crawlers`,
    placeHolder: 'Check the list, then press Enter',
    canPickMany: true,
    ignoreFocusOut: true,
  });
  return picked?.map((item) => item.candidate) ?? [];
}

/** Gives the reason, with a way to the quick fix that clears it. */
async function showRefusal(document: TextDocument, { refused, line }: Refused): Promise<void> {
  const buttons = line === undefined ? [] : ['Show the Fix'];
  if (!(await window.showErrorMessage(unlinked(refused), ...buttons)) || line === undefined) return;
  const viewColumn = window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn;
  await window.showTextDocument(document, { viewColumn, selection: new Range(line, 0, line, 0) });
  await commands.executeCommand('editor.action.quickFix');
}
