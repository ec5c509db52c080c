import { TRAFFIC_ORDERS, type TrafficRow } from '../../../../server/src/protocol';
import type { Answer, FromView, TabAction } from '../messages';
import { button, element } from './dom';
import type { View } from './view';

const act = (action: TabAction<'traffic'>): FromView => ({ type: 'act', tab: 'traffic', action });

const SVG = 'http://www.w3.org/2000/svg';
const HEIGHT = 20;

function chartOf({ chart, token }: TrafficRow): SVGElement {
  const most = Math.max(...chart);
  const bars = chart.map((count, at) =>
    count > 0 ? `M${at} ${HEIGHT}v-${Math.max(1, (count * HEIGHT) / most)}h.8V${HEIGHT}z` : '',
  );
  const [svg, path] = [document.createElementNS(SVG, 'svg'), document.createElementNS(SVG, 'path')];
  path.setAttribute('d', bars.join(''));
  svg.setAttribute('viewBox', `0 0 ${chart.length} ${HEIGHT}`);
  svg.setAttribute('preserveAspectRatio', 'none');
  svg.classList.add('chart');
  svg.append(path);
  return Object.assign(svg, { role: 'img', ariaLabel: `Requests of ${token} over time` });
}

const opened = new Set<string>();

function pathsOf({ token, paths }: TrafficRow): HTMLElement {
  const summary = element('summary', 'muted', 'Busiest paths');
  summary.dataset.key = `paths ${token}`;
  const rows = paths.map(({ path, requests }) =>
    element('div', '', `${requests.toLocaleString('en')} `, element('code', '', path)),
  );
  const details = Object.assign(element('details', 'paths', summary, ...rows), { open: opened.has(token) });
  details.addEventListener('toggle', () => (details.open ? opened.add(token) : opened.delete(token)));
  return details;
}

function crawlerRow(row: TrafficRow): HTMLElement {
  const { token, about, figures, remarks, steps, paths } = row;
  const buttons = steps.map((step) => button(step.title, `${step.action} ${token}`, act({ type: 'step', step })));
  const made = element(
    'li',
    '',
    element(
      'div',
      'what',
      element(
        'div',
        'heading',
        element('span', '', element('strong', '', token), ' ', element('span', 'muted', about)),
        chartOf(row),
      ),
      element('div', '', figures),
      element('span', 'note', remarks.join(' ')),
      paths.length > 0 && pathsOf(row),
      buttons.length > 0 && element('div', 'controls', ...buttons),
    ),
  );
  made.dataset.key = `row ${token}`;
  return made;
}

function offersOf({ report: { verifying, notes }, order, hasFile, isVerifying }: Answer<'traffic'>): HTMLElement[] {
  const orders = TRAFFIC_ORDERS.map((each) =>
    Object.assign(button(each, `order ${each}`, act({ type: 'order', order: each })), {
      ariaPressed: String(each === order),
    }),
  );
  const offer = (made: HTMLElement | false, text: string): HTMLElement => element('p', 'muted', made, ' ', text);
  return [
    ...(hasFile
      ? []
      : [offer(button('Open the robots.txt', 'file', act({ type: 'pickFile' })), 'to see what it refuses.')]),
    offer(
      verifying !== undefined && !isVerifying && button('Verify crawlers', 'verify', act({ type: 'verify' })),
      isVerifying ? 'Verifying…' : (verifying ?? notes.join(' ')),
    ),
    Object.assign(element('div', 'controls offer', element('span', '', 'Sort by'), ...orders), {
      role: 'group',
      ariaLabel: 'Sort by',
    }),
  ];
}

const pick = button('Open a log…', 'pick', act({ type: 'pickLog' }));
const onLog = [
  button('Read again', 'again', act({ type: 'readAgain' })),
  button('Close the log', 'close', act({ type: 'close' })),
];
onLog[1]!.addEventListener('click', () => pick.focus());

export const trafficView: View<'traffic'> = {
  label: 'Traffic',
  controls: [element('div', 'controls', pick, ...onLog)],
  showForm({ hasLog }) {
    for (const each of onLog) each.hidden = !hasLog;
  },
  draw(answer) {
    const { summary, warnings, crawlers, remaining } = answer.report;
    return {
      summary,
      caveat: warnings.join('\n'),
      content: [
        ...(answer.saving ? [element('p', 'saving', element('strong', '', 'Your unsaved edit. '), answer.saving)] : []),
        ...offersOf(answer),
        element('ul', 'rows', ...crawlers.map(crawlerRow)),
        ...(remaining > 0
          ? [button(`Show more (${remaining.toLocaleString('en')} left)`, 'more', act({ type: 'more' }))]
          : []),
      ],
    };
  },
};
