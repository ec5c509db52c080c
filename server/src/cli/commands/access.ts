import { overview } from '../../answers/overview';
import { STATUSES, type CrawlerRow } from '../../protocol';
import { Failure, FINE, FORMAT_OPTION, readArguments, wantsJson, type Command } from '../command';
import { readRobots } from '../files';
import { printJson, printLines, remark } from '../output';

const nameOf = ({ token, ignoresRobots, delay, status }: CrawlerRow): string =>
  token +
  (delay && status === 'limited' ? ` (slowed to ${delay} s)` : delay ? ` (${delay} s)` : '') +
  (ignoresRobots ? ' (ignores robots.txt)' : '');

export const run: Command = async (args) => {
  const { values, positionals } = readArguments(args, FORMAT_OPTION);
  const json = wantsJson(values.format);
  if (positionals.length > 1) throw new Failure('access takes one file.');
  const { headline, sections, caveat } = overview((await readRobots(positionals[0])).analysis);
  if (json) {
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
};
