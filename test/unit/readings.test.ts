import { describe, expect, test } from 'vitest';
import { testUrls } from '../../server/src/reports/urlTest';
import { Analysis } from '../../server/src/engine/analysis';
import { GOOGLE, STANDARD } from '../../server/src/engine/readings';
import { allows, file } from '../support/text';

test.each([
  // file, crawler, URL, allowed under google, allowed under standard
  ['UA: a | Crawl-delay: 5 | | UA: b | Disallow: /', 'a', '/x', false, false],
  ['UA: a | Crawl-delay: 5 | Disallow: | UA: b | Disallow: /', 'a', '/x', true, true],
  ['UA: * | Disallow: / | UA: a', 'a', '/x', true, true],
  ['UA: a | Disallow: /x | UA: A | Disallow: /y', 'a', '/y', false, false],
  ['UA: MJ12bot | Disallow: /', 'MJ12bot', '/', true, false],
  ['UA: MJ12bot | Disallow: /', 'MJ', '/', false, false],
  ['UA: foo/1.2 | Disallow: /', 'foo', '/', false, false],
  ['UA: foo,bar | Disallow: /', 'bar', '/', true, true],
  ['UA: * foo | Disallow: /', 'a', '/', false, false],
  ['UA: *foo | Disallow: /', 'foo', '/', true, true],
  ['UA: * | DisallowAITraining: /', 'a', '/', false, true],
  ['useragent * | dissalow /x', 'a', '/x', false, false],
  ['UA: * | Disallow /a:b', 'a', '/a:b', true, true],
  ['UA: * | Disallow: /%7Ea', 'a', '/~a', true, false],
  ['UA: * | Disallow: /a-%2A', 'a', '/a-*', true, false],
  ['UA: * | Disallow: /a-%2A', 'a', '/a-b', true, true],
  ['UA: * | Disallow: /a b', 'a', '/a b', true, false],
  ['UA: * | Disallow: /a%2fb', 'a', '/a/b', true, true],
  ['UA: * | Disallow: /a$b', 'a', '/a$b', false, false],
  ['UA: * | Disallow: /*.php$', 'a', '/a.php.php', false, false],
  ['UA: * | Disallow: /', 'a', '/robots.txt', false, true],
  ['UA: * | Disallow: / | Allow: /a/index.html', 'a', '/a/', true, true],
  ['UA: * | Disallow: /a/index.html', 'a', '/a/', true, true],
  ['UA: * | Disallow: /a | Allow: /a', 'a', '/a', true, true],
  ['UA: * | Disallow: /café', 'a', 'https://example.com/café#top', false, false],
  ['UA: * | Disallow: /%c3%a9', 'a', ' example.com/é ', false, false],
  ['UA: * | Disallow: /?q', 'a', 'HTTPS://example.com?q=1', false, false],
  ['UA: * | Disallow: /a\0b', 'a', '/a', false, false],
  ['UA: * | Disallow: /a | UA: Googlebot | Disallow: /b', 'Applebot', '/a', true, true],
  ['UA: * | Disallow: /a', 'AdsBot-Google', '/a', true, true],
  ['UA: __proto__ | Disallow: /', '__proto__', '/', false, false],
  ['UA: a | Disallow: /', 'constructor', '/', true, true],
])('%s: %s on %s', (short, agent, url, google, standard) => {
  expect(allows(file(short), agent, url, GOOGLE), 'google').toBe(google);
  expect(allows(file(short), agent, url, STANDARD), 'standard').toBe(standard);
});

test.each([
  ['UA: bingbot | Crawl-delay: 2 | | UA: X | Disallow: /', 'bingbot', '/a', true],
  ['UA: bingbot | # note | | UA: X | Disallow: /', 'bingbot', '/a', false],
  ['UA: * | Sitemap: https://example.com/s | UA: X | Disallow: /', 'bingbot', '/a', true],
  ['UA: * | Disallow /a', 'YandexBot', '/a', true],
  ['UA: * | Dissallow: /a', 'YandexBot', '/a', true],
  ['UA: Yandex extra | Disallow: /', 'YandexBot', '/a', true],
  ['UA: * | Disallow: | Disallow: /', 'YandexBot', '/a', true],
  ['UA: * | Allow: | Disallow: /', 'YandexBot', '/a', false],
  ['UA: * | Disallow: /a**b$ | Allow: /a*b', 'YandexBot', '/ab', true],
])('%s: %s on %s, in its own reading', (short, agent, url, allowed) =>
  expect(allows(file(short), agent, url)).toBe(allowed),
);

test('Google cuts a line at 16,663 bytes', () => {
  const text = file(`UA: * | Disallow: /${'a'.repeat(20_000)}`);
  const url = (length) => `/${'a'.repeat(length)}`;
  expect(allows(text, 'a', url(16_651), GOOGLE), 'shorter than what is left').toBe(true);
  expect(allows(text, 'a', url(16_652), GOOGLE), 'as long as what is left').toBe(false);
  expect(allows(text, 'a', url(16_652), STANDARD)).toBe(true);
});

describe('a URL test', () => {
  const ask = (short, agent, url = '/a') => testUrls(new Analysis(file(short)), agent, [url]);

  test("uses Google's reading for Google's crawlers only", () => {
    expect(ask('UA: *', 'Googlebot/2.1').reading).toBe('google');
    expect(ask('UA: *', 'Applebot').reading).toBe('standard');
  });

  test('gives the deciding line, or none', () => {
    const lineFor = (url) => ask('UA: * | Disallow: /a | Disallow: /a', 'x', url).results[0].line;
    expect(lineFor('/a')).toBe(1);
    expect(lineFor('/b')).toBeNull();
  });

  test.each([
    ['UA: * | Crawl-delay: 0.5', 0.5],
    ['UA: * | Crawl-delay: 5 | Disallow: | UA: a | Disallow: /x', null],
    ['UA: b | Crawl-delay: 5 | UA: a | Disallow: /x', null],
    ['UA: a | Crawl-delay: 9 | Disallow: | UA: a | Crawl-delay: 3', 3],
    ['UA: a | Crawl-delay: 10s', null],
  ])('%s gives a delay of %s', (short, delay) => expect(ask(short, 'a').crawlDelay).toBe(delay));
});
