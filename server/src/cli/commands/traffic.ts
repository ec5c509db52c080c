import { text } from '../../config/schema';
import { counted, formatBytes, formatNumber, listed } from '../../english';
import { STDIN } from '../../inputs/host';
import { describeProgress, readLog, type Progress } from '../../inputs/log/log';
import { describeVerifying, verify } from '../../inputs/log/verify';
import { keepHeapSmall } from '../../node/heap';
import {
  TRAFFIC_ORDERS,
  type TrafficFinding,
  type TrafficPattern,
  type TrafficReport,
  type TrafficRow,
} from '../../protocol';
import { trafficReport } from '../../reports/traffic/report';
import { percentOf } from '../../reports/traffic/row';
import { commandFor, commandForPaths } from '../../reports/traffic/steps';
import { choicesFor } from '../../reports/traffic/waste';
import { UserError } from '../../userError';
import { choice, command, FINE, flag, single } from '../command';
import { readRobots } from '../files';
import { columns, printable, printCsv, printJson, printLines, remark, showProgress } from '../output';

const MOST_IN_TEXT = 20;
const MOST_PATTERNS_IN_TEXT = 5;
const TREND_BARS = 14;
const PROGRESS_EVERY_MS = 500;
const BLOCKS = '▁▂▃▄▅▆▇█';

function sparkline(bars: readonly number[]): string {
  const width = Math.ceil(bars.length / TREND_BARS);
  // The mean, since the last part may be shorter.
  const chart = Array.from({ length: Math.ceil(bars.length / width) }, (_, at) =>
    bars.slice(at * width, (at + 1) * width),
  ).map((part) => part.reduce((sum, count) => sum + count) / part.length);
  const most = Math.max(...chart);
  return chart.map((count) => (count === 0 ? '·' : BLOCKS[Math.ceil((count * BLOCKS.length) / most) - 1])).join('');
}

const amounts = ({ requests, bytes }: TrafficRow | TrafficPattern): string[] => [
  formatNumber(requests),
  bytes === null ? '?' : formatBytes(bytes),
];

function crawlerTable(rows: readonly TrafficRow[]): string[] {
  const cells = rows.map((row) => [
    row.token,
    ...amounts(row),
    sparkline(row.chart),
    row.standing + (row.conduct && row.conduct !== 'keeps-out' && !row.readsRobots ? '; never read it' : ''),
    row.verification ? formatNumber(row.verification.verified) : '',
    row.verification ? formatNumber(row.verification.notFromOperator) : '',
  ]);
  const titles = ['Crawler', 'Requests', 'Data', 'Trend', 'robots.txt', 'Verified', 'Forged'];
  const isUsed = (_: string, at: number): boolean => cells.some((row) => row[at] !== '');
  return rows.length > 0
    ? columns(
        [titles, ...cells].map((row) => row.map((cell, at) => (isUsed(cell, at) ? cell : ''))),
        [1, 2, 5, 6],
      )
    : [];
}

function asText(report: TrafficReport, commandOf: (finding: TrafficFinding) => string | undefined): string[] {
  const { summary, findings, crawlers, patterns, remaining, notes } = report;
  const services = crawlers
    .filter(({ isService }) => isService)
    .map(
      ({ token, requests, bytes }) =>
        `${token} (${counted(requests, 'request')}${bytes === null ? '' : `, ${formatBytes(bytes)}`})`,
    );
  const costliest = patterns
    .slice(0, MOST_PATTERNS_IN_TEXT)
    .map((pattern) => [pattern.label, ...amounts(pattern), percentOf(pattern.share)]);
  const parts = [
    [summary],
    findings.flatMap((finding) => [finding.text, ...[commandOf(finding) ?? []].flat().map((line) => `  ${line}`)]),
    [
      report.assumption ??
        'Add --file robots.txt to see who ignores it, and the commands that block a folder or parameter.',
    ],
    crawlerTable(crawlers.filter(({ isService }) => !isService)),
    costliest.length > 0
      ? columns([['Folder or parameter', 'Requests', 'Data', 'Share'], ...costliest], [1, 2, 3])
      : [],
    services.length > 0 ? [`Services, not counted as crawlers: ${listed(services, 5)}.`] : [],
    [...(remaining > 0 ? [`--format csv or json lists ${formatNumber(remaining)} more.`] : []), ...notes],
  ];
  return parts.filter((lines) => lines.length > 0).flatMap((lines, at) => (at > 0 ? ['', ...lines] : lines));
}

function printAsCsv({ crawlers }: TrafficReport): Promise<void> {
  const fields =
    'token tier requests bytes share peakPerMinute clientErrors serverErrors disallowed keepsDelay verified notFromOperator unchecked busiestPath approximate conduct isService'.split(
      ' ',
    );
  const data = crawlers.map((row) => ({
    ...row,
    ...row.verification,
    share: row.share.toFixed(5),
    busiestPath: printable(row.paths[0]?.path ?? ''),
    approximate: row.approximate.join(' '),
  }));
  return printCsv(fields, data);
}

function progressLine(): { show: Progress; clear: () => void } {
  let due = Date.now() + PROGRESS_EVERY_MS;
  return {
    show(share, lines) {
      if (Date.now() < due) return;
      due = Date.now() + PROGRESS_EVERY_MS;
      showProgress(describeProgress(share, lines));
    },
    clear: () => showProgress(''),
  };
}

export const traffic = command({
  summary: 'Show who ignores your robots.txt, and where crawlers waste requests',
  arguments: { '<log...>': 'Access logs, plain or .gz, folders of them, or - for standard input' },
  options: {
    file: single('FILE', 'Judge the crawlers by this robots.txt', text),
    verify: flag("Check the senders against the operators' address lists and DNS; this uses the network"),
    sort: choice(TRAFFIC_ORDERS, 'What to list the crawlers by'),
    format: choice(['text', 'json', 'csv'], 'How to print the answer'),
  },
  examples: ['access.log --file public/robots.txt', '/var/log/nginx/access.log* --verify --format csv'],
  async run(logs, options, host) {
    const { file, format, sort: order } = options;
    if (file === STDIN && logs.includes(STDIN)) throw new UserError('Only one of the files can be standard input.');
    const analysis = file === undefined ? undefined : (await readRobots(host, file)).analysis;
    const { show, clear } = progressLine();
    const log = await readLog({ ...host, saveMemory: keepHeapSmall }, logs, show).finally(clear);
    if (options.verify) remark(`Verifying. ${describeVerifying(log.tally)}`);
    const verified = options.verify ? await verify(host, log.tally, show).finally(clear) : undefined;
    const report = trafficReport(log, {
      analysis,
      verified,
      order,
      limit: format === 'text' ? MOST_IN_TEXT : Infinity,
    });
    const { warnings } = report;
    const commandOf = ({ step, pattern }: TrafficFinding): string | undefined => {
      const [choice] =
        analysis && pattern && !pattern.isBlocked ? choicesFor(log.tally, { rules: pattern.rules, analysis }) : [];
      return choice ? commandForPaths(choice.tokens, pattern!.rules, file) : step && commandFor(step, file);
    };
    if (format === 'json') printJson({ ...report, verifying: undefined, firstUnreadable: log.firstUnreadable });
    else if (format === 'csv') await printAsCsv(report);
    else printLines(asText(report, commandOf));
    for (const line of format === 'csv' ? [...warnings, ...(verified?.notes ?? [])] : warnings) remark(line);
    return FINE;
  },
});
