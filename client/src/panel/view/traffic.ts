import {
  dayOf,
  formatBytes,
  type Conduct,
  type Step,
  type TrafficFinding,
  type TrafficOrder,
  type TrafficPattern,
  type TrafficReport,
  type TrafficRow,
} from '../../../../server/src/protocol';
import type { Answer, FromView, TabAction } from '../messages';
import { chart } from './chart';
import { badge, button, element, formatCount, rowButton, type Child } from './dom';
import { fold, table, type Column } from './table';
import type { View } from './view';

const act = (action: TabAction<'traffic'>): FromView => ({ type: 'act', tab: 'traffic', action });

const LABELS = { slow: 'Slow…', block: 'Block', 'server-block': 'Server rule…' };
const BADGES: Record<Conduct, Parameters<typeof badge>[0]> = {
  'keeps-out': 'allowed',
  stopped: 'allowed',
  continues: 'blocked',
  'turned-away': 'not set',
};

const stepButton = (step: Step, place: string, label = LABELS[step.action]): HTMLElement =>
  rowButton(label, step.title, `${place} ${step.action} ${step.token}`, act({ type: 'step', step }));

const patternButton = (pattern: TrafficPattern, place: string, token?: string): HTMLElement =>
  pattern.isBlocked
    ? badge('allowed', 'Blocked')
    : rowButton(
        'Block it…',
        `Block it: ${pattern.label}`,
        `${place} ${pattern.label}`,
        act({ type: 'pattern', pattern, token }),
      );

function overTime({ chart: { crawlers, others }, from, to }: TrafficReport): HTMLElement {
  const isShort = Date.parse(to) - Date.parse(from) < 2 * 24 * 3_600_000;
  const when = (time: string): string => dayOf(Date.parse(time)) + (isShort ? ` ${time.slice(11, 16)} UTC` : '');
  const legend = element(
    'span',
    '',
    element('span', 'key', 'crawlers'),
    ' ',
    element('span', 'key others', 'other visitors'),
  );
  return element(
    'div',
    'over-time',
    chart('wide', 'Requests of crawlers and of other visitors over time', crawlers, others),
    element('div', 'axis muted', element('span', '', when(from)), legend, element('span', '', when(to))),
  );
}

const findingsTable = (rows: readonly TrafficFinding[]): HTMLElement =>
  Object.assign(
    table({
      label: 'Findings',
      rows,
      keyOf: ({ text }) => text,
      columns: [
        { title: 'Finding', kind: 'main', cell: ({ text }) => element('strong', '', text) },
        {
          title: 'Action',
          kind: 'actions',
          cell: ({ step, pattern }) =>
            step ? stepButton(step, 'finding') : pattern && patternButton(pattern, 'finding'),
        },
      ],
    }),
    { id: 'findings', className: 'answers' },
  );

/** With `order`, their titles sort. */
function amounts<Row extends TrafficRow | TrafficPattern>(order?: TrafficOrder): Column<Row>[] {
  const column = (title: string, by: TrafficOrder, cell: Column<Row>['cell']): Column<Row> => ({
    title,
    kind: 'number',
    cell,
    sort: order && { isCurrent: by === order, button: button(title, `order ${by}`, act({ type: 'order', order: by })) },
  });
  return [
    column('Requests', 'requests', ({ requests }) => formatCount(requests)),
    column('Data', 'bytes', ({ bytes }) => (bytes === null ? '?' : formatBytes(bytes))),
  ];
}

const patternTable = (rows: readonly TrafficPattern[], token?: string): HTMLElement =>
  table({
    label: `Folders and parameters of ${token ?? 'all crawlers'}`,
    rows,
    keyOf: ({ label }) => `${token} ${label}`,
    columns: [
      { title: 'Folder or parameter', kind: 'main', cell: ({ label }) => element('code', '', label) },
      ...amounts<TrafficPattern>(),
      { title: 'Action', kind: 'actions', cell: (pattern) => patternButton(pattern, `pattern ${token}`, token) },
    ],
  });

const detailsOf = ({ token, about, figures, remarks, patterns, paths, steps, otherSteps }: TrafficRow): Child[] => [
  element('p', 'muted', `${about} · ${figures}`),
  ...remarks.map((remark) => element('div', '', remark)),
  patterns.length > 0
    ? patternTable(patterns, token)
    : element('p', '', 'Most requested: ', element('code', '', paths.map(({ path }) => path).join(' '))),
  element('div', 'controls', ...[...steps, ...otherSteps].map((step) => stepButton(step, 'details', step.title))),
];

function standing({ conduct, standing: words, verification }: TrafficRow): Child[] {
  const made =
    conduct && !words.startsWith('No rule') ? badge(BADGES[conduct], words) : element('span', 'muted', words);
  made.classList.add('wraps');
  const forged = verification?.notFromOperator;
  return [made, forged ? element('div', 'note', `${formatCount(forged)} forged`) : undefined];
}

const crawlerTable = (label: string, rows: readonly TrafficRow[], order?: TrafficOrder): HTMLElement =>
  table({
    label,
    rows,
    keyOf: ({ token }) => token,
    details: (row) => () => detailsOf(row),
    columns: [
      { title: label, kind: 'main', cell: ({ token }) => token },
      ...amounts<TrafficRow>(order),
      { title: 'Trend', kind: 'extra', cell: (row) => chart('trend', `Requests of ${row.token} over time`, row.chart) },
      rows.some((row) => row.standing || row.verification) && { title: 'robots.txt', cell: standing },
    ],
  });

function contentOf({ report, order, file, isVerifying }: Answer<'traffic'>): Child[] {
  const { saving, findings, crawlers, patterns, remaining, notes, verifying } = report;
  const services = crawlers.filter(({ isService }) => isService);
  const offer = (made: Child, text: string): HTMLElement => element('p', 'muted', made, ' ', text);
  return [
    saving && element('p', 'saving', element('strong', '', 'Your edit. '), saving),
    overTime(report),
    findingsTable(findings),
    file
      ? element(
          'p',
          'muted',
          'Judged by ',
          button(file, 'file', act({ type: 'pickFile' }), 'link'),
          `. ${report.assumption}`,
        )
      : offer(button('Open the robots.txt', 'file', act({ type: 'pickFile' })), 'to see who ignores it.'),
    Object.assign(
      crawlerTable(
        'Crawler',
        crawlers.filter(({ isService }) => !isService),
        order,
      ),
      { id: 'traffic-crawlers' },
    ),
    remaining > 0 &&
      element('p', '', button(`Show more (${formatCount(remaining)} left)`, 'more', act({ type: 'more' }))),
    patternTable(patterns),
    services.length > 0 &&
      fold('services', ['Services (monitors, webhooks, feed readers, your own site)'], () => [
        crawlerTable('Service', services),
      ]),
    offer(
      verifying !== undefined && !isVerifying && button('Verify crawlers…', 'verify', act({ type: 'verify' })),
      isVerifying ? 'Verifying…' : notes.join(' '),
    ),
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
  draw: (answer) => ({
    summary: answer.report.summary,
    caveat: answer.report.warnings.join('\n'),
    content: [element('div', '', ...contentOf(answer))],
  }),
};
