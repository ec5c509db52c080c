import { overview } from '../../reports/overview';
import { STATUSES, type CrawlerRow } from '../../protocol';
import { command, FINE, FORMAT } from '../command';
import { FILE, readRobots } from '../files';
import { printJson, printLines, remark } from '../output';

const nameOf = ({ token, ignoresRobots, delay, status }: CrawlerRow): string =>
  token +
  (delay && status === 'limited' ? ` (slowed to ${delay} s)` : delay ? ` (${delay} s)` : '') +
  (ignoresRobots ? ' (ignores robots.txt)' : '');

export const access = command({
  summary: 'Show who is free, slowed, limited or blocked',
  arguments: FILE,
  options: { format: FORMAT },
  examples: ['robots.txt'],
  async run([path], { format }, host) {
    const { headline, sections, caveat } = overview((await readRobots(host, path!)).analysis);
    if (format === 'json') {
      const entry = ({ token, operator, status, delay, line, ignoresRobots }: CrawlerRow): object => ({
        token,
        operator,
        status,
        delay,
        line: line === null ? null : line + 1,
        ignoresRobots,
      });
      printJson({
        headline,
        sections: sections.map(({ title, crawlers }) => ({ title, crawlers: crawlers.map(entry) })),
      });
    } else {
      const linesOf = (crawlers: readonly CrawlerRow[]): string[] =>
        STATUSES.flatMap((status) => {
          const names = crawlers.filter((crawler) => crawler.status === status).map(nameOf);
          return names.length > 0 ? [`  ${status.padEnd(8)}${names.join(', ')}`] : [];
        });
      printLines([headline, ...sections.flatMap(({ title, crawlers }) => ['', title, ...linesOf(crawlers)])]);
    }
    remark(caveat);
    return FINE;
  },
});
