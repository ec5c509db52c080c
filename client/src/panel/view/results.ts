import type { CompareResult, UrlReport, UrlRow } from '../../../../server/src/protocol';
import { badge, button, element, lineLink } from './dom';

function urlRow({ url, verdict, agents, group, reason, line, notes }: UrlRow, position: number): HTMLElement {
  return element(
    'li',
    '',
    badge(verdict, verdict === 'invalid' ? 'no URL' : verdict),
    element(
      'div',
      'what',
      element('code', 'url', url),
      element(
        'div',
        '',
        lineLink(line, String(position)),
        line !== null && ' ',
        line === null ? reason : element('code', '', reason),
      ),
      agents.length > 0 && element('div', 'muted', `${agents.join(', ')}: ${group}`),
      ...notes.map((note) => element('div', 'note', `⚠ ${note}`)),
    ),
  );
}

export function drawUrls({ rows, remaining }: UrlReport): Node[] {
  const more =
    remaining > 0 ? [button(`Show more (${remaining.toLocaleString('en')} left)`, 'more', { type: 'more' })] : [];
  return [element('ul', 'rows', ...rows.map(urlRow)), ...more];
}

const MOST_CHANGES = 500;

export function drawChanges({ rows }: CompareResult): Node[] {
  const items = rows
    .slice(0, MOST_CHANGES)
    .map(({ kind, who, what, url }) =>
      element(
        'li',
        '',
        badge(kind),
        element(
          'div',
          'what',
          element('strong', '', who),
          element('div', '', what, url !== undefined && '. Example: ', url !== undefined && element('code', '', url)),
        ),
      ),
    );
  const rest =
    rows.length > MOST_CHANGES
      ? [element('p', 'muted', `The first ${MOST_CHANGES} are shown; "robotstxt diff" lists them all.`)]
      : [];
  return [element('ul', 'rows', ...items), ...rest];
}
