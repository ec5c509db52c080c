// `access` for several sites: one row for each, also for one that can't be read.

import { Analysis } from '../engine/analysis';
import { capitalised, clipped, counted } from '../english';
import { isAddress, type Host } from '../inputs/host';
import { fetchLiveFile } from '../inputs/liveFile';
import { lintSource } from '../lint/sources';
import { briefAnswers } from '../reports/answers';
import { plainSource } from '../sources/plain';
import type { Source } from '../sources/source';
import { lineNumber } from '../syntax/line';
import { messageOf } from '../userError';
import { readRobots } from './files';
import { columns, printable, printCsv, printJson, printLines, remark, showProgress } from './output';

const AT_ONCE = 6;
const TITLES = {
  site: 'Site',
  status: 'HTTP',
  google: 'Google',
  bing: 'Bing',
  aiSearch: 'AI search',
  aiTraining: 'AI training',
  problem: 'Worst problem',
};

interface Row extends ReturnType<typeof briefAnswers> {
  readonly site: string;
  readonly status: number | null;
  readonly problem: string | null;
  readonly isRead: boolean;
}

function worstProblem(source: Source): string | null {
  const onError = (error: unknown): never => {
    throw error;
  };
  const findings = [...lintSource(source, { onError, mostHints: 0 }).values()].flat();
  const [errors, warnings] = ['error', 'warning'].map((level) => findings.filter(({ severity }) => severity === level));
  const worst =
    errors![0] ??
    warnings!.find(({ code }) => code === 'blocks-search') ??
    warnings![0] ??
    findings.find(({ code }) => code === 'blocks-assets');
  return worst ? `Line ${lineNumber(worst.line)}: ${worst.details.message}` : null;
}

async function rowFor(host: Host, given: string): Promise<Row> {
  const site = isAddress(given) ? given.replace(/\/\/.*@/, '//').replace(/\/(robots\.txt)?$/, '') : given;
  const unread = (status: number | null, problem: string): Row => ({
    site,
    status,
    google: 'unknown',
    bing: 'unknown',
    aiSearch: 'unknown',
    aiTraining: 'unknown',
    problem,
    isRead: false,
  });
  const read = (status: number | null, source: Source, problem = worstProblem(source)): Row => ({
    site,
    status,
    ...briefAnswers(source.branches[0].analysis),
    problem,
    isRead: true,
  });
  try {
    if (!isAddress(given)) return read(null, (await readRobots(host, given)).source);
    const { status, outcome, meaning, text } = await fetchLiveFile(host, given);
    const why = capitalised(meaning.replace(/^Status \d+: /, ''));
    if (outcome === 'unsure' || outcome === 'failing') return unread(status, why);
    return read(status, plainSource(new Analysis(text, 'robots.txt')), outcome === 'missing' ? why : undefined);
  } catch (error) {
    const advice =
      /^[\w-]+([.:][\w-]+)+\/?$/.test(given) && !/\.txt$/i.test(given) ? ` For a site, write https://${given}.` : '';
    return unread(null, messageOf(error).replace(/^Could not fetch \S+/, 'Could not fetch it:') + advice);
  }
}

export async function printSiteTable(
  host: Host,
  sites: readonly string[],
  format: 'text' | 'csv' | 'json',
): Promise<void> {
  const rows: Row[] = [];
  const queue = sites.entries();
  let done = 0;
  const work = async (): Promise<void> => {
    for (const [at, site] of queue) {
      rows[at] = await rowFor(host, site.trim());
      showProgress(`${++done} of ${sites.length} sites`);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  showProgress('');
  const keys = Object.keys(TITLES) as (keyof typeof TITLES)[];
  const cells = rows.map((row) => keys.map((key) => printable(String(row[key] ?? ''))));
  // The remedy in a problem's later sentences is for whoever opens the file.
  const short = (cell: string, at: number): string =>
    keys[at] === 'problem' ? clipped(cell.split(/(?<=\S\.) (?=[A-Z])/)[0]!, 140) : cell;
  if (format === 'json') printJson(rows);
  else if (format === 'csv') await printCsv(Object.values(TITLES), cells);
  else printLines(columns([Object.values(TITLES), ...cells.map((row) => row.map(short))]));
  const unread = rows.filter(({ isRead }) => !isRead).length;
  const blocking = rows.filter(({ google }) => google === 'blocked' || google === 'mostly blocked').length;
  remark(
    `${counted(rows.length, 'site')}: Google is blocked or mostly blocked on ${blocking}, and ${unread} could not be read.`,
  );
}
