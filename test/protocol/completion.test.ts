import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CRAWLERS } from '../../server/src/crawlers/catalogue';
import { project } from '../support/cli';
import { LspClient, RICH_CLIENT } from '../support/lspClient';
import { allows, file, findingsOf, isProblem } from '../support/text';

let client;
beforeAll(async () => (client = await LspClient.start(RICH_CLIENT)));
afterAll(() => client.stop());

/** Opens a text in which `‸` marks the cursor. */
async function marked(short, uri) {
  const text = file(short);
  const lines = text.slice(0, text.indexOf('‸')).split('\n');
  return {
    robots: await client.open(text.replace('‸', ''), uri),
    position: { line: lines.length - 1, character: lines.at(-1).length },
  };
}

const SITE = { 'admin/users/a.html': '', 'my #1/a': '', 'a.html': '', '.git/a': '', 'sitemap-news.xml': '' };
const WORDPRESS = { 'wp-admin/a': '', 'admin-tools/a': '', 'sitemap.xml.gz': '', 'sitemap_index.xml': '' };

async function complete(short, context = undefined, files = SITE) {
  const { robots, position } = await marked(short, pathToFileURL(join(project(files).folder, 'robots.txt')).href);
  const { items } = await robots.ask('completion', { position, context });
  return { items, labels: items.map(({ label }) => label), first: items[0] && robots.after([items[0].textEdit]) };
}

describe('completion', () => {
  test.each([
    ['UA: moz‸', 'UA: dotbot'],
    ['UA:gpt‸', 'UA: GPTBot'],
    ['UA: Goo‸gelbot # why', 'UA: Googlebot # why'],
    ['UA: ai training‸', 'UA: __usage_ai-training'],
    ['UA: * | Di‸', 'UA: * | Disallow: \0'],
    ['UA: * | Di‸sa: /a', 'UA: * | Disallow: /a'],
    ['UA: * | Content-Signal: search=yes,‸', 'UA: * | Content-Signal: search=yes, ai-input='],
    ['UA: * | Content-Usage: /a train-ai=‸', 'UA: * | Content-Usage: /a train-ai=y'],
    [
      'Sitemap: https://example.com/s.xml | Sitemap: ‸',
      'Sitemap: https://example.com/s.xml | Sitemap: https://example.com/sitemap-news.xml',
    ],
  ])('%s', async (short, result) => expect((await complete(short)).first).toBe(file(result).replace('\0', '')));

  test('tokens come most used first, and retired last', async () => {
    const { labels } = await complete('UA: ‸');
    expect(labels.slice(0, 3)).toEqual(['*', '__usage_ai-training', 'GPTBot']);
    expect(labels.slice(-10)).toContain('anthropic-ai');
  });

  test('directives fit the place, and starters an empty file', async () => {
    expect((await complete('‸')).labels).toEqual(expect.arrayContaining(['User-agent', 'Start: shop']));
    expect((await complete('‸')).labels).not.toContain('Disallow');
    expect((await complete('UA: Googlebot | ‸')).labels).not.toContain('Crawl-delay');
    expect((await complete('UA: dotbot | ‸')).labels).toContain('Crawl-delay');
  });

  test('paths come from the folder, encoded, and never from above it', async () => {
    expect((await complete('Disallow: /‸')).labels).toEqual([
      '/',
      '/admin/',
      '/my%20%231/',
      '/a.html',
      '/sitemap-news.xml',
    ]);
    expect((await complete('Disallow: /admin/u‸')).labels).toEqual(['/admin/u', '/admin/users/']);
    expect((await complete('Disallow: /../‸')).labels).toEqual([]);
  });

  test('nothing opens in a comment, or on an empty rule', async () => {
    expect((await complete('# UA: ‸')).labels).toEqual([]);
    expect((await complete('Disallow:‸', { triggerKind: 2, triggerCharacter: ':' })).labels).toEqual([]);
  });
});

describe('what is typed in full', () => {
  /** Enter takes the first item, so there must be none, or one that changes nothing and that no editor sorts down. */
  async function expectKept(short) {
    const { items, first } = await complete(`${short}‸`, undefined, { ...SITE, ...WORDPRESS });
    expect(first ?? file(short)).toBe(file(short));
    expect(items.map(({ preselect }) => preselect ?? false)).toEqual(items.map((_, position) => position === 0));
    expect(items.filter(({ filterText }) => filterText !== items[0].textEdit.newText)).toEqual([]);
    expect(items.map(({ sortText }) => sortText)).toEqual(items.map(({ sortText }) => sortText).sort());
  }

  test.each([
    ...['/', '/admin', '/Admin', '/admin/', '/wp', '/a', '/a.html', '/admin/u', 'admin', '/*.html$'].map(
      (path) => `UA: * | Disallow: ${path}`,
    ),
    'UA: * | Allow:/admin',
    'UA: * | Allow:/',
    ...['https://example.com/sitemap.xml', 'https://example.com/', 'https://example.org', '/sitemap.xml'].flatMap(
      (url) => [`Sitemap: ${url}`, `Sitemap: https://example.com/a.xml | Sitemap:${url}`],
    ),
    ...['*', 'Bingbot', 'APPLEBOT', 'Sogou', 'Google', 'AdsBot', 'SearchBot', 'Lighthouse', 'Monitor', 'Mine'].flatMap(
      (token) => [`UA: ${token}`, `UA:${token}`],
    ),
    'UA: Perplexity | Disallow: / | UA: Perplexity',
    'UA: * | Content-Signal: search=yes',
    'UA: * | Content-Signal: search=Yes',
    'UA: * | Content-Signal:search=yes,ai-train=NO',
    'UA: * | Content-Signal: search=yes ',
    'UA: * | Content-Usage: /a train-ai=N',
    'Allow',
    'sitemap',
    'UA: * | Disallow',
    'UA: * | allow',
    'UA: * | Host',
  ])('is kept: %s', expectKept);

  test('is kept for every documented token, in any letter case', async () => {
    for (const { token } of CRAWLERS)
      for (const typed of [token, token.toLowerCase(), token.toUpperCase()]) {
        const { robots, position } = await marked(`UA: ${typed}‸`);
        const { items } = await robots.ask('completion', { position });
        expect(items[0].textEdit.newText).toBe(typed);
      }
  });

  test('keeps the rest of the value', async () => {
    expect((await complete('Disallow: /ad‸vice # why')).first).toBe(file('Disallow: /advice # why'));
  });

  test.each([
    ['Disallow: /admin‸', '/admin', '/admin-tools/', '/wp-admin/'],
    ['Sitemap: https://example.com/sitemap.xml‸', 'https://example.com/sitemap.xml', 'sitemap.xml.gz'],
    ['UA: Bingbot‸', 'Bingbot', 'bingbot'],
    ['UA: Applebot‸', 'Applebot', 'Applebot-Extended'],
    ['UA: Google‸', 'Google', 'Googlebot'],
    ['UA: Yandex‸', 'Yandex', 'YandexBot'],
    ['UA: extended‸', 'extended', 'Google-Extended'],
  ])('still has suggestions below it: %s', async (short, ...expected) => {
    expect((await complete(short, undefined, WORDPRESS)).labels.slice(0, expected.length)).toEqual(expected);
  });
});

test.each([
  ['Bing', 'bingbot'],
  ['Goog', 'Googlebot'],
  ['Apple', 'Applebot'],
  ['Claude', 'ClaudeBot'],
  ['Anthropic', 'ClaudeBot'],
])('the unfinished %s finds %s first, whatever the editor scores', async (typed, token) => {
  const { items } = await complete(`UA: ${typed}‸`);
  expect(items[0].label).toBe(token);
  expect(new Set(items.map(({ filterText }) => filterText))).toEqual(new Set([typed]));
});

test('a path is found in a folder of more entries than the list shows', async () => {
  const files = Object.fromEntries(Array.from({ length: 600 }, (_, index) => [`page${index}.html`, '']));
  expect((await complete('Disallow: /page99‸', undefined, files)).labels).toContain('/page99.html');
});

describe('starters', () => {
  const starters = async () => (await complete('‸')).items.filter(({ label }) => label.startsWith('Start:'));

  test('give no warning but that staging closes the site, and insert what they show', async () => {
    const items = await starters();
    expect(items).toHaveLength(5);
    for (const { label, documentation, textEdit } of items) {
      const codes = findingsOf(documentation)
        .filter(isProblem)
        .map(({ code }) => code);
      expect(codes).toEqual(label.includes('staging') ? ['blocks-search'] : []);
      expect(textEdit.newText.replace(/\$\{1:(.*?)\}|\\(\$)/g, '$1$2')).toBe(documentation);
    }
  });

  test.each(['/cart', '/checkout', '/account'])('the shop closes %s, but no longer name', async (page) => {
    const { documentation } = (await starters()).find(({ label }) => label === 'Start: shop');
    const isOpen = (ending) => allows(documentation, 'Googlebot', page + ending);
    expect(['', '?step=1', '/', '/1', 'oons', 'ing', '-help'].filter(isOpen)).toEqual(['oons', 'ing', '-help']);
  });
});
