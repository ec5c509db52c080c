import { describe, expect, test } from 'vitest';
import { CRAWLERS, reachesMainSearch } from '../../server/src/crawlers/catalogue';
import { Analysis } from '../../server/src/engine/analysis';
import { formatBytes } from '../../server/src/english';
import { trafficReport } from '../../server/src/reports/traffic/report';
import { savingOf } from '../../server/src/reports/traffic/saving';
import { commandFor, stepsFor } from '../../server/src/reports/traffic/steps';
import { logFrom, logOf, request } from '../support/logs';
import { file } from '../support/text';

const analysed = (short) => new Analysis(file(short));
const every = (seconds, count, more) =>
  Array.from({ length: count }, (_, at) =>
    request({ time: new Date(Date.UTC(2027, 0, 2) + at * seconds * 1000), ...more }),
  );
const reportOn = async (requests, short, format) =>
  trafficReport(await logFrom(logOf(requests, format)), {
    analysis: short && analysed(short),
    order: 'requests',
    limit: 10,
  });

test('a row has its figures, and other visitors are one total', async () => {
  const requests = [
    ...every(20, 4, { target: '/a' }),
    request({ status: 503 }),
    request({ status: 404 }),
    ...every(1, 2, { agent: 'Mozilla/5.0' }),
  ];
  expect(await reportOn(requests)).toMatchObject({
    lines: 8,
    from: '2027-01-02T00:00:00.000Z',
    to: '2027-01-02T10:00:00.000Z',
    visitors: { requests: 2, bytes: 200 },
    crawlers: [
      {
        token: 'GPTBot',
        requests: 6,
        bytes: 600,
        share: 0.75,
        peakPerMinute: 3,
        clientErrors: 1,
        serverErrors: 1,
        disallowed: null,
        approximate: [],
        paths: [
          { path: '/a', requests: 4 },
          { path: '/', requests: 2 },
        ],
      },
    ],
  });
});

test('sizes that a log lacks are unknown, and not 0', async () => {
  const log = await logFrom(logOf([request()], 'iis').replace('sc-bytes', 'time-taken'));
  expect(trafficReport(log, { order: 'bytes', limit: 1 })).toMatchObject({
    bytes: null,
    crawlers: [{ bytes: null, figures: expect.not.stringContaining('byte') }],
  });
});

test("refused requests follow each crawler's own rules, and never count /robots.txt", async () => {
  const targets = ['/robots.txt', '/cart/1', '/cart/1', 'https://example.com/cart/2', '/shop'];
  const requests = ['GPTBot', 'CCBot', 'AdsBot-Google'].flatMap((agent) =>
    targets.map((target) => request({ agent, target })),
  );
  const { crawlers } = await reportOn(requests, 'UA: * | Disallow: /cart/ | UA: CCBot | Disallow: /');
  expect(crawlers).toMatchObject([
    { disallowed: 3, examples: ['/cart/1', '/cart/2'] },
    { disallowed: 4 },
    { disallowed: 0 },
  ]);
});

test.each([
  [10, 10, 100, true],
  [10, 2, 100, false],
  [10, 2, 3, null],
  [300, 300, 50, true],
  [300, 70, 50, false],
])('with a delay of %i s, a request every %i s, %i times, keeps it: %s', async (delay, seconds, count, keepsDelay) =>
  expect(
    (await reportOn(every(seconds, count, { agent: 'CCBot' }), `UA: CCBot | Crawl-delay: ${delay} | Disallow:`))
      .crawlers,
  ).toMatchObject([{ keepsDelay }]),
);

describe('the next step', () => {
  const evidence = (short) => ({ continues: short.endsWith('Disallow: /'), isFasterThan: () => true });

  test.each([
    ['dotbot', '', ['slow', 'block']],
    ['dotbot', 'UA: dotbot | Crawl-delay: 30 | Disallow:', ['block']],
    ['GPTBot', '', ['block']],
    ['GPTBot', 'UA: GPTBot | Disallow: /', ['server-block']],
    ['Perplexity-User', '', []],
    ['Perplexity-User', 'UA: * | Disallow: /', ['server-block']],
    ['bingbot', '', ['slow']],
    ['Googlebot-Image', '', []],
    ['Storebot-Google', '', []],
    ['Amazon CloudFront', 'UA: * | Disallow: /', []],
    ['spider', 'UA: * | Disallow: /', []],
    ['LampBot', 'UA: * | Disallow: /', ['server-block']],
    ['Googlebot-Mobile', '', []],
    ['msnbot-media', '', []],
    ['Google-Extended', '', []],
  ])('for %s in "%s"', (token, short, actions) =>
    expect(stepsFor(token, analysed(short), evidence(short)).map(({ action }) => action)).toEqual(actions),
  );

  test('never blocks a main search engine', () => {
    const tokens = CRAWLERS.map(({ token }) => token).filter(reachesMainSearch);
    const steps = ['', 'UA: * | Disallow: /'].flatMap((short) =>
      tokens.flatMap((token) => stepsFor(token, analysed(short), evidence(short))),
    );
    expect(new Set(steps.map(({ action }) => action))).toEqual(new Set(['slow']));
  });

  test('is quoted for the shell', () =>
    expect(commandFor({ action: 'block', token: 'Lamp Bot' }, "it's $1.txt")).toBe(
      `robotstxt block 'it'\\''s $1.txt' "Lamp Bot" --write`,
    ));
});

test.each([
  ['UA: GPTBot | Disallow: /', 'saved 3 requests and 3.0 MB from GPTBot'],
  ['UA: dotbot | Crawl-delay: 10 | Disallow: /old', 'saved or put off about 54 requests and 5.4 kB from dotbot'],
  ['UA: Perplexity-User | Disallow: /', 'no request is newly blocked or slowed. Not counted: Perplexity-User'],
])('"%s" would have %s', async (added, saving) => {
  const requests = [
    ...every(1, 3, { bytes: 1e6 }),
    request({ target: '/old' }),
    ...every(1, 60, { agent: 'dotbot' }),
    request({ agent: 'Perplexity-User' }),
  ];
  const before = 'UA: * | Disallow: /old';
  expect(savingOf(analysed(before), analysed(`${before} | ${added}`), await logFrom(logOf(requests)))).toContain(
    saving,
  );
});

test('a longer delay saves only the difference', async () => {
  const [before, after] = [10, 12].map((delay) => analysed(`UA: dotbot | Crawl-delay: ${delay} | Disallow:`));
  expect(savingOf(before, after, await logFrom(logOf(every(1, 60, { agent: 'dotbot' }))))).toContain(
    'about 1 request ',
  );
});

test.each([
  [1, ['slow', 'block']],
  [20, ['block']],
])('a delay is suggested only to a crawler that is faster: every %i s', async (seconds, actions) => {
  const [{ steps }] = (await reportOn(every(seconds, 200, { agent: 'dotbot' }))).crawlers;
  expect(steps.map(({ action }) => action)).toEqual(actions);
});

test('sizes are rounded as people say them', () =>
  expect([1, 999, 1000, 999_600, 1.3e9, 12.4e9].map(formatBytes)).toEqual([
    '1 byte',
    '999 bytes',
    '1.0 kB',
    '1.0 MB',
    '1.3 GB',
    '12 GB',
  ]));

test('one short burst is not worth a delay', async () =>
  expect((await reportOn(every(1, 90, { agent: 'msnbot' }))).crawlers).toMatchObject([{ steps: [] }]));
