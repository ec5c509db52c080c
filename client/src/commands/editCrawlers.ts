// The steps between choosing crawlers and the edit: the list with its cost, the details, and a last warning.

import { window, type TextDocument } from 'vscode';
import { unlinked, type Candidate, type Candidates, type Flip, type Selection } from '../../../server/src/protocol';
import { EVERYONE, namesOf, operatorOf } from '../names';
import { reportFailure, type Server } from '../server';
import { VERBS } from '../verbs';
import { applyEdit } from './applyEdit';
import { announceOptOut, isOptOut, sayOptedOut } from './optOut';
import { askDelay, askPaths } from './prompts';

const tokensOf = (candidates: readonly Candidate[]): string[] => candidates.map(({ token }) => token);

/** For a button beside one crawler. Its companion is offered with it, so that the edit leaves no warning. */
export async function editOne(server: Server, document: TextDocument, selection: Selection): Promise<void> {
  const ask = (tokens = selection.tokens): Promise<Candidates> =>
    server.ask('robotsTxt/candidates', { uri: document.uri.toString(), ...selection, tokens });
  const [first] = selection.tokens?.length === 1 ? (await ask()).candidates : [];
  const pair = first?.companion ? await ask([first.token, first.companion]) : undefined;
  const tokens = pair?.candidates[1] ? tokensOf(await confirmList(selection, pair)) : selection.tokens;
  if (tokens?.length !== 0) await editCrawlers(server, document, { ...selection, tokens });
}

/** Lets the user choose between the page and its folder, and who it is for. */
export async function flipUrl(server: Server, document: TextDocument, flips: readonly Flip[]): Promise<void> {
  // A label takes `$(icon)`.
  const items = flips.map(({ title, rules, selection }) => ({
    label: title.replaceAll('$(', '\\$('),
    description: rules.replaceAll('$(', '\\$('),
    selection,
  }));
  const picked = await window.showQuickPick(items, { placeHolder: 'Which rule do you want?' });
  if (picked) await editCrawlers(server, document, picked.selection);
}

export async function editCrawlers(server: Server, document: TextDocument, selection: Selection): Promise<void> {
  const { action, tokens, paths } = selection;
  // Everyone is no crawler to choose, and with known paths only the edit itself can tell what would change.
  if (
    tokens &&
    !selection.purposes &&
    !selection.operator &&
    (paths || (isForPaths(selection) && tokens.includes(EVERYONE)))
  )
    return void (await editChosen(server, document, selection, tokens));

  const offer = await server.ask('robotsTxt/candidates', { uri: document.uri.toString(), ...selection });
  const { candidates, skipped } = offer;
  const chooseAndEdit = async (): Promise<void> => {
    const chosen = (selection.purposes ?? selection.operator) ? await confirmList(selection, offer) : candidates;
    if (chosen.length === 0) return;
    const delay = action === 'slow' ? await askDelay(chosen) : undefined;
    if (action === 'slow' && delay === undefined) return;
    const isEdited = await editChosen(server, document, selection, tokensOf(chosen), delay);
    if (isEdited && isOptOut(selection)) reportFailure(announceOptOut(server, document, candidates, chosen));
  };

  if (isOptOut(selection) && !candidates.some(({ included }) => included))
    return reportFailure(sayOptedOut(server, document, offer, chooseAndEdit));
  const reasons = skipped.slice(0, 3).join(' ');
  if (candidates.length === 0) return void window.showInformationMessage(unlinked(`Nothing to change. ${reasons}`));
  if (tokens && reasons) void window.showInformationMessage(unlinked(`Left out: ${reasons}`));
  await chooseAndEdit();
}

const isForPaths = ({ action, partly }: Selection): boolean => action === 'allow' || partly === true;

/** Asks for the paths where they are needed and not known. Tells whether the file was edited. */
async function editChosen(
  server: Server,
  document: TextDocument,
  selection: Selection,
  tokens: readonly string[],
  delay?: number,
): Promise<boolean> {
  const { action } = selection;
  let { paths } = selection;
  if (!paths && isForPaths(selection)) {
    const title = `${VERBS[action]} paths for ${namesOf(tokens)}`;
    paths = await askPaths(server, document, action, title);
    if (!paths) return false;
  }
  return applyEdit(server, document, { action, tokens, delay, paths, wildcardOnly: selection.wildcardOnly });
}

async function confirmList({ action }: Selection, { candidates, note }: Candidates): Promise<readonly Candidate[]> {
  const items = candidates.map((candidate) => ({
    label: candidate.token,
    description: [
      operatorOf(candidate),
      !candidate.included && (candidate.isExempt ? 'exempt' : 'optional'),
      candidate.searchEngines.length > 0 && '$(warning) main search engine',
    ]
      .filter(Boolean)
      .join(' · '),
    detail: candidate.cost,
    picked: candidate.included && (action === 'unblock' || candidate.searchEngines.length === 0),
    candidate,
  }));
  // A member that is left unticked comes first, where it cannot be overlooked. The extras would hide the set.
  const rank = ({ candidate, picked }: (typeof items)[number]): number =>
    candidate.included || candidate.isExempt ? Number(picked) : 2;
  items.sort((a, b) => rank(a) - rank(b));
  const picked = await window.showQuickPick(items, {
    // A placeholder would cut the note short.
    title: `${VERBS[action]} the ticked crawlers${note ? `. ${note}` : ''}`,
    placeHolder: 'Check the list, then press Enter',
    canPickMany: true,
    ignoreFocusOut: true,
  });
  // The order of ticking must not decide the order of the groups.
  return candidates.filter((candidate) => picked?.some((item) => item.candidate === candidate));
}
