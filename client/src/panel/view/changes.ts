import type { CompareResult, PageChange } from '../../../../server/src/protocol';
import type { BaselineKind } from '../messages';
import { badge, button, element, lineLink } from './dom';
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

function changeRow({ kind, who, what, url, line }: CompareResult['rows'][number], position: number): HTMLElement {
  return element(
    'li',
    '',
    badge(kind, kind === 'record' ? 'changed' : kind),
    element(
      'div',
      'what',
      element('strong', '', who),
      ' ',
      lineLink(line ?? null, String(position)),
      element('div', '', what),
      url !== undefined && element('div', 'muted', 'Example: ', element('code', '', url)),
    ),
  );
}

function pagesRow({ kind, summary, count, urls }: PageChange): HTMLElement {
  const pages = urls.map((url) => element('div', '', element('code', '', url)));
  const rest = count > urls.length && element('div', 'muted', `and ${(count - urls.length).toLocaleString('en')} more`);
  return element('li', '', badge(kind, kind), element('div', 'what', element('strong', '', summary), ...pages, rest));
}

export const changesView: View<'changes'> = {
  label: 'Changes',
  controls: [choices],
  showForm({ kind }) {
    for (const each of buttons) each.ariaPressed = String(each.dataset.key === kind);
  },
  draw: ({ baseline, comparison: { rows, summary, caveat, site, saving } }) => ({
    summary: `Against ${baseline}. ${summary}`,
    caveat,
    content: [
      ...(saving ? [element('p', 'saving', saving)] : []),
      ...(site && rows.length > 0
        ? [
            element('p', 'muted', `${site.summary} ${site.conclusion}`),
            element('ul', 'rows', ...site.pages.map(pagesRow)),
          ]
        : []),
      element('ul', 'rows', ...rows.slice(0, MOST_CHANGES).map(changeRow)),
      ...(rows.length > MOST_CHANGES
        ? [element('p', 'muted', `The first ${MOST_CHANGES} are shown; "robotstxt diff" lists them all.`)]
        : []),
    ],
  }),
};
