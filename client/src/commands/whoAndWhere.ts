// Block, Unblock and Slow from the palette: first who, and then where.

import { window, type TextDocument } from 'vscode';
import type { Action, CrawlerRow, Selection } from '../../../server/src/protocol';
import { EVERYONE, namesOf } from '../names';
import type { Server } from '../server';
import { VERBS } from '../verbs';
import { editCrawlers } from './editCrawlers';
import { ALL, crawlerItem, nameReader, pickTokens, type CrawlerItem } from './pickers';

interface SetItem extends CrawlerItem {
  readonly set: Pick<Selection, 'purposes' | 'operator'>;
}

const setItem = (name: string, crawlers: readonly CrawlerRow[], set: SetItem['set']): SetItem => ({
  label: `All of ${name}`,
  description: crawlers.map(({ token }) => token).join(', '),
  isDocumented: true,
  set,
});

export async function pickWho(
  server: Server,
  document: TextDocument,
  action: Action,
): Promise<Omit<Selection, 'action'> | undefined> {
  const { sections } = await server.overview(document);
  const applies = ({ actions }: CrawlerRow): boolean =>
    actions.includes(action) || (action === 'unblock' && actions.includes('allow'));
  const documented = sections.filter(({ purposes }) => purposes.length > 0);
  const all = documented.flatMap(({ crawlers }) => crawlers);
  const companies = [...new Set(all.map(({ operator }) => operator))].sort().flatMap((operator) => {
    const crawlers = all.filter((crawler) => crawler.operator === operator);
    return crawlers.length > 1 && action === 'block' ? setItem(operator, crawlers, { operator }) : [];
  });
  const purposes = documented.map(({ title, crawlers, purposes: set }) => setItem(title, crawlers, { purposes: set }));
  const crawlers = sections.flatMap((section) =>
    section.crawlers
      .filter(applies)
      .map((crawler) => crawlerItem(crawler, section.purposes.length > 0 ? section.title : 'named in this file')),
  );
  const items = [...(action === 'slow' ? [] : [ALL]), ...purposes, ...crawlers, ...companies];
  const labels = await pickTokens(`${VERBS[action]} crawlers`, items, nameReader(server, document, action));
  if (!labels) return undefined;
  const sets = [...purposes, ...companies].filter(({ label }) => labels.includes(label));
  const tokens = labels.filter((label) => !sets.some((set) => set.label === label));
  const [operator, ...others] = sets.flatMap(({ set }) => set.operator ?? []);
  tokens.push(...all.filter((crawler) => others.includes(crawler.operator)).map(({ token }) => token));
  const chosen = sets.flatMap(({ set }) => set.purposes ?? []);
  return { tokens: tokens.length > 0 ? tokens : undefined, purposes: chosen.length > 0 ? chosen : undefined, operator };
}

export async function pickAndEdit(server: Server, document: TextDocument, action: Action): Promise<void> {
  const who = await pickWho(server, document, action);
  if (!who) return;
  const whole = {
    label: 'The whole site',
    description: action === 'block' ? 'Disallow: /' : 'Other rules still apply',
  };
  const some = { label: 'Some paths…', description: action === 'block' ? 'Such as /admin/' : 'Such as /blog/' };
  const title = `${VERBS[action]} ${who.tokens ? namesOf(who.tokens) : 'them'} where?`;
  const where =
    action === 'slow'
      ? whole
      : who.tokens?.includes(EVERYONE)
        ? some
        : await window.showQuickPick([whole, some], { title });
  if (!where) return;
  const partly = where === some;
  await editCrawlers(server, document, { ...who, partly, action: partly && action === 'unblock' ? 'allow' : action });
}
