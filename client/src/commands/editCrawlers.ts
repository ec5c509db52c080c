// The steps between choosing crawlers and the edit: the list with its cost, the details, and a last warning.

import { Range, TextEditorRevealType, window, workspace, WorkspaceEdit, type TextDocument } from 'vscode';
import type { Candidate, Selection } from '../../../server/src/protocol';
import { accepted, unlinked, type Server } from '../server';
import { VERBS } from '../verbs';

const namesOf = (candidates: readonly Candidate[]): string => candidates.map((candidate) => candidate.token).join(', ');

export async function editCrawlers(server: Server, document: TextDocument, selection: Selection): Promise<void> {
  const { action } = selection;
  const uri = document.uri.toString();
  const { candidates, skipped } = await server.ask('robotsTxt/candidates', { uri, ...selection });
  if (candidates.length === 0) {
    void window.showInformationMessage(unlinked(`Nothing to change. ${skipped.slice(0, 3).join(' ')}`));
    return;
  }
  const chosen = selection.tokens ? candidates : await confirmList(selection, candidates);
  if (chosen.length === 0) return;

  const paths = selection.partly ? await askPaths(chosen) : undefined;
  if (selection.partly && !paths) return;
  const delay = action === 'slow' ? await askDelay(chosen) : undefined;
  if (action === 'slow' && delay === undefined) return;
  if (!(await confirmReach(selection, chosen, paths))) return;

  const { edits, version } = accepted(
    await server.ask('robotsTxt/edit', { uri, action, tokens: chosen.map(({ token }) => token), delay, paths }),
  );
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

async function askPaths(chosen: readonly Candidate[]): Promise<string[] | undefined> {
  const typed = await window.showInputBox({
    title: `Block ${namesOf(chosen)} from folders`,
    prompt: 'Paths, with commas or spaces between them',
    placeHolder: '/admin/, /drafts/',
  });
  return typed?.trim() ? typed.trim().split(/(?:,\s*|\s+)(?=[/*])|,\s+/) : undefined;
}

async function askDelay(chosen: readonly Candidate[]): Promise<number | undefined> {
  const slowest = chosen.reduce((a, b) => (b.presentDelay > a.presentDelay ? b : a));
  const strictest = chosen.reduce((a, b) => ((b.maximumDelay ?? Infinity) < (a.maximumDelay ?? Infinity) ? b : a));
  const maximum = strictest.maximumDelay ?? Infinity;
  const suggested = Math.max(...chosen.map((candidate) => candidate.suggestedDelay));
  const typed = await window.showInputBox({
    title: `Slow ${namesOf(chosen)}`,
    prompt: 'Seconds between requests',
    value: String(Math.min(maximum, suggested > slowest.presentDelay ? suggested : slowest.presentDelay * 2)),
    validateInput(text) {
      if (!/^\s*\d+(\.\d+)?\s*$/.test(text)) return 'Type a number of seconds.';
      if (Number(text) <= slowest.presentDelay)
        return `${slowest.token} waits ${slowest.presentDelay} s now. Type more than that to slow it.`;
      return Number(text) > maximum
        ? `The longest delay documented for ${strictest.token} is ${maximum} s.`
        : undefined;
    },
  });
  return typed === undefined ? undefined : Number(typed);
}

/** Asks first where the edit reaches a main search engine, or crawlers that the user did not pick. */
async function confirmReach(
  { action }: Selection,
  chosen: readonly Candidate[],
  paths: readonly string[] | undefined,
): Promise<boolean> {
  const engines = action === 'block' ? [...new Set(chosen.flatMap((candidate) => candidate.searchEngines))] : [];
  const followers = chosen
    .flatMap((candidate) => candidate.followers)
    .filter((token) => !chosen.some((candidate) => candidate.token === token));
  if (engines.length === 0 && followers.length === 0) return true;
  const detail = [
    engines.length > 0 &&
      `${paths ? 'Those pages' : 'The whole site'} will drop out of the search results of ${engines.join(', ')}.`,
    followers.length > 0 && `This also changes the crawlers that read the same group: ${followers.join(', ')}.`,
  ];
  const verb = VERBS[action];
  return (
    (await window.showWarningMessage(
      `${verb} ${namesOf(chosen)}?`,
      { modal: true, detail: detail.filter(Boolean).join('\n\n') },
      verb,
    )) === verb
  );
}
