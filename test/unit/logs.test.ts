import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { claimOf } from '../../server/src/crawlers/claims';
import { pathOf } from '../../server/src/engine/matching/url';
import { readPasted } from '../../server/src/inputs/log/lineReader';
import { readLog } from '../../server/src/inputs/log/log';
import { PathCounts } from '../../server/src/inputs/log/pathCounts';
import { Timeline } from '../../server/src/inputs/log/timeline';
import { combined, FORMATS, logFrom, logHost, logOf, request } from '../support/logs';

const GOOGLEBOT = 'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)';
const ONE = request({
  target: '/a%20b?c=1',
  agent: GOOGLEBOT,
  bytes: 5120,
  status: 404,
  time: new Date('2027-01-02T10:00:07Z'),
});
const LINE = combined(ONE);

const countsOf = ({ tally }) =>
  Object.fromEntries([...tally.crawlers.values()].map(({ claim, requests }) => [claim.token, requests]));

describe('one line', () => {
  const fieldsOf = (text) => {
    const read = readPasted(text);
    const { peer, forwarded } = read.route();
    return [read.time, pathOf(read.target), read.status, claimOf(read.userAgent).token, forwarded ?? peer];
  };
  const EXPECTED = [ONE.time.getTime(), ONE.target, 404, 'Googlebot', '66.249.66.1'];

  test.each(FORMATS)('%s, with and without its headings', (format) => {
    const text = logOf([ONE], format);
    expect(readPasted(text).bytes).toBe(5120);
    expect(fieldsOf(text)).toEqual(EXPECTED);
    expect(fieldsOf(text.trim().split('\n').at(-1))).toEqual(EXPECTED);
  });

  test.each([
    ['another zone', LINE.replace('10:00:07 +0000', '04:30:07 -0530')],
    ['an ISO time', LINE.replace('02/Jan/2027:10:00:07 +0000', '2027-01-02T11:00:07.250+01:00')],
    ['a syslog prefix', `Jan  2 10:00:07 web nginx[12]: ${LINE}`],
    ['a Compose prefix', `web-1  | ${LINE}`],
    ['a Compose prefix before JSON', `web-1  | ${logOf([ONE], 'caddy')}`],
    ['a user name', LINE.replace('- -', '- Ann Lee')],
    ['more fields', `${LINE} "-" 0.004 10.1.0.7:80`],
    ['a host before the referrer', LINE.replace('"-"', '"example.com" "http://example.org/robot"')],
    ['a forwarded address before the user agent', LINE.replace('"-"', '"-" "66.249.66.1"').replace(/^\S+/, '10.0.0.2')],
    ['a bare host after the size', LINE.replace('"-"', 'example.com "-"')],
    ['no referrer', LINE.replace('"-" ', '')],
    ['the referrer last', `${LINE.replace('"-" ', '')} "http://example.org/"`],
    ['an upstream address', `${LINE} "10.1.0.7:80"`],
    ['an escaped quote', LINE.replace('"-"', '"http://example.com/\\"GPTBot\\""')],
  ])('with %s', (_, line) => expect(fieldsOf(line)).toEqual(EXPECTED));

  test("CloudFront's fields as JSON", () => {
    const [, fields, line] = logOf([ONE], 'cloudfront').split('\n');
    const record = Object.fromEntries(line.split('\t').map((cell, at) => [fields.split(' ')[at + 1], cell]));
    expect(fieldsOf(JSON.stringify(record))).toEqual(EXPECTED);
  });

  test('bytes that a server has escaped are those of the URL', () =>
    expect(readPasted(combined(request({ target: '/caf\\xC3\\xA9' }))).target).toBe('/caf%C3%A9'));
});

test.each([
  [GOOGLEBOT, 'Googlebot', 'documented'],
  ['Mozilla/5.0 (compatible; Google-Extended)', 'Google-Extended', 'documented'],
  ['Mozilla/5.0 (compatible; Ezooms/1.0)', 'Ezooms', 'recognised'],
  ['Mozilla/5.0 (X11) HeadlessChrome/120.0', 'HeadlessChrome', 'recognised'],
  ['Tiny Tiny RSS/1.11 (http://tt-rss.org/)', 'Tiny Tiny RSS', 'recognised'],
  ['Mozilla/5.0 (compatible; LampBot/0.1)', 'LampBot', 'unknown'],
  [
    "Mozilla/5.0 (compatible; Let's Encrypt validation server; +https://www.letsencrypt.org)",
    "Let's Encrypt validation server",
    'unknown',
  ],
  ['Lamp Fetcher 1.0', 'Lamp Fetcher', 'unknown'],
  ['Mozilla/5.0 (X11) Chrome/120 (+https://example.com/about)', '(example.com)', 'unknown'],
  ['Mozilla/5.0 (Linux; Android 11; CUBOT X50) Chrome/120 Mobile Safari/537.36'],
  ['Mozilla/4.0 (compatible; MSIE 8.0; Windows NT 6.1)'],
  ['-'],
])('%s claims to be %s', (agent, token, tier) => expect(claimOf(agent)).toEqual(token && { token, tier }));

describe('files', () => {
  const TEXT = logOf([ONE, request({ target: '/é' }), request({ agent: 'Mozilla/5.0' })]);

  test.each([
    ['plain', TEXT],
    ['with a BOM and CRLF', `\uFEFF${TEXT.replaceAll('\n', '\r\n')}`],
    ['after NULs', '\0'.repeat(30_000) + TEXT],
    ['with CR', TEXT.replaceAll('\n', '\r')],
    ['in UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
    ['without a last line break', TEXT.trim()],
    ['as two gzip members', Buffer.concat([gzipSync(TEXT.slice(0, 90)), gzipSync(TEXT.slice(90))])],
  ])('%s, in pieces of any size', async (_, content) => {
    for (const size of [3, 64, 10_000]) {
      const log = await readLog(logHost({ log: content }, size), ['log']);
      expect(log).toMatchObject({ lines: 3, unreadable: 0, gaps: [] });
      expect([...log.tally.crawlers.get('gptbot').paths.byPath.keys()]).toEqual(['/é']);
    }
  });

  test('a request that is logged twice counts once', async () => {
    const caddy = (logger) => logOf([ONE], 'caddy').replace('{', `{"logger":"http.log.${logger}",`);
    const vercel = logOf([ONE], 'vercel').replace('{', '{"requestId":"a",');
    expect(await logFrom(caddy('error') + caddy('access.log0') + vercel + vercel)).toMatchObject({
      lines: 2,
      unreadable: 0,
    });
  });

  test('bad lines are counted, and the first is named', async () => {
    const log = await logFrom(
      `${LINE}\n\n${LINE.slice(0, -9)}\n${'x'.repeat(200_000)}\n${LINE.replace('Jan', 'Xyz')}\n{"a":\n${LINE}`,
    );
    expect(log).toMatchObject({ lines: 6, unreadable: 4, firstUnreadable: { line: 3, text: LINE.slice(0, -9) } });
    expect(countsOf(log)).toEqual({ Googlebot: 2 });
  });

  test.each([
    ['', 'has no requests'],
    ['User-agent: *\nDisallow: /\n', 'no access log'],
    [Buffer.from([0x50, 0x4b, 3, 4, 0, 0, 0xff]), 'not text'],
    [LINE.replace(/ "-" .*/, ''), 'no user agents'],
    [`${combined(request({ agent: '-' }))} 7 "web@docker" "http://10.0.0.3:80" 1ms`, 'User-Agent=keep'],
    [logOf([ONE], 'iis').replace(/#.*\n/g, ''), '#Fields'],
    ['[\n  {\n    "httpRequest": {}\n  }\n]', 'one JSON array'],
    ['2027/01/02 10:00:00 [error] 7#7: *1 open() failed', 'is an error log'],
    ['{"when":"now","url":"/"}', 'no field with a time'],
    [logOf([ONE], 'haproxy').replace(/\{.*\} /, ''), 'capture request header User-Agent'],
    [logOf([ONE], 'haproxy').replace(/\{.*\}/, '{example.com}'), 'capture request header User-Agent'],
  ])('file %# is refused with its cause', (content, cause) => expect(logFrom(content)).rejects.toThrow(cause));

  test('among several, one that is no log or is cut short is named, and one that is given twice counts once', async () => {
    const files = { a: TEXT, 'error.log': 'Oops\n', 'b.gz': gzipSync(TEXT).subarray(0, 20) };
    const log = await readLog(logHost(files), ['a', 'error.log', 'b.gz', 'a']);
    expect(log.lines).toBe(3);
    expect(log.gaps.join(' ')).toMatch(/error.log is no access log.*b.gz is not a whole gzip file/);
  });

  test('a copy under another name is pointed out', async () =>
    expect((await readLog(logHost({ a: TEXT, 'a.gz': gzipSync(TEXT) }), ['a', 'a.gz'])).gaps).toEqual([
      expect.stringContaining('copy of a'),
    ]));

  test('endless text that is no log is given up', async () => {
    const stream = async function* () {
      for (;;) yield Buffer.from('x'.repeat(100));
    };
    await expect(readLog({ ...logHost({ log: '' }), stream }, ['log'])).rejects.toThrow('no access log');
  });
});

describe('past the bound on memory', () => {
  test('a sample keeps the total and the busiest URL, and estimates the rest', () => {
    const paths = new PathCounts();
    for (let at = 0; at < 40_000; at++) {
      paths.add(at % 4 === 0 ? '/busy' : at % 4 === 1 ? `/a/${at}` : `/b/${at}`, 10);
      if (paths.byPath.size > 3000) paths.thin();
    }
    const sumOf = (start) =>
      [...paths.byPath].reduce((sum, [path, { requests }]) => sum + (path.startsWith(start) ? requests : 0), 0);
    expect([paths.isSample, sumOf('/'), sumOf('/busy')]).toEqual([true, 40_000, 10_000]);
    expect(Math.abs(sumOf('/a/') - 10_000)).toBeLessThan(800);
  });

  test('the peak stays exact while time goes on, and is marked where it goes back', () => {
    const timeline = new Timeline();
    for (const minute of [5, 5, 5, ...Array(2000).keys()]) timeline.add(minute * 60_000);
    timeline.thin();
    expect([timeline.peak(), timeline.isPeakUnsure]).toEqual([4, false]);
    expect(timeline.chart(0, 1999 * 60_000, 50).reduce((a, b) => a + b)).toBe(2003);
    timeline.add(5 * 60_000);
    expect(timeline.isPeakUnsure).toBe(true);
  });

  test('a busy bot outlasts thousands of names that come once', async () => {
    const { tally } = await logFrom(
      logOf(Array.from({ length: 4000 }, (_, at) => request({ agent: at % 4 ? `x${at}bot` : 'LampBot' }))),
    );
    expect(tally.crawlers.get('lampbot')).toMatchObject({ requests: 1000, mayLackSome: false });
    expect([...tally.crawlers.values(), tally.rareBots].reduce((sum, { requests }) => sum + requests, 0)).toBe(4000);
  });
});
