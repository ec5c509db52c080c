import { window, type QuickPick, type QuickPickItem, type TextDocument } from 'vscode';
import type { Action, CrawlerRow, Result } from '../../../server/src/protocol';
import { EVERYONE, operatorOf } from '../names';
import type { Server } from '../server';

export interface CrawlerItem extends QuickPickItem {
  readonly isDocumented?: boolean;
  readonly companion?: string;
}

export const crawlerItem = (crawler: CrawlerRow, purpose: string): CrawlerItem => ({
  label: crawler.token,
  description: [operatorOf(crawler), purpose, crawler.standing, crawler.ignoresRobots && 'ignores robots.txt']
    .filter(Boolean)
    .join(' · '),
  detail: crawler.about || undefined,
  isDocumented: crawler.operator !== '',
  companion: crawler.companion,
});

export const ALL: CrawlerItem = { label: 'Everyone', description: 'Every crawler, on some paths', isDocumented: true };
const OTHER: QuickPickItem = { label: '$(edit) Another token…', alwaysShow: true };

const isSameName = (name: string, typed: string): boolean => name.toLowerCase() === typed.trim().toLowerCase();

/** The item for the beginning or a part of a name. A whole name never stands for a longer one. */
function itemFor(typed: string, items: readonly CrawlerItem[]): CrawlerItem | undefined {
  const query = typed.trim().toLowerCase();
  if (!query) return undefined;
  const open = items.filter(
    ({ label, isDocumented }) =>
      isDocumented ||
      !label
        .toLowerCase()
        .split(query)[1]
        ?.match(/^[^a-z]/),
  );
  return (
    items.find(({ label }) => isSameName(label, query)) ??
    items.find(({ label }) => isSameName(label, `All of ${query}`)) ??
    open.find(({ label }) => label.toLowerCase().startsWith(query)) ??
    open.find(({ label }) => label.toLowerCase().includes(query)) ??
    open.find(({ label, description }) => !label.startsWith('All of') && description?.toLowerCase().includes(query))
  );
}

/** Highlights items, and tells which one the user has moved to since, with the arrow keys. */
function trackHighlight<Item extends QuickPickItem>(
  picker: QuickPick<Item>,
): { set(item: Item | undefined): void; moved(): Item | undefined } {
  let ours: Item | undefined;
  let moved: Item | undefined;
  // The window lags behind quick typing, and reports earlier highlights until it has caught up.
  const outdated = new Set<Item>();
  picker.onDidChangeActive(([item]) => {
    if (item === ours) {
      outdated.clear();
      moved = undefined;
    } else if (item && !outdated.has(item)) moved = item;
  });
  return {
    set(item) {
      if (ours && ours !== item) outdated.add(ours);
      [ours, moved] = [item, undefined];
      picker.activeItems = item ? [item] : [];
    },
    moved: () => moved,
  };
}

/** Shows the picker, and tells whether it was accepted. */
const isAccepted = <Item extends QuickPickItem>(picker: QuickPick<Item>): Promise<boolean> =>
  new Promise((resolve) => {
    picker.onDidAccept(() => resolve(true));
    picker.onDidHide(() => resolve(false));
    picker.show();
  });

type Names = Result<'robotsTxt/names'>;

/** A company's name may stand for several crawlers, so the user sees them first. */
async function confirmed(title: string, names: Names, items: readonly CrawlerItem[]): Promise<string[] | undefined> {
  const tokens = [...new Set(names.flatMap(({ name, tokens }) => (tokens.length > 0 ? tokens : name)))];
  if (names.every((each) => each.tokens.length <= 1)) return tokens;
  const choices = tokens.map((label) => ({ ...items.find((item) => item.label === label), label, picked: true }));
  const picked = await window.showQuickPick(choices, {
    title,
    placeHolder: 'Check the list, then press Enter',
    canPickMany: true,
  });
  return picked?.map(({ label }) => label);
}

/**
 * A searchable list in which Enter takes the ticked crawlers, and those that were typed after the last tick.
 * The server reads what is typed, so it may be a list, a company, or a crawler that the list leaves out.
 */
export async function pickTokens(
  title: string,
  items: readonly CrawlerItem[],
  read: (text: string) => Promise<Names>,
): Promise<string[] | undefined> {
  const picker = window.createQuickPick<CrawlerItem>();
  Object.assign(picker, {
    title,
    placeholder: 'Type a crawler, a company or a purpose',
    items: [...items, OTHER],
    canSelectMany: true,
    matchOnDescription: true,
  });
  const companionOf = (token: string): CrawlerItem | undefined =>
    items.find(({ companion }) => companion !== undefined && isSameName(companion, token));
  /** A name that we don't know may be the beginning of one. */
  const meaningOf = async (text: string): Promise<Names> =>
    (items.some(({ label }) => isSameName(label, text)) ? [{ name: text, tokens: [] }] : await read(text)).map(
      ({ name, tokens }, _, { length }) => {
        const item =
          tokens.length === 0
            ? itemFor(
                name,
                length > 1 ? items.filter(({ label }) => label.toLowerCase().startsWith(name.toLowerCase())) : items,
              )
            : undefined;
        return { name, tokens: item ? [item.label] : tokens };
      },
    );

  // With several to tick, VS Code highlights nothing by itself.
  const highlight = trackHighlight(picker);

  let isOpen = true;
  let ticked: readonly CrawlerItem[] = [];
  let hasTypedSinceTick = false;
  picker.onDidChangeValue(async (text) => {
    hasTypedSinceTick = text.trim() !== '';
    highlight.set(undefined);
    const tokens = (await meaningOf(text).catch(() => [])).flatMap((each) => each.tokens);
    if (!isOpen || picker.value !== text) return;
    picker.title = tokens.length > 0 ? `${title}: ${tokens.join(', ')}` : title;
    const item = tokens.length === 1 ? items.find(({ label }) => isSameName(label, tokens[0]!)) : undefined;
    if (!highlight.moved()) highlight.set(item ?? (hasTypedSinceTick && tokens.length === 0 ? OTHER : undefined));
  });
  picker.onDidChangeSelection((selection) => {
    if (selection.length !== ticked.length) hasTypedSinceTick = false;
    const companions = selection.flatMap((item) => (ticked.includes(item) ? [] : (companionOf(item.label) ?? [])));
    ticked = [...new Set([...selection, ...companions])];
    if (ticked.length > selection.length) picker.selectedItems = ticked;
  });
  const accepted = await isAccepted(picker);
  const { value } = picker;
  const moved = highlight.moved();
  isOpen = false;
  picker.dispose();
  if (!accepted) return undefined;

  const takesTyped = ticked.length === 0 || hasTypedSinceTick;
  let names: Names = takesTyped && !moved ? await meaningOf(value) : [];
  if (takesTyped && moved && moved !== OTHER) names = [{ name: moved.label, tokens: [moved.label] }];
  const isUnknown = names.length === 1 && names[0]!.tokens.length === 0;
  if (isUnknown || ticked.includes(OTHER) || (takesTyped && moved === OTHER)) {
    const typed = await window.showInputBox({ title, value, prompt: 'The token, as its operator spells it' });
    if (!typed) return undefined;
    names = await read(typed);
  }
  const typed = await confirmed(title, names, items);
  if (!typed) return undefined;
  const companions = typed.flatMap((token) => companionOf(token)?.label ?? []);
  const tokens = [
    ...new Set([...ticked.filter((item) => item !== OTHER).map(({ label }) => label), ...typed, ...companions]),
  ];
  if (tokens.includes(ALL.label)) return [EVERYONE];
  return tokens.length > 0 ? tokens : undefined;
}

export const nameReader =
  (server: Server, document: TextDocument, action?: Action) =>
  (text: string): Promise<Names> =>
    server.ask('robotsTxt/names', { uri: document.uri.toString(), text, action });
