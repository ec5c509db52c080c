import { CONFIG_FILE, type UrlRow } from '../../../../server/src/protocol';
import type { FromView, TabAction } from '../messages';
import { badge, button, element, lineLink, rowButton, send, setText, type Child } from './dom';
import { table } from './table';
import type { View } from './view';

const act = (action: TabAction<'urls'>): FromView => ({ type: 'act', tab: 'urls', action });

const label = (htmlFor: string, text: string): HTMLElement => Object.assign(element('label', '', text), { htmlFor });

const list = Object.assign(element('textarea', ''), {
  id: 'list',
  rows: 3,
  wrap: 'off',
  spellcheck: false,
  placeholder: '/products/lamp',
});
list.addEventListener('input', () => send(act({ type: 'list', list: list.value })));

const suggestions = Object.assign(element('datalist', ''), { id: 'tokens' });
const agent = Object.assign(element('input', ''), {
  id: 'agent',
  spellcheck: false,
  placeholder: 'Search engines',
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

function rowButtons({ url, verdict, agents, flips, expectation }: UrlRow): Child[] {
  // Keyed by what it is about, since a flipped row moves in the list.
  const make = (label: string, message: FromView): HTMLElement =>
    rowButton(label, `${label}: ${url}`, `${message.type} ${url} ${agents.join()}`, message);
  return [
    flips && make(verdict === 'blocked' ? 'Allow…' : 'Block…', { type: 'flip', flips }),
    expectation &&
      Object.assign(make('Always check', { type: 'expect', entry: expectation }), {
        title: `Save this in ${CONFIG_FILE}, to get an error if it ever changes`,
      }),
  ];
}

const namesIn = (agents: readonly string[]): string =>
  agents.length > 2 ? `${agents[0]} and ${agents.length - 1} more` : agents.join(' and ');

/** What many rows have in common is said once, above them. */
function urlTable(rows: readonly UrlRow[]): Child[] {
  const tested = rows.filter(({ agents }) => agents.length > 0);
  const isSplit = new Set(tested.map(({ agents }) => agents.join())).size > 1;
  const notes = rows.flatMap((row) => row.notes);
  const repeated = [...new Set(notes)].filter((note) => notes.indexOf(note) !== notes.lastIndexOf(note));
  const mark = (note: string): string => `⚠${repeated.length > 1 ? repeated.indexOf(note) + 1 : ''}`;
  const everyone = [...new Set(tested.flatMap(({ agents }) => agents))];
  return [
    everyone.length > 0 && element('p', 'muted', `Tested for ${everyone.join(', ')}.`),
    ...repeated.map((note) => element('p', 'note', `${mark(note)} ${note}`)),
    table({
      label: 'Tested URLs',
      rows,
      keyOf: ({ url }) => url,
      columns: [
        { title: 'URL', kind: 'main', cell: ({ url }) => element('code', '', url) },
        {
          title: 'Result',
          cell: ({ verdict, agents }) => [
            badge(verdict, verdict === 'invalid' ? 'not a URL' : verdict),
            isSplit &&
              agents.length > 0 &&
              agents.length < everyone.length &&
              Object.assign(element('div', 'muted', namesIn(agents)), { title: agents.join(', ') }),
          ],
        },
        {
          title: 'Rule',
          kind: 'main',
          cell: ({ url, reason, line, group, notes: own }) => [
            Object.assign(element(line === null ? 'span' : 'code', line === null ? 'muted' : '', reason), {
              title: group && `Follows ${group}`,
            }),
            ' ',
            lineLink(line, url),
            ...own.map((note) =>
              repeated.includes(note)
                ? Object.assign(element('span', '', ` ${mark(note)}`), { title: note })
                : element('div', 'note', `⚠ ${note}`),
            ),
          ],
        },
        { title: 'Actions', kind: 'actions', cell: rowButtons },
      ],
    }),
  ];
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
        element('div', '', ...urlTable(rows)),
        ...(remaining > 0 ? [button(more, 'more', act({ type: 'more' }))] : []),
      ],
    };
  },
};
