import { describe, expect, test } from 'vitest';
import { crawlerCard } from '../../server/src/reports/crawlerCard';
import { MARKDOWN, PLAIN } from '../../server/src/reports/style';
import { CRAWLERS, findCrawler, MAIN_SEARCH_ENGINES, tokensOf } from '../../server/src/crawlers/catalogue';
import { nearMissOf } from '../../server/src/crawlers/nearMiss';
import { isRecognised } from '../../server/src/crawlers/recognised';
import { claimedCrawler } from '../../server/src/crawlers/userAgent';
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
    for (const url of [crawler.docsUrl, crawler.sourceUrl, crawler.ipRangesUrl].filter(Boolean))
      expect(url).toMatch(/^https:\/\/[^\s()]+$/);
    for (const text of [crawler.about, crawler.blockEffect, ...(crawler.notes ?? [])].filter(Boolean))
      expect(text).toMatch(/^\S.*\.$/);
    expect(crawlerCard(token, undefined, PLAIN).length).toBeLessThan(1400);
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
      'no claim',
    ],
  ],
  ['HTTrack', ['no verified documentation']],
  ['Difbot', ['unknown token', 'Did you mean `Diffbot`']],
])('the card of %s has its facts', (token, facts) => {
  const card = crawlerCard(token, undefined, MARKDOWN);
  expect(facts.filter((fact) => !card.includes(fact))).toEqual([]);
});
