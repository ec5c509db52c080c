import { describe, expect, test } from 'vitest';
import { claimOf } from '../../server/src/crawlers/claims';
import { Analysis } from '../../server/src/engine/analysis';
import { readLog } from '../../server/src/inputs/log/log';
import { trafficReport } from '../../server/src/reports/traffic/report';
import { choicesFor } from '../../server/src/reports/traffic/waste';
import { logFrom, logHost, logOf, request } from '../support/logs';
import { WEEK_CONDUCT, WEEK_FILES, WEEK_ROBOTS } from '../support/week';

const week = await readLog(logHost(WEEK_FILES), Object.keys(WEEK_FILES));
const before = new Analysis(WEEK_ROBOTS);
const reportOn = (log, more = {}) => trafficReport(log, { analysis: before, order: 'requests', limit: 99, ...more });
const report = reportOn(week);
const COLOR = ['/*?color=', '/*&color='];

test('each crawler has its conduct, and only one that continues gets a server rule', () => {
  const crawlers = report.crawlers.filter(({ isService }) => !isService);
  expect(Object.fromEntries(crawlers.map(({ token, conduct }) => [token, conduct]))).toEqual(WEEK_CONDUCT);
  expect(crawlers.find(({ token }) => token === 'GPTBot').standing).toBe('Stopped on 29 Dec');
  const steps = crawlers.flatMap((row) => [...row.steps, ...row.otherSteps]);
  expect(steps.filter(({ action }) => action !== 'block')).toMatchObject([
    { action: 'server-block', token: 'Bytespider' },
  ]);
  expect(crawlers.filter(({ readsRobots }) => !readsRobots)).toMatchObject([{ token: 'Bytespider' }]);
});

test('the findings name the crawler and the trap', () =>
  expect(report.findings).toMatchObject([
    { text: 'Bytespider still crawls blocked URLs (770 requests)' },
    { text: "?color= takes 56% of crawlers' requests", pattern: { rules: COLOR, requests: 5250, isBlocked: false } },
  ]));

test('services have no conduct and no step', () =>
  expect(report.crawlers.filter(({ isService }) => isService)).toMatchObject(
    ['WordPress', 'UptimeRobot', 'Stripe', 'curl'].map((token) => ({
      token,
      conduct: null,
      steps: [],
      otherSteps: [],
    })),
  ));

test('an edit since the log was opened accuses nobody, and shows its saving', () => {
  const analysis = new Analysis(WEEK_ROBOTS.replace('/cart/', COLOR.join('\nDisallow: ')));
  const { findings, patterns, saving } = reportOn(week, { before, analysis });
  expect(findings).toMatchObject([report.findings[0], { pattern: { isBlocked: true } }]);
  expect(patterns.filter(({ isBlocked }) => isBlocked)).toMatchObject([{ label: '?color=' }]);
  expect(saving).toContain('saved 5,250 requests and 158 MB');
});

describe('who a pattern is suggested for', () => {
  const tokensFor = (log, rules, site) => choicesFor(log.tally, { rules, site }).map(({ tokens }) => tokens.join());
  const logWith = (targetOf) =>
    logFrom(
      logOf(
        ['Googlebot', 'GPTBot'].flatMap((agent) =>
          Array.from({ length: 50 }, (_, at) => request({ agent, target: targetOf(at) })),
        ),
      ),
    );

  test.each([
    [(at) => `/a/b/blame/${at}`, '/*/blame/', ['*', 'GPTBot']],
    [(at) => `/index.php?article=${at}`, '/*?article=', ['GPTBot']],
    [(at) => `/photo-${at}.jpg?size=9`, '/*?size=', ['GPTBot']],
    [(at) => `/blog/${at}`, '/blog/', ['GPTBot']],
  ])('%#', async (targetOf, rule, tokens) => expect(tokensFor(await logWith(targetOf), [rule])).toEqual(tokens));

  test('a trap that holds a page of the sitemap is not suggested for search engines', () => {
    const site = { pages: { items: [{ url: '/shop/?color=red', sitemap: 'sitemap.xml' }] }, resources: { items: [] } };
    expect(choicesFor(week.tally, { rules: COLOR, site })).toMatchObject([
      {
        tokens: ['ClaudeBot', 'AhrefsBot'],
        effect: expect.stringContaining('1 page of your sitemap: /shop/?color=red'),
      },
    ]);
  });
});

test("Apple's Messages is not Meta", () =>
  expect(claimOf('Mozilla/5.0 Safari/601.2.4 facebookexternalhit/1.1 Facebot Twitterbot/1.0').token).toBe(
    '(Apple Messages)',
  ));

test("Claude Code's addresses are not kept for verifying", async () => {
  const { tally } = await logFrom(logOf([request({ agent: 'Claude-User (claude-code/2.1; +https://example.com)' })]));
  expect(tally.crawlers.get('claude-user')).toMatchObject({ requests: 1, senders: new Map() });
});

describe('findings', () => {
  const findingsIn = async (requests) => reportOn(await logFrom(logOf(requests))).findings;

  test('nobody is accused where the server has no robots.txt', async () =>
    expect(await findingsIn([request({ target: '/robots.txt', status: 404 }), request()])).toEqual([
      { text: expect.stringContaining('404') },
    ]));

  test('where several crawlers that obey seem not to, no server rule is urged', async () => {
    const findings = await findingsIn(['GPTBot', 'CCBot'].map((agent) => request({ agent })));
    expect(findings[0].text).toContain('live yet');
    expect(findings.map(({ step }) => step)).toEqual([undefined, undefined, undefined]);
  });

  test('a script that fetches the whole site is named', async () =>
    expect(
      await findingsIn(
        Array.from({ length: 300 }, (_, at) => request({ agent: 'python-requests/2.32', target: `/${at}` })),
      ),
    ).toEqual([{ text: expect.stringContaining('python-requests') }]));
});
