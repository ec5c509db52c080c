import { window, type QuickPickItem, type TextDocument } from 'vscode';
import type { Action, CrawlerRow, Selection } from '../../../server/src/protocol';
import type { Server } from '../server';
import { VERBS } from '../verbs';

export const crawlerItem = (crawler: CrawlerRow, purpose: string): QuickPickItem => ({
  label: crawler.token,
  description: [crawler.operator, purpose, crawler.status, crawler.ignoresRobots && 'ignores robots.txt']
    .filter(Boolean)
    .join(' · '),
  detail: crawler.about || undefined,
});

const OTHER: QuickPickItem = { label: '$(edit) Another token…', alwaysShow: true };

/** A searchable list in which Enter takes the ticked crawlers, or else the highlighted one. */
export async function pickTokens(title: string, items: readonly QuickPickItem[]): Promise<string[] | undefined> {
  const picker = window.createQuickPick();
  Object.assign(picker, {
    title,
    placeholder: 'Search by token, operator or purpose',
    items: [...items, OTHER],
    canSelectMany: true,
    matchOnDescription: true,
  });
  const picked = await new Promise<readonly QuickPickItem[]>((resolve) => {
    // With several to tick, VS Code highlights nothing by itself.
    picker.onDidChangeValue((typed) => {
      const query = typed.trim().toLowerCase();
      const tests = [
        (label: string) => label === query,
        (label: string) => label.startsWith(query),
        (label: string) => label.includes(query),
      ];
      const best = tests.map((test) => items.find((item) => test(item.label.toLowerCase()))).find(Boolean);
      picker.activeItems = query
        ? [best ?? items.find((item) => item.description?.toLowerCase().includes(query)) ?? OTHER]
        : [];
    });
    picker.onDidAccept(() => resolve(picker.selectedItems.length > 0 ? picker.selectedItems : picker.activeItems));
    picker.onDidHide(() => resolve([]));
    picker.show();
  });
  const value = picker.value;
  picker.dispose();

  const tokens = picked.filter((item) => item !== OTHER).map((item) => item.label);
  if (picked.includes(OTHER)) {
    const typed = await window.showInputBox({ title, value, prompt: 'The token, as its operator spells it' });
    if (!typed) return undefined;
    tokens.push(typed);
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
  return pickTokens(`${VERBS[action]} crawlers${partly ? ' from folders' : ''}`, items);
}

export async function pickSet(
  server: Server,
  document: TextDocument,
  kind: 'purpose' | 'operator',
): Promise<Omit<Selection, 'action'> | undefined> {
  const sections = (await server.overview(document)).sections.filter((section) => section.purposes.length > 0);
  const all = sections.flatMap((section) => section.crawlers);
  const item = (
    label: string,
    crawlers: readonly CrawlerRow[],
    set: Omit<Selection, 'action'>,
  ): QuickPickItem & { set: typeof set } => ({
    label,
    detail: crawlers.map((crawler) => crawler.token).join(', '),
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
  return (await window.showQuickPick(items, { title: `Block by ${kind}`, matchOnDetail: true }))?.set;
}
