import type { UrlRow } from '../../../../server/src/protocol';
import type { FromView, TabAction } from '../messages';
import { badge, button, element, lineLink, send, setText } from './dom';
import type { View } from './view';

const act = (action: TabAction<'urls'>): FromView => ({ type: 'act', tab: 'urls', action });

const label = (htmlFor: string, text: string): HTMLElement => Object.assign(element('label', '', text), { htmlFor });

const list = Object.assign(element('textarea', ''), {
  id: 'list',
  rows: 4,
  wrap: 'off',
  spellcheck: false,
  placeholder: '/products/lamp',
});
list.addEventListener('input', () => send(act({ type: 'list', list: list.value })));

const suggestions = Object.assign(element('datalist', ''), { id: 'tokens' });
const agent = Object.assign(element('input', ''), {
  id: 'agent',
  spellcheck: false,
  placeholder: 'Main search engines',
});
agent.setAttribute('list', suggestions.id);
agent.addEventListener('input', () => send(act({ type: 'agent', agent: agent.value })));

const sourceName = element('strong', '');
const dropSource = button('Use the typed list', 'drop', act({ type: 'dropSource' }));
dropSource.addEventListener('click', () => list.focus());
const sourceLine = element(
  'div',
  'controls',
  element('span', 'source', 'Testing ', sourceName),
  button('Read again', 'again', act({ type: 'readAgain' })),
  dropSource,
);
Object.assign(sourceLine, { id: 'source', hidden: true });

function rowButtons({ url, verdict, agents, flips, expectation }: UrlRow): HTMLElement | undefined {
  // Keyed by what it is about, since a flipped row moves in the list.
  const rowButton = (title: string, message: FromView): HTMLElement =>
    Object.assign(button(title, `${message.type} ${url} ${agents.join()}`, message), { ariaLabel: `${title}: ${url}` });
  if (!flips && !expectation) return undefined;
  return element(
    'div',
    'controls',
    flips && rowButton(verdict === 'blocked' ? 'Allow it…' : 'Block it…', { type: 'flip', flips }),
    expectation && rowButton('Expect this', { type: 'expect', entry: expectation }),
  );
}

function urlRow(row: UrlRow, position: number): HTMLElement {
  const { url, verdict, agents, group, reason, line, notes } = row;
  const made = element(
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
      rowButtons(row),
    ),
  );
  made.dataset.key = `row ${url}`;
  return made;
}

const offerToFetch = (hosts: readonly string[]): HTMLElement =>
  element(
    'div',
    'controls offer',
    button(`Fetch the missing sitemaps from ${hosts.join(', ')}`, 'agree', act({ type: 'agree', hosts }), 'primary'),
  );

let shownTokens = '';

export const urlsView: View<'urls'> = {
  label: 'Test URLs',
  controls: [
    label(list.id, 'URLs or paths, one on each line'),
    list,
    element(
      'div',
      'controls',
      label(agent.id, 'Crawler'),
      agent,
      suggestions,
      button('Test a sitemap or list…', 'pick', act({ type: 'pickSource' })),
    ),
    sourceLine,
  ],
  start: list,
  showForm({ source }) {
    sourceLine.hidden = source === undefined;
    setText(sourceName, source);
    list.classList.toggle('unused', source !== undefined);
  },
  draw({ report: { rows, remaining, summary, caveat, unfetchedHosts = [] }, tokens }) {
    // New options would close the list while it is open.
    if (tokens.join() !== shownTokens) suggestions.replaceChildren(...tokens.map((token) => new Option(token)));
    shownTokens = tokens.join();
    const more = `Show more (${remaining.toLocaleString('en')} left)`;
    return {
      summary: rows.length > 0 || !sourceLine.hidden ? summary : '',
      caveat,
      content: [
        ...(unfetchedHosts.length > 0 ? [offerToFetch(unfetchedHosts)] : []),
        element('ul', 'rows', ...rows.map(urlRow)),
        ...(remaining > 0 ? [button(more, 'more', act({ type: 'more' }))] : []),
      ],
    };
  },
};
