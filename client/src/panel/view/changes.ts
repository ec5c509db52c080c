import type { CompareResult } from '../../../../server/src/protocol';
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

export const changesView: View<'changes'> = {
  label: 'Changes',
  controls: [choices],
  showForm({ kind }) {
    for (const each of buttons) each.ariaPressed = String(each.dataset.key === kind);
  },
  draw: ({ baseline, comparison: { rows, summary, caveat } }) => ({
    summary: `Against ${baseline}. ${summary}`,
    caveat,
    content: [
      element('ul', 'rows', ...rows.slice(0, MOST_CHANGES).map(changeRow)),
      ...(rows.length > MOST_CHANGES
        ? [element('p', 'muted', `The first ${MOST_CHANGES} are shown; "robotstxt diff" lists them all.`)]
        : []),
    ],
  }),
};
