import type { CompareResult, PageChange } from '../../../../server/src/protocol';
import type { BaselineKind } from '../messages';
import { badge, button, element, formatCount, lineLink } from './dom';
import { fold, table } from './table';
import type { View } from './view';

const MOST_CHANGES = 500;

const CHOICES: readonly (readonly [BaselineKind, string])[] = [
  ['saved', 'Saved file'],
  ['commit', 'Last commit'],
  ['file', 'Another file…'],
  ['live', 'Live site…'],
];

const buttons = CHOICES.map(([kind, label]) => button(label, kind, { type: 'act', tab: 'changes', action: { kind } }));
const choices = element('div', 'controls choices', element('span', '', 'Compare with'), ...buttons);
Object.assign(choices, { role: 'group', ariaLabel: 'Compare with' });

type Change = CompareResult['rows'][number];

const changeTable = (rows: readonly Change[]): HTMLElement =>
  table({
    label: 'Changes',
    rows,
    keyOf: ({ what, who }) => `${what} for ${who}`,
    columns: [
      {
        title: 'Change',
        kind: 'main',
        cell: ({ kind, what, branch }) =>
          Object.assign(badge(kind, branch ? `${what}, ${branch}` : what), { className: `badge wraps ${kind}` }),
      },
      { title: 'For', kind: 'main', cell: ({ who }) => who },
      { title: 'Line', cell: ({ line, what }) => lineLink(line ?? null, what) },
    ],
    details: ({ agents = [] }) => (agents.length > 3 ? () => [agents.join(', ')] : undefined),
  });

const pagesOf = ({ kind, summary, count, urls, agents }: PageChange): HTMLElement =>
  fold(
    `pages ${kind} ${agents[0]}`,
    [Object.assign(badge(kind, summary), { className: `badge wraps ${kind}` })],
    () => [
      element('pre', '', urls.join('\n')),
      count > urls.length &&
        button(`Show all ${formatCount(count)}`, 'all pages', {
          type: 'act',
          tab: 'changes',
          action: { kind: 'allPages' },
        }),
    ],
  );

export const changesView: View<'changes'> = {
  label: 'Changes',
  controls: [choices],
  showForm({ kind }) {
    for (const each of buttons) each.ariaPressed = String(each.dataset.key === kind);
  },
  draw: ({ baseline, comparison: { rows, summary, caveat, site, saving } }) => ({
    summary: `Compared with ${baseline}. ${summary}`,
    caveat,
    content: [
      ...(saving ? [element('p', 'saving', saving)] : []),
      changeTable(rows.slice(0, MOST_CHANGES)),
      ...(site && rows.length > 0
        ? [...site.pages.map(pagesOf), element('p', 'muted', `${site.conclusion} ${site.summary}`)]
        : []),
      ...(rows.length > MOST_CHANGES ? [element('p', 'muted', `The first ${MOST_CHANGES} are shown.`)] : []),
    ],
  }),
};
