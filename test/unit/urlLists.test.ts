import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readNames } from '../../server/src/crawlers/typedNames';
import { textOfList } from '../../server/src/inputs/bytes';
import { projectFilesIn } from '../../server/src/inputs/folders';
import { joinPath, nameOf, parentOf } from '../../server/src/inputs/host';
import { parseSitemap } from '../../server/src/inputs/sitemap';
import { parseList, readTypedList } from '../../server/src/inputs/urlList';
import { readUrlSource } from '../../server/src/inputs/urlSource';
import { nodeHost } from '../../server/src/node/host';
import { project } from '../support/cli';
import { sitemap, sitemapIndex, siteOf } from '../support/site';

const E = 'https://example.com';
const [A, B] = [`${E}/a.pdf`, `${E}/b`];

describe('a table', () => {
  test.each([
    `URL,Last crawled\r\n${A},2026-10-11\r\n${B},N/A\r\n`,
    `Top pages,Clicks,CTR\n${A},"1,200",3%\n${B},4,1%\n,,`,
    `"Internal - All"\n"Address","Content Type","Canonical"\n"${A}","text/html; charset=UTF-8","${B}"\n"${B}","",""`,
    `sep=;\nBericht;;\n;;\nKlicks;Zielseite;CTR\n3;${A};3,2\n4;${B};1,0`,
    `Property,${E}/\n\nURL,Clicks,CTR\n${A},1,2\n${B},3,4`,
    `Title|URL\n"Two\nlines"|${A}\nOne|${B}`,
    `URL,Date\n${A},1\nURL,Date\n${B},2`,
    `Report\nAddress\n${A}\n"${B}"`,
    `${A}\t12\n${B}\t7`,
    `"${A}",x\n${B},y`,
  ])('gives its URLs: %j', (text) => expect(readTypedList(text).urls).toEqual([A, B]));

  test.each([
    `${A},2026-10-11`,
    `Pages of October\n${A};11.10.2026;3,2\n${B};12.10.2026;4,1`,
    `${A},text/html; charset=UTF-8,200\n${B},text/html; charset=UTF-8,200`,
    `${A},200\n${B},404`,
    `${A},${B}`,
    `${A},\n${B},`,
    '/search?tags=red,dark blue',
    '/day/x,2026-10-11\n/b\n/c',
  ])('without a header is never guessed at: %j', (text) =>
    expect(() => readTypedList(text)).toThrow('may be one URL or a row'),
  );

  test('keeps a separator inside a URL', () => {
    expect(readTypedList(`URL,Date\n"${B},c",1`).urls).toEqual([`${B},c`]);

    expect(readTypedList(`URL\n${A},2026-10-11`).urls).toEqual([`${A},2026-10-11`]);
  });

  test('keeps an entry that is no URL, to be reported', () => {
    expect(readTypedList('admin\t2026-10-11\n/b\t2026-10-11').urls).toEqual(['admin', '/b']);
    expect(readTypedList('admin\n/b').urls).toEqual(['admin', '/b']);
    expect(readTypedList('/a\nurl\n/b').urls).toEqual(['/a', 'url', '/b']);
  });

  test.each([
    [`URL,Date\n${B},c,2026-10-11`, /more cells/],
    [`URL,Date\n"${A},1\n${B},2`, /quotation mark/],
  ])('is refused where it is broken: %j', (text, cause) => expect(() => readTypedList(text)).toThrow(cause));

  test('names the column that it has chosen', () =>
    expect(readTypedList(`Source,Destination\n${A},${B}`).guess).toMatch('only "Source"'));
});

test.each([
  '/map/@52.5,13.4',
  '/tags/red,blue\n/tags/a,b',
  '/list?ids=1,2,3\n/list.php?ids=4,5,6',
  '/img/w_100,h_200/a.jpg\n/img/w_300,h_200/b.jpg',
  '/news/7,114883,title.html\n/news/7,114884,other.html',
  '/a.html;jsessionid=1\n/b.html;jsessionid=2',
  '/??a.js,b.js',
  '/files/Smith, John.pdf',
  '/events/2026-10-01,2026-10-11',
  '/a.pdf,b\n/c',
  '/css?family=a|b',
])('a plain list stays whole: %j', (text) => expect(readTypedList(text).urls).toEqual(text.split('\n')));

describe('one XML document', () => {
  test.each([
    `<s:urlset xmlns:s="x"><s:url><s:loc>${A}</s:loc><image:loc>/no</image:loc></s:url><s:url><s:loc>${B}</s:loc></s:url></s:urlset>`,
    `<rss><channel><link>${E}</link><item><guid>/no</guid><link>${A}</link><atom:link href="/no"/></item><item><guid>${B}</guid></item><item><guid isPermaLink="false">1</guid></item></channel></rss>`,
    `<rdf:RDF><channel><link>${E}</link></channel><item><link>${A}</link></item><item><link>${B}</link></item></rdf:RDF>`,
    `\n<?xml version="1.0"?><feed xml:base="${E}/"><link href="/no"/><entry><link rel="edit" href="/no"/><link href="${A}"/></entry><entry><link rel="alternate" href="b"/></entry></feed>`,
  ])('gives its pages (%#)', (xml) => expect(parseSitemap(xml)).toEqual({ kind: 'pages', locations: [A, B] }));

  test('may be an index', () => expect(parseSitemap(sitemapIndex(A))).toEqual({ kind: 'index', locations: [A] }));

  test.each([
    ['<!DOCTYPE html><p>', /web page/],
    ['<svg/>', /no sitemap/],
    [`<urlset>${'<a>'.repeat(200)}`, /too deeply/],
  ])('is refused with the cause (%#)', (xml, cause) => expect(() => parseList(xml)).toThrow(cause));
});

describe('bytes', () => {
  const declaring = (encoding, path) => `<?xml version="1.0" encoding="${encoding}"?>${sitemap(path)}`;
  const urlsIn = async (bytes) => parseList(await textOfList(bytes)).locations;

  test.each([
    Buffer.from(declaring('windows-1252', '/\xE9\x80'), 'latin1'),
    gzipSync(Buffer.from(declaring('ISO-8859-15', '/\xE9\xA4'), 'latin1')),
    Buffer.from(`\uFEFF${declaring('UTF-16', '/é€')}`, 'utf16le').swap16(),
    Buffer.from(declaring('utf-16', '/é€')),
    Buffer.from('\uFEFFURL\tTitle\r\n/é€\tx\r\n', 'utf16le'),
    Buffer.concat([Buffer.from('URL,Title\n/é€,'), Buffer.from([0xe9])]),
  ])('are decoded as they say (%#)', async (bytes) => expect(await urlsIn(bytes)).toEqual(['/é€']));

  test.each([
    [Buffer.from('/café', 'latin1'), /not UTF-8/],
    [Buffer.from(declaring('klingon', '/')), /"klingon" is unknown/],
    [gzipSync('/a\n/b\n').subarray(0, -6), /whole gzip/],
    [Buffer.from('PK\x03\x04'), /ZIP/],
  ])('are refused with the cause (%#)', (bytes, cause) => expect(urlsIn(bytes)).rejects.toThrow(cause));
});

describe('a sitemap index', () => {
  const read = (files, index = 'sitemap.xml', network = false) =>
    readUrlSource(nodeHost, join(project(files).folder, index), network);
  const hrefs = ({ unfetched }) => unfetched.map(({ href }) => href);

  test('leads to files by path and by name, and ends where it loops', async () => {
    const list = await read({
      'sitemap.xml': sitemapIndex(`${E}/sitemap.xml`, `${E}/en/a.xml`, `${E}/cdn/b%20c.xml.gz`, `${E}/more/index.xml`),
      'a.xml': sitemap('/no'),
      'en/a.xml': sitemap('/1'),
      'b c.xml.gz': gzipSync(sitemap('/2')),
      'more/index.xml': sitemapIndex(`${E}/sitemap.xml`, `${E}/more/index.xml`, `${E}/en/a.xml`, 'c.txt'),
      'more/c.txt': '/3',
    });
    expect(list).toMatchObject({ urls: ['/1', '/2', '/3'], unfetched: [], failures: [] });
    expect(list.files).toHaveLength(5);
  });

  test.each([
    [[`${E}/en/sitemap.xml`]],
    [[`${E}/sitemap.xml?page=1`, `${E}/sitemap.xml?page=2`]],
    [[`${E}/en/a.xml`, `${E}/de/a.xml`]],
    [[`${E}/a.xml`, 'https://shop.example.com/a.xml']],
    [[`${E}/sitemap.xml`, 'https://shop.example.com/sitemap.xml']],
  ])('takes no file for another of the same name: %j', async (entries) =>
    expect(hrefs(await read({ 'sitemap.xml': sitemapIndex(...entries), 'a.xml': sitemap('/1') }))).toEqual(entries),
  );

  test('never leads out of its folder', async () => {
    const entries = ['../out.xml', `${E}/..%2Fout.xml`, `${E}/up/out.xml`];
    const { folder } = project({ 'out.xml': sitemap('/no'), 'site/sitemap.xml': sitemapIndex(...entries) });
    symlinkSync('..', join(folder, 'site/up'));
    const list = await readUrlSource(nodeHost, join(folder, 'site/sitemap.xml'), false);
    expect([list.urls.length, list.failures.length, list.unfetched.length]).toEqual([0, 1, 2]);
  });

  test('uses the network only by agreement, and tells what failed', async () => {
    const { address, requests } = await siteOf({ '/a.xml': sitemap('/1'), '/page.xml': '<html>', '/empty.xml': '' });
    const files = { 'sitemap.xml': sitemapIndex(...['a', 'page', 'empty', 'gone'].map((n) => `${address}/${n}.xml`)) };
    expect(hrefs(await read(files))).toHaveLength(4);
    expect(requests).toEqual([]);
    expect(await read(files, 'sitemap.xml', true)).toMatchObject({
      urls: ['/1'],
      failures: [/web page/, /empty/, /status 404/].map((cause) => expect.stringMatching(cause)),
    });
  });

  test('agreeing to one host does not reach another that a fetched index names', async () => {
    const other = await siteOf({ '/b.xml': sitemap('/2') });
    const { address } = await siteOf({ '/i.xml': sitemapIndex(`${other.address}/b.xml`) });
    const list = await read({ 'sitemap.xml': sitemapIndex(`${address}/i.xml`) }, 'sitemap.xml', [
      new URL(address).host,
    ]);
    expect(hrefs(list)).toEqual([`${other.address}/b.xml`]);
    expect(other.requests).toEqual([]);
  });

  test('at an address is followed, with its password for that site alone', async () => {
    const [own, other] = [await siteOf({ '/a.xml': sitemap('/1') }), await siteOf({ '/b.gz': gzipSync('/2') })];
    own.pages['/i.xml'] = sitemapIndex(`${own.address}/i.xml`, '/a.xml', `${other.address}/b.gz`);
    const list = await readUrlSource(nodeHost, `${own.address.replace('//', '//a:b@')}/i.xml`, false);
    expect(list).toMatchObject({ urls: ['/1', '/2'], files: [], failures: [] });
    const sent = [...own.requests, ...other.requests].map(({ authorization }) => authorization);
    expect(sent).toEqual(['Basic YTpi', 'Basic YTpi', undefined]);
  });
});

test.each([
  ['Google', 'Googlebot'],
  ['bing', 'bingbot'],
  ['Microsoft', 'bingbot'],
  ['Googelbot', 'Googlebot'],
  ['Googelbot/2.1', 'Googlebot'],
  ['OpenAI', 'GPTBot'],
  ['Claude', 'ClaudeBot'],
  ['Common Crawl', 'CCBot'],
])('the agent %s is asked about', (agent, meant) => expect(() => readNames([agent])).toThrow(`Did you mean ${meant}`));

test.each(['googlebot', 'Yandex', '*', 'x', 'ShopMonitor', 'HTTrack', ' '])('the agent "%s" is taken', (agent) =>
  readNames([agent]),
);

test('paths may be URIs', () => {
  expect(joinPath('vfs://host/a', 'b c/#(1)')).toBe('vfs://host/a/b%20c/%23%281%29');
  expect(joinPath('git:/?ref%3D1', 'a')).toBe('git:/a?ref%3D1');
  expect(nameOf('git:/a/b%20c?x/y')).toBe('b c');
  expect(['vfs://host/a/b', 'vfs://host/a', 'vfs://host/', 'mem:/a?q', 'C:/a', '/a'].map(parentOf)).toEqual([
    'vfs://host/a',
    'vfs://host/',
    'vfs://host/',
    'mem:/?q',
    'C:/',
    '/',
  ]);
});

test('a walk goes on after a folder that it cannot read', async () => {
  const { folder } = project({ 'a/robots.txt': '', 'b/robots.txt': '' });
  const host = { ...nodeHost, list: (path) => (path.endsWith('/a') ? Promise.reject('denied') : nodeHost.list(path)) };
  const seen = [];
  for await (const path of projectFilesIn(host, folder, (error) => void seen.push(error))) seen.push(path);
  expect(seen).toEqual(['denied', `${folder}/b/robots.txt`]);
});
