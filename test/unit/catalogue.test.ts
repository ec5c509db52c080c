import { describe, expect, test } from 'vitest';
import {
  CRAWLERS,
  fallbacksOf,
  findCrawler,
  labelsOf,
  MAIN_SEARCH_ENGINES,
  operatorOf,
  tokensOf,
} from '../../server/src/crawlers/catalogue';
import { nearMissOf } from '../../server/src/crawlers/nearMiss';
import { isRecognised } from '../../server/src/crawlers/recognised';
import { claimedCrawler } from '../../server/src/crawlers/userAgent';
import { crawlerCard } from '../../server/src/reports/crawlerCard';
import { MARKDOWN, PLAIN } from '../../server/src/reports/style';
import { isName } from '../../server/src/syntax/tokens';

describe.each(CRAWLERS)('$token', (crawler) => {
  test('is consistent', () => {
    const { token, fallsBackTo = [], seeAlso = [], replacedBy, companion } = crawler;
    expect(isName(token)).toBe(true);
    expect(findCrawler(token.toUpperCase())).toBe(crawler);
    for (const other of [...fallsBackTo, ...seeAlso, replacedBy, companion].filter(Boolean))
      expect(findCrawler(other)?.token).toBe(other);
    // The engine follows one step of fallback.
    for (const other of fallsBackTo) expect(findCrawler(other).fallsBackTo).toBeUndefined();
    if (companion) expect(findCrawler(companion).companion).toBe(token);
    if (replacedBy) expect(crawler.retired, 'one that is replaced is retired').toBe(true);
    if (replacedBy) expect(findCrawler(replacedBy).retired, 'its successor is not').toBeUndefined();
    if (crawler.crawlDelayMax ?? crawler.suggestedDelay) expect(crawler.crawlDelay).toBe('yes');
    if (crawler.controlOnly) expect(crawler.userAgent).toBeUndefined();
    if (crawler.unverifiable) expect(crawler.ipRanges ?? crawler.ipRangesUrl ?? crawler.reverseDns).toBeUndefined();
    if (crawler.userAgent) expect(claimedCrawler(crawler.userAgent)).toBe(crawler);
    if (!crawler.docsUrl) expect(crawler.secondHand).toBe(true);
    for (const url of [crawler.docsUrl, crawler.sourceUrl, crawler.ipRangesUrl, crawler.secondIpRangesUrl].filter(
      Boolean,
    ))
      expect(url).toMatch(/^https:\/\/[^\s()]+$/);
    for (const text of [crawler.about, crawler.blockEffect, ...(crawler.notes ?? [])].filter(Boolean))
      expect(text).toMatch(/^\S.*\.$/);
    expect(crawlerCard(token, undefined, PLAIN).length).toBeLessThan(1400);
  });

  test('is described for a site owner', () => {
    const card = crawlerCard(crawler.token, undefined, PLAIN);
    const headingParts = card.split('\n')[0].toLowerCase().split(' · ');
    expect(new Set(headingParts).size).toBe(headingParts.length);
    expect(card).not.toMatch(/\b(operator|sources|these facts|fallback|token|ai\.robots\.txt list)\b/i);
    // Lists show each of these with no other text around it.
    for (const row of [crawler.about, crawler.blockEffect, crawler.offeredBeside?.reason].filter(Boolean))
      expect(row).not.toMatch(/^(Is|Was|It) |\b(that training|those answers|set separately)\b/);
  });
});

test('there are six main search engines', () => {
  expect(tokensOf(MAIN_SEARCH_ENGINES).sort()).toEqual([
    'Applebot',
    'Baiduspider',
    'DuckDuckBot',
    'Googlebot',
    'YandexBot',
    'bingbot',
  ]);
});

test('an operator is not repeated beside a token of the same name', () => {
  expect(labelsOf(findCrawler('Diffbot'))).toEqual(['Search']);
  expect(labelsOf(findCrawler('Diffbot-User'))).toEqual(['Diffbot', 'User fetches']);
});

test.each([
  ['Applebot', 'Apple', ['Googlebot']],
  ['GPTBot', 'OpenAI', []],
  ['yandex', 'Yandex', []],
  ['YandexAdditionalBot', 'Yandex', ['Yandex']],
  ['YandexMetrika', 'Yandex', []],
  ['YandexMarket', 'Yandex', ['Yandex']],
  ['yandexpagechecker', 'Yandex', ['Yandex']],
  ['NotYandex', undefined, []],
])('%s is run by %s and falls back to %j', (token, operator, fallbacks) => {
  expect([operatorOf(token), fallbacksOf(token)]).toEqual([operator, fallbacks]);
});

test('a Yandex robot reads the Yandex group unless it heeds only its own name', () => {
  for (const { token, ignoresWildcardGroup } of CRAWLERS.filter((crawler) => /^Yandex./.test(crawler.token)))
    expect(fallbacksOf(token), token).toEqual(ignoresWildcardGroup ? [] : ['Yandex']);
});

test('the cost of blocking Google-Extended includes grounding', () => {
  expect(findCrawler('Google-Extended').blockEffect).toContain('grounding');
});

test.each(['CloudflareBrowserRenderingCrawler', 'Cotoyogi', 'ICC-Crawler', 'TerraCotta', 'SemrushBot-COUB'])(
  '%s is recognised',
  (name) => expect(isRecognised(name)).toBe(true),
);

test('the long tail is recognised by whole name', () => {
  expect(
    ['WebZIP', 'wget', 'curl', 'Offline Explorer', 'Timpibot', 'Mail.RU_Bot'].filter((name) => !isRecognised(name)),
  ).toEqual([]);
  expect(['wgetter', 'MyWebZIP', '', 'constructor'].filter(isRecognised)).toEqual([]);
});

test.each([
  ['Difbot', 'Diffbot'],
  ['Googelbot', 'Googlebot'],
  ['GPT-Bot', 'GPTBot'],
  ['GTPBot', 'GPTBot'],
  ['Bimgbot', 'bingbot'],
  ['dottbot', 'dotbot'],
  ['Googlebot Image', 'Googlebot-Image'],
  ['Diffbot_User', 'Diffbot-User'],
  ['factbot', undefined],
  ['hotbot', undefined],
  ['PestBot', undefined],
  ['SemrushBot-XY', undefined],
  ['YandexMarket', undefined],
])('%s is a near miss of %s', (typed, meant) => expect(nearMissOf(typed)?.token).toBe(meant));

test.each([
  [
    'Diffbot',
    [
      'Knowledge Graph',
      'not used for AI training',
      'one group for each',
      'Crawlbot and Extract',
      '0.25 s',
      'publishes no',
    ],
  ],
  ['Diffbot-User', ['a person opens', 'Crawl-delay:** not documented']],
  [
    'dotbot',
    [
      'Moz Link Index',
      'Crawl-delay:** follows it',
      'once in each index crawl',
      "can't be verified",
      'rogerbot',
      'Chrome-Lighthouse',
    ],
  ],
  [
    'CCBot',
    [
      'CCBot/2.0',
      '18.97.14.88/30',
      '2600:1f28:365:8000::/56',
      'crawl.commoncrawl.org',
      'ccbot.json',
      'cookies',
      '429 and 5xx',
      'past crawls stay',
      'opt-out registry',
      'GPT-3',
      'Cloudflare',
      'does not prove a request fake',
    ],
  ],
  ['KimiBot', ['Moonshot AI · AI training', 'kimibot.json']],
  ['Kimi-SearchBot', ['Moonshot AI · AI search']],
  ['Kimi-User', ['with exceptions', 'may not apply']],
  ['Storebot-Google', ['with exceptions', 'special-crawlers.json', 'under `google.com`']],
  ['Mediapartners-Google', ['Ad Manager']],
  ['FeedFetcher-Google', ['user-triggered-fetchers.json', 'user-triggered-fetchers-google.json']],
  ['bingbot', ['reportedly only until 1 March 2027']],
  ['Bytespider', ['Cloudflare', 'unconfirmed']],
  ['meta-externalagent', ['AS32934', 'peering/geofeed']],
  ['HTTrack', ['no verified documentation']],
  ['Difbot', ['not a documented token', 'Did you mean `Diffbot`']],
])('the card of %s has its facts', (token, facts) => {
  const card = crawlerCard(token, undefined, MARKDOWN);
  expect(facts.filter((fact) => !card.includes(fact))).toEqual([]);
});
