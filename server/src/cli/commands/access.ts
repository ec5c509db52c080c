import { counted } from '../../english';
import { STATUSES, type CrawlerRow, type Overview } from '../../protocol';
import { statusInWords } from '../../reports/describe';
import { overview } from '../../reports/overview';
import { command, FINE, flag, FORMAT } from '../command';
import { FILE, readRobots } from '../files';
import { printJson, printLines, remark } from '../output';

const nameOf = ({ token, ignoresRobots, delay, status }: CrawlerRow): string =>
  token +
  (delay && status === 'limited' ? ` (slowed to ${delay} s)` : delay ? ` (${delay} s)` : '') +
  (ignoresRobots ? ' (ignores robots.txt)' : '');

function linesOf(crawlers: readonly CrawlerRow[]): string[] {
  const sorted = crawlers.toSorted((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));
  return [...new Set(sorted.map(statusInWords))].map((status) => {
    const names = crawlers.filter((crawler) => statusInWords(crawler) === status).map(nameOf);
    return `  ${status.padEnd(7)} ${names.join(', ')}`;
  });
}

function asText({ headline, sections }: Overview, all: boolean): string[] {
  const others = sections.flatMap(({ crawlers }) => crawlers).filter((crawler) => !all && !crawler.isException);
  const body = sections.flatMap(({ title, crawlers }) => {
    const lines = linesOf(crawlers.filter((crawler) => all || crawler.isException));
    return lines.length > 0 ? ['', title, ...lines] : [];
  });
  const rest = `${counted(others.length, body.length > 0 ? 'other crawler' : 'crawler')} that we know get the same rules as those without a group. --all lists them.`;
  return [headline, ...body, ...(others.length > 0 ? ['', rest] : [])];
}

function asJson({ headline, exceptions, sections }: Overview): object {
  const entry = ({
    token,
    operator,
    status,
    mostlyClosed,
    isException,
    delay,
    line,
    ignoresRobots,
  }: CrawlerRow): object => ({
    token,
    operator,
    status,
    mostlyClosed,
    isException,
    delay,
    line: line === null ? null : line + 1,
    ignoresRobots,
  });
  return {
    headline,
    exceptions,
    sections: sections.map(({ title, crawlers }) => ({ title, crawlers: crawlers.map(entry) })),
  };
}

export const access = command({
  summary: 'Show who is free, slowed, limited or blocked',
  arguments: FILE,
  options: { all: flag('List every crawler, and not only the exceptions'), format: FORMAT },
  examples: ['robots.txt'],
  async run([path], { all, format }, host) {
    const report = overview((await readRobots(host, path!)).analysis);
    if (format === 'json') printJson(asJson(report));
    else printLines(asText(report, all));
    remark(report.caveat);
    return FINE;
  },
});
