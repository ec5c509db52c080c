import { window, type QuickPick, type QuickPickItem, type TextDocument } from 'vscode';
import type { Action, CrawlerRow, Selection } from '../../../server/src/protocol';
import { EVERYONE, operatorOf } from '../names';
import type { Server } from '../server';
import { standingOf } from '../standing';
import { VERBS } from '../verbs';

export interface CrawlerItem extends QuickPickItem {
  readonly isDocumented?: boolean;
}

export const crawlerItem = (crawler: CrawlerRow, purpose: string): CrawlerItem => ({
  label: crawler.token,
  description: [operatorOf(crawler), purpose, standingOf(crawler), crawler.ignoresRobots && 'ignores robots.txt']
    .filter(Boolean)
    .join(' · '),
  detail: crawler.about || undefined,
  isDocumented: crawler.operator !== '',
});

const ALL: CrawlerItem = { label: 'Everyone', description: '* and each named group that needs it', isDocumented: true };
const OTHER: QuickPickItem = { label: '$(edit) Another token…', alwaysShow: true };

const isSameName = (name: string, typed: string): boolean => name.toLowerCase() === typed.trim().toLowerCase();

/** The item that typed text stands for. A whole name never stands for a longer one. */
function itemFor(typed: string, items: readonly CrawlerItem[], unlisted: readonly string[]): QuickPickItem | undefined {
  const query = typed.trim().toLowerCase();
  if (!query) return undefined;
  const exact = items.find(({ label }) => isSameName(label, query));
  if (exact || unlisted.some((token) => isSameName(token, query))) return exact ?? OTHER;
  // Retired names are in no list, so msnbot must not find the file's msnbot-media.
  const open = items.filter(
    ({ label, isDocumented }) =>
      isDocumented ||
      !label
        .toLowerCase()
        .split(query)[1]
        ?.match(/^[^a-z]/),
  );
  return (
    open.find(({ label }) => label.toLowerCase().startsWith(query)) ??
    open.find(({ label }) => label.toLowerCase().includes(query)) ??
    open.find(({ description }) => description?.toLowerCase().includes(query)) ??
    OTHER
  );
}

/** Highlights the item for what is typed. The returned function tells what is highlighted, also by the arrow keys. */
function followTyping<Item extends QuickPickItem>(
  picker: QuickPick<Item>,
  find: (typed: string) => Item | undefined,
): () => Item | undefined {
  let highlighted: Item | undefined;
  // The window lags behind quick typing, and reports earlier highlights until it has caught up.
  const outdated = new Set<Item>();
  picker.onDidChangeValue((typed) => {
    const item = find(typed);
    if (highlighted && highlighted !== item) outdated.add(highlighted);
    if (!item) outdated.clear();
    highlighted = item;
    picker.activeItems = item ? [item] : [];
  });
  picker.onDidChangeActive(([item]) => {
    if (item === highlighted) outdated.clear();
    else if (item && !outdated.has(item)) highlighted = item;
  });
  return () => highlighted;
}

/** Shows the picker, and tells whether it was accepted. */
const isAccepted = <Item extends QuickPickItem>(picker: QuickPick<Item>): Promise<boolean> =>
  new Promise((resolve) => {
    picker.onDidAccept(() => resolve(true));
    picker.onDidHide(() => resolve(false));
    picker.show();
  });

/**
 * A searchable list in which Enter takes the ticked crawlers, and the highlighted one if nothing is ticked or it was
 * typed after the last tick. `unlisted` are the tokens that the list leaves out, which can still be typed in full.
 */
export async function pickTokens(
  title: string,
  items: readonly CrawlerItem[],
  unlisted: readonly string[] = [],
): Promise<string[] | undefined> {
  const picker = window.createQuickPick();
  Object.assign(picker, {
    title,
    placeholder: 'Search by token, operator or purpose',
    items: [...items, OTHER],
    canSelectMany: true,
    matchOnDescription: true,
  });
  // With several to tick, VS Code highlights nothing by itself.
  const highlighted = followTyping(picker, (typed) => itemFor(typed, items, unlisted));
  if (items.includes(ALL)) picker.activeItems = [ALL];
  let tickCount = 0;
  let hasTypedSinceTick = false;
  picker.onDidChangeValue((typed) => (hasTypedSinceTick = typed.trim() !== ''));
  picker.onDidChangeSelection(({ length }) => {
    if (length !== tickCount) hasTypedSinceTick = false;
    tickCount = length;
  });
  const accepted = await isAccepted(picker);
  const { value, selectedItems } = picker;
  const picked = new Set(selectedItems);
  const last = highlighted();
  if (last && (picked.size === 0 || hasTypedSinceTick)) picked.add(last);
  picker.dispose();
  if (!accepted) return undefined;

  if (picked.has(ALL)) return [EVERYONE];
  const tokens = [...picked].filter((item) => item !== OTHER).map((item) => item.label);
  if (picked.has(OTHER)) {
    const typed =
      unlisted.find((token) => isSameName(token, value)) ??
      (value.includes(',') ? value : undefined) ??
      (await window.showInputBox({ title, value, prompt: 'The token, as its operator spells it' }));
    if (!typed) return undefined;
    tokens.push(...typed.split(',').filter((token) => token.trim() !== ''));
  }
  return tokens.length > 0 ? tokens : undefined;
}

export async function pickCrawlers(
  server: Server,
  document: TextDocument,
  action: Action,
  partly = false,
): Promise<string[] | undefined> {
  const { sections } = await server.overview(document);
  const items = sections.flatMap(({ title, purposes, crawlers }) =>
    crawlers
      .filter((crawler) => crawler.actions.includes(action))
      .map((crawler) => crawlerItem(crawler, purposes.length > 0 ? title : 'named in this file')),
  );
  const unlisted = sections
    .flatMap(({ crawlers }) => crawlers)
    .filter((crawler) => !crawler.actions.includes(action))
    .map((crawler) => crawler.token);
  if (action === 'allow') return pickTokens('Allow a path for', [ALL, ...items], unlisted);
  return pickTokens(`${VERBS[action]} crawlers${partly ? ' from folders' : ''}`, items, unlisted);
}

interface SetItem extends QuickPickItem {
  readonly crawlers: readonly CrawlerRow[];
  readonly set: Omit<Selection, 'action'>;
}

export async function pickSet(
  server: Server,
  document: TextDocument,
  kind: 'purpose' | 'operator',
): Promise<Omit<Selection, 'action'> | undefined> {
  const sections = (await server.overview(document)).sections.filter((section) => section.purposes.length > 0);
  const all = sections.flatMap((section) => section.crawlers);
  const item = (label: string, crawlers: readonly CrawlerRow[], set: Omit<Selection, 'action'>): SetItem => ({
    label,
    detail: crawlers.map((crawler) => crawler.token).join(', '),
    crawlers,
    set,
  });
  const items =
    kind === 'purpose'
      ? sections.map(({ title, crawlers, purposes }) => item(title, crawlers, { purposes }))
      : [...new Set(all.map((crawler) => crawler.operator))].sort().map((operator) =>
          item(
            operator,
            all.filter((crawler) => crawler.operator === operator),
            { operator },
          ),
        );
  const picker = window.createQuickPick<SetItem>();
  Object.assign(picker, { title: `Block by ${kind}`, items, matchOnDetail: true });
  // VS Code would highlight the set of Applebot-Extended for Applebot.
  picker.onDidChangeValue((typed) => {
    const exact =
      items.find(({ label }) => isSameName(label, typed)) ??
      items.find(({ crawlers }) => crawlers.some(({ token }) => isSameName(token, typed)));
    if (exact) picker.activeItems = [exact];
  });
  const picked = (await isAccepted(picker)) ? picker.selectedItems[0] : undefined;
  picker.dispose();
  return picked?.set;
}
