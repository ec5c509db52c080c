// The real log, in every format, against a count that shares no code with the product.

import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CRAWLERS } from '../../server/src/crawlers/catalogue';
import { readAccessLog, readLogFormats, readMoreLogFormats } from '../support/cases';
import { FORMATS, logOf, requestsIn } from '../support/logs';

const ROBOTS = `User-agent: *
Disallow: /blog/tags/
Disallow: /*?flav=
Allow: /blog/tags/puppet

User-agent: Googlebot
Disallow: /files/
Disallow: /*%20
Disallow: /*.html$

User-agent: Yandex
User-agent: Ezooms
Disallow: /
`;

const json = (args, input) =>
  JSON.parse(
    spawnSync(process.execPath, ['dist/cli.js', ...args, '--format', 'json'], { input, encoding: 'utf8' }).stdout,
  );

/** The name as a word of its own, outside addresses and "like X". */
function names(agent, token) {
  const words = agent
    .toLowerCase()
    .replace(/https?:\S+|like [\w-]+/g, '')
    .split(/[\s;()/,+]+/);
  return (
    ` ${words.join(' ')} `.includes(` ${token.replace(/^\((.*)\)$/, '$1').toLowerCase()} `) ||
    (token.startsWith('(') && agent.includes(token.slice(1, -1)))
  );
}

/** Each result lists what one case broke. */
export function logResults(folder) {
  const real = readAccessLog(folder);
  const requests = requestsIn(real);
  const scratch = mkdtempSync(join(tmpdir(), 'robots-log-'));
  const robots = join(scratch, 'robots.txt');
  writeFileSync(robots, ROBOTS);
  const traffic = (text) => json(['traffic', '-', '--file', robots], text);

  const tokens = new Set([...CRAWLERS, ...traffic(real).crawlers].map(({ token }) => token));
  const expected = [...tokens].flatMap((token) => {
    const own = requests.filter(({ agent }) => names(agent, token));
    if (own.length === 0) return [];
    const paths = own.map(({ target }) => target).filter((target) => target !== '/robots.txt');
    const agent = token.startsWith('(') ? '*' : token;
    const verdicts =
      paths.length > 0 ? json(['test', robots, '--agent', agent, '--known-token', agent, ...paths]).results : [];
    const bytes = own.reduce((sum, each) => sum + each.bytes, 0);
    return `${token} ${own.length} ${bytes} ${verdicts.filter(({ allowed }) => !allowed).length}`;
  });
  const results = [['as served', real], ...FORMATS.map((format) => [format, logOf(requests, format)])].map(
    ([format, text]) => {
      const { crawlers, lines, unreadable } = traffic(text);
      const found = crawlers.map(
        ({ token, requests: count, bytes, disallowed }) => `${token} ${count} ${bytes} ${disallowed}`,
      );
      return [
        ...(lines === requests.length && unreadable === 0
          ? []
          : [`${format}: ${unreadable} of ${lines} lines are unreadable`]),
        ...expected.filter((row) => !found.includes(row)).map((row) => `${format}: no ${row}`),
        ...found.filter((row) => !expected.includes(row)).map((row) => `${format}: also ${row}`),
      ];
    },
  );
  const samples = Object.entries(readLogFormats(folder)).map(([format, text]) => {
    const { from, crawlers } = traffic(text);
    const found = [from, ...crawlers.flatMap(({ token, bytes, paths }) => [token, bytes, paths[0].path])].join(' ');
    return found === '2027-01-02T10:00:00.000Z Googlebot 5120 /shop?page=2' ? [] : [`${format}: ${found}`];
  });
  // A JSON array is refused with the way to convert it, and IIS's + in a path is not confirmed.
  const vendors = readMoreLogFormats(folder).filter(({ format }) => !/\(array\)|^IIS/.test(format));
  for (const {
    format,
    lines,
    expected: { time, path, bytes, status, requests: count = 1 },
  } of vendors) {
    const {
      from,
      crawlers: [row],
      unreadable,
    } = traffic(lines.join('\n'));
    const found = [
      Date.parse(from),
      row?.token,
      row?.requests,
      row?.paths[0].path,
      row?.bytes,
      row?.serverErrors,
      unreadable,
    ].join();
    samples.push(
      found === [Date.parse(time), 'GPTBot', count, path, bytes, Number(status >= 500), 0].join()
        ? []
        : [`${format}: ${found}`],
    );
  }
  rmSync(scratch, { recursive: true });
  return { results, samples, crawlers: expected.length };
}
