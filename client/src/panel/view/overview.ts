import {
  ACTIONS,
  type Action,
  type CrawlerRow,
  type OverviewSection,
  type Selection,
} from '../../../../server/src/protocol';
import { operatorOf } from '../../names';
import { standingOf, STANDINGS } from '../../standing';
import { VERBS } from '../../verbs';
import { badge, button, element, lineLink } from './dom';
import type { View } from './view';

/** Allow needs paths, and the rows have no room for a fourth button. */
const OFFERED = ACTIONS.filter((action) => action !== 'allow');

const opened = new Set<string>();

function actionButton(
  action: Action,
  name: string,
  selection: Omit<Selection, 'action'>,
  suffix = '',
): HTMLButtonElement {
  const made = button(VERBS[action] + suffix, `${action} ${name}`, {
    type: 'edit',
    selection: { action, ...selection },
  });
  made.ariaLabel = `${VERBS[action]} ${name}`;
  return made;
}

function crawlerRow(crawler: CrawlerRow): HTMLElement {
  const { token, about, detail, delay, line, ignoresRobots, actions } = crawler;
  const name = element('strong', '', token);
  name.title = about;
  const state = badge(standingOf(crawler));
  state.title = `${standingOf(crawler)} ${detail}`;
  const facts = [operatorOf(crawler), delay !== null && `waits ${delay} s`].filter(Boolean).join(' · ');
  const row = element(
    'li',
    'crawler',
    state,
    element(
      'span',
      'what',
      name,
      ' ',
      element('span', 'muted', facts),
      ' ',
      lineLink(line, token),
      ignoresRobots && element('span', 'note', '⚠ ignores robots.txt'),
    ),
    element(
      'span',
      'controls',
      ...OFFERED.filter((action) => actions.includes(action)).map((action) =>
        actionButton(action, token, { tokens: [token] }),
      ),
    ),
  );
  row.dataset.key = `row ${token}`;
  return row;
}

function sectionOf({ title, purposes, crawlers }: OverviewSection): HTMLElement {
  const counts = STANDINGS.flatMap((standing) => {
    const count = crawlers.filter((crawler) => standingOf(crawler) === standing).length;
    return count > 0 ? [badge(standing, `${count} ${standing}`)] : [];
  });
  const slowedToo = crawlers.filter(({ status, delay }) => status === 'limited' && delay !== null).length;
  const ignoring = crawlers.filter(({ status, ignoresRobots }) => status !== 'free' && ignoresRobots).length;
  const extras = [slowedToo > 0 && `${slowedToo} also slowed`, ignoring > 0 && `${ignoring} ignoring robots.txt`]
    .filter(Boolean)
    .join(', ');
  const summary = element(
    'summary',
    '',
    element('span', 'title', title),
    element('span', 'counts', ...counts, element('span', 'muted', extras)),
  );
  summary.dataset.key = title;

  const details = element('details', '', summary);
  // The rows are built only for an open section, which keeps typing light.
  const fill = (): void => {
    if (details.childElementCount > 1) return;
    const actions = OFFERED.filter(
      (action) => purposes.length > 0 && crawlers.some((crawler) => crawler.actions.includes(action)),
    );
    details.append(
      element('div', 'controls', ...actions.map((action) => actionButton(action, title, { purposes }, ' all…'))),
      element('ul', 'rows', ...crawlers.map(crawlerRow)),
    );
  };
  details.open = opened.has(title);
  if (details.open) fill();
  details.addEventListener('toggle', () => {
    if (!details.open) return void opened.delete(title);
    opened.add(title);
    fill();
  });
  return details;
}

export const overviewView: View<'overview'> = {
  label: 'Overview',
  controls: [],
  draw: ({ headline, exceptions, preferences, sections, caveat }) => ({
    summary: headline,
    caveat,
    content: [
      element('ul', 'exceptions', ...[...exceptions, ...preferences].map((sentence) => element('li', '', sentence))),
      ...sections.map(sectionOf),
    ],
  }),
};
