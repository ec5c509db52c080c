import { text } from '../../config/schema';
import { counted, formatNumber } from '../../english';
import { STDIN } from '../../inputs/host';
import { describeProgress, readLog, type Progress } from '../../inputs/log/log';
import { describeVerifying, verify } from '../../inputs/log/verify';
import { keepHeapSmall } from '../../node/heap';
import { TRAFFIC_ORDERS, type TrafficReport, type TrafficRow } from '../../protocol';
import { trafficReport } from '../../reports/traffic/report';
import { commandFor } from '../../reports/traffic/steps';
import { UserError } from '../../userError';
import { choice, command, FINE, flag, single } from '../command';
import { readRobots } from '../files';
import { print, printable, printJson, printLines, remark } from '../output';

const MOST_IN_TEXT = 20;
const MOST_PATHS_IN_TEXT = 3;
const PROGRESS_EVERY_MS = 500;
const BLOCKS = '▁▂▃▄▅▆▇█';

function sparkline(chart: readonly number[]): string {
  const most = Math.max(...chart);
  return chart.map((count) => (count === 0 ? '·' : BLOCKS[Math.ceil((count * BLOCKS.length) / most) - 1])).join('');
}

function rowAsText(
  { token, about, figures, chart, paths, remarks, steps: [step] }: TrafficRow,
  file?: string,
): string[] {
  const busiest = paths.slice(0, MOST_PATHS_IN_TEXT).map(({ path, requests }) => `${path} (${formatNumber(requests)})`);
  const lines = [
    figures,
    sparkline(chart),
    ...(busiest.length > 0 ? [`Busiest: ${busiest.join(', ')}`] : []),
    ...remarks,
    ...(step ? [`If that is too much: ${commandFor(step, file)}`] : []),
  ];
  return ['', `${token} (${about})`, ...lines.map((line) => `  ${line}`)];
}

async function asCsv({ crawlers }: TrafficReport): Promise<string> {
  const { default: papa } = await import('papaparse');
  const fields =
    'token tier requests bytes share peakPerMinute clientErrors serverErrors disallowed keepsDelay verified notFromOperator unchecked busiestPath approximate'.split(
      ' ',
    );
  const data = crawlers.map((row) => ({
    ...row,
    ...row.verification,
    share: row.share.toFixed(5),
    busiestPath: printable(row.paths[0]?.path ?? ''),
    approximate: row.approximate.join(' '),
  }));
  return `${papa.unparse({ fields, data }, { newline: '\n', escapeFormulae: true }).trimEnd()}\n`;
}

/** Only a person at a terminal sees it. */
function progressLine(): { show: Progress; clear: () => void } {
  let due = Date.now() + PROGRESS_EVERY_MS;
  const write = (line: string): void => void (process.stderr.isTTY && process.stderr.write(`\r\x1B[K${line}`));
  return {
    show(share, lines) {
      if (Date.now() < due) return;
      due = Date.now() + PROGRESS_EVERY_MS;
      write(describeProgress(share, lines));
    },
    clear: () => write(''),
  };
}

export const traffic = command({
  summary: 'Show what each crawler costs in an access log, and what to do about it',
  arguments: { '<log...>': 'Access logs, plain or .gz, or - for standard input' },
  options: {
    file: single('FILE', 'Add what this robots.txt blocks', text),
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
    const { summary, crawlers, notes, warnings, remaining } = report;
    const rest = remaining > 0 ? [`--format csv or json lists ${counted(remaining, 'more crawler')}.`] : [];
    if (format === 'json') printJson({ ...report, verifying: undefined, firstUnreadable: log.firstUnreadable });
    else if (format === 'csv') print(await asCsv(report));
    else printLines([summary, ...crawlers.flatMap((row) => rowAsText(row, file)), '', ...rest, ...notes]);
    for (const line of format === 'csv' ? [...warnings, ...(verified?.notes ?? [])] : warnings) remark(line);
    return FINE;
  },
});
