import {
  ACTIONS,
  type Action,
  type Answer,
  type CrawlerRow,
  type Overview,
  type OverviewSection,
  type Selection,
} from '../../../../server/src/protocol';
import { operatorOf } from '../../names';
import { VERBS } from '../../verbs';
import { badge, button, byId, element, lineLink, rowButton, type Child } from './dom';
import { redraw } from './focus';
import { fold, table } from './table';
import type { View } from './view';

type Standing = CrawlerRow['standing'];

/** A whole opt-out is a success, though it is made of blocks. */
const signOf = (topic: string, standing: Standing): Standing =>
  topic === 'AI training' && standing === 'blocked' ? 'allowed' : standing;

/** Allow needs paths, and the rows have no room for a fourth button. */
const OFFERED = ACTIONS.filter((action) => action !== 'allow');

const actionButton = (action: Action, name: string, selection: Omit<Selection, 'action'>, suffix = ''): HTMLElement =>
  rowButton(VERBS[action] + suffix, `${VERBS[action]} ${name}`, `${action} ${name}`, {
    type: 'edit',
    selection: { action, ...selection },
  });

function answerTable(answers: readonly Answer[]): HTMLElement {
  const made = table({
    label: 'Summary',
    rows: answers,
    keyOf: ({ topic }) => topic,
    columns: [
      { title: 'Who', cell: ({ topic }) => element('strong', '', topic) },
      {
        title: 'Result',
        kind: 'main',
        cell: ({ standing, text, lines, topic }) => [
          Object.assign(badge(signOf(topic, standing), text), {
            className: `badge wraps ${signOf(topic, standing).replace(' ', '-')} ${/Google|Bing/.test(topic) ? 'grave' : ''}`,
          }),
          ...lines.slice(0, 1).flatMap((line) => [' ', lineLink(line, topic)]),
        ],
      },
      {
        title: 'Actions',
        kind: 'actions',
        cell: ({ offersOptOut }) =>
          offersOptOut &&
          button('Opt out…', 'opt out', { type: 'edit', selection: { action: 'block', purposes: ['ai-training'] } }),
      },
    ],
  });
  made.className = 'answers';
  return made;
}

function result({ standing, delay, detail, isMainSearch, line, token }: CrawlerRow): Child[] {
  const made = Object.assign(badge(standing), { title: `${standing} ${detail}` });
  made.classList.toggle('grave', isMainSearch);
  return [made, delay !== null && ` waits ${delay} s`, ' ', lineLink(line, token)];
}

const crawlerTable = (label: string, rows: readonly CrawlerRow[]): HTMLElement =>
  table({
    label,
    rows,
    keyOf: ({ token }) => token,
    columns: [
      {
        title: 'Crawler',
        kind: 'main',
        cell: ({ token, about, ignoresRobots }) => [
          Object.assign(element('strong', '', token), { title: about }),
          ignoresRobots && element('span', 'muted', ' ignores robots.txt'),
        ],
      },
      { title: 'Company', kind: 'extra', cell: (row) => element('span', 'muted', operatorOf(row)) },
      { title: 'Result', cell: result },
      {
        title: 'Actions',
        kind: 'actions',
        cell: ({ token, actions }) =>
          OFFERED.filter((action) => actions.includes(action)).map((action) =>
            actionButton(action, token, { tokens: [token] }),
          ),
      },
    ],
  });

/** It names those that are blocked where they are few, since a bare count could be mistaken for Google. */
function blockedIn(all: readonly CrawlerRow[]): string {
  const crawlers = all.filter(({ token }) => !token.startsWith('__'));
  const blocked = crawlers
    .filter(({ standing }) => standing === 'blocked' || standing === 'mostly blocked')
    .map(({ token }) => token);
  const which =
    blocked.length === crawlers.length
      ? 'all'
      : blocked.length > 2
        ? String(blocked.length)
        : blocked.join(' and ') || 'none';
  return `${crawlers.length} ${crawlers.length === 1 ? 'crawler' : 'crawlers'}, ${which} blocked`;
}

const sectionOf = ({ title, purposes, crawlers }: OverviewSection): HTMLElement =>
  fold(title, [element('span', 'title', title), element('span', 'muted', blockedIn(crawlers))], () => {
    const actions = OFFERED.filter(
      (action) => purposes.length > 0 && crawlers.some((crawler) => crawler.actions.includes(action)),
    );
    return [
      element('div', 'controls', ...actions.map((action) => actionButton(action, title, { purposes }, ' all…'))),
      crawlerTable(
        title,
        crawlers.toSorted((a, b) => Number(b.isNamed) - Number(a.isNamed)),
      ),
    ];
  });

const filter = Object.assign(element('input', ''), {
  id: 'filter',
  type: 'search',
  placeholder: 'Filter crawlers',
  ariaLabel: 'Filter crawlers',
});
let shown: Overview | undefined;

function crawlersOf({ sections }: Overview): HTMLElement[] {
  const query = filter.value.trim().toLowerCase();
  if (!query) return sections.map(sectionOf);
  const rows = sections.flatMap(({ title, crawlers }) =>
    crawlers.filter(({ token, operator, standing }) =>
      `${token} ${operator} ${title} ${standing}`.toLowerCase().includes(query),
    ),
  );
  return [rows.length > 0 ? crawlerTable('Matching crawlers', rows) : element('p', 'muted', 'No crawler matches.')];
}

filter.addEventListener('input', () => shown && redraw(byId('crawlers'), crawlersOf(shown), filter));
filter.dataset.key = 'filter';

export const overviewView: View<'overview'> = {
  label: 'Overview',
  controls: [],
  draw(overview) {
    const { answers, exceptions, preferences, caveat, headline } = (shown = overview);
    return {
      summary: headline,
      isSummaryShown: false,
      caveat,
      content: [
        answerTable(answers),
        element('ul', 'exceptions', ...[...exceptions, ...preferences].map((sentence) => element('li', '', sentence))),
        element('div', 'controls', filter),
        Object.assign(element('div', '', ...crawlersOf(overview)), { id: 'crawlers' }),
      ],
    };
  },
};
