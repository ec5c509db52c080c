import { STANDINGS, type CrawlerRow, type Overview } from '../../protocol';
import { overview } from '../../reports/overview';
import { UserError } from '../../userError';
import { choice, command, FINE, flag } from '../command';
import { FILE, readRobots } from '../files';
import { printJson, printLines, remark } from '../output';

const nameOf = ({ token, ignoresRobots, delay }: CrawlerRow): string =>
  token + (delay ? ` (${delay} s delay)` : '') + (ignoresRobots ? ' (ignores robots.txt)' : '');

const linesOf = (crawlers: readonly CrawlerRow[]): string[] =>
  STANDINGS.flatMap((standing) => {
    const names = crawlers.filter((crawler) => crawler.standing === standing).map(nameOf);
    return names.length > 0 ? `  ${standing.padEnd(14)} ${names.join(', ')}` : [];
  });

function asText({ answers, preferences, sections }: Overview, all: boolean): string[] {
  const body = sections.flatMap(({ title, crawlers }) => {
    const lines = linesOf(
      crawlers.filter((crawler) => all || (crawler.isException && (crawler.isNamed || crawler.isMainSearch))),
    );
    return lines.length > 0 ? ['', title, ...lines] : [];
  });
  return [
    ...answers.map(({ topic, text }) => `${topic.padEnd(23)} ${text}`),
    ...preferences,
    ...body,
    ...(all ? [] : ['', '--all lists every crawler that we know.']),
  ];
}

function asJson({ headline, exceptions, preferences, sections }: Overview): object {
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
    preferences,
    sections: sections.map(({ title, crawlers }) => ({ title, crawlers: crawlers.map(entry) })),
  };
}

export const access = command({
  summary: 'Show who can crawl what, on one site or in a table of many',
  arguments: { '<file...>': FILE['<file>'] },
  options: {
    all: flag('For one site, list every crawler and not only the exceptions'),
    format: choice(['text', 'json', 'csv'], 'How to print the answer'),
  },
  examples: ['robots.txt', 'https://example.com https://example.org --format csv'],
  async run([path, ...more], { all, format }, host) {
    if (more.length > 0 || format === 'csv') {
      if (all) throw new UserError('--all goes with one site, as text.');
      await (await import('../siteTable')).printSiteTable(host, [path!, ...more], format);
      return FINE;
    }
    const report = overview((await readRobots(host, path!)).analysis);
    if (format === 'json') printJson(asJson(report));
    else printLines(asText(report, all));
    remark(report.caveat);
    return FINE;
  },
});
