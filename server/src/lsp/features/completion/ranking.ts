// Enter takes the first item of an open list, so the order decides what becomes of the text that was typed.

import { CompletionItemKind, type CompletionItem, type Range } from 'vscode-languageserver';
import { inOrder } from './cursor';

/** Those whose name holds the typed text in any letter case, and first those that begin with it. */
export function containing<T>(all: readonly T[], typed: string, nameOf: (each: T) => string): T[] {
  const query = typed.toLowerCase();
  const positionIn = (each: T): number => nameOf(each).toLowerCase().indexOf(query);
  return [...all.filter((each) => positionIn(each) === 0), ...all.filter((each) => positionIn(each) > 0)];
}

/** Editors sort by their own fuzzy score before `sortText`. One filter text for all makes that score a tie. */
export function ranked(items: readonly CompletionItem[], typed: string): CompletionItem[] {
  return items.map((item, position) => ({ ...item, filterText: typed || undefined, sortText: inOrder(position) }));
}

/**
 * Ranks the items below one that changes nothing; `range` is where `typed` stands. With such an item in focus,
 * Enter starts a new line in VS Code (`acceptSuggestionOnEnter: smart`), and does no harm in other editors.
 */
export function rankedBelowTyped(items: readonly CompletionItem[], typed: string, range: Range): CompletionItem[] {
  if (items.length === 0 || typed === '') return ranked(items, typed);
  const same = items.find(({ textEdit }) => textEdit?.newText.trimStart() === typed);
  const unchanged: CompletionItem = {
    ...(same ?? { label: typed, kind: CompletionItemKind.Text, detail: 'As typed' }),
    preselect: true,
    textEdit: { range, newText: typed },
  };
  return ranked([unchanged, ...items.filter((item) => item !== same)], typed);
}
