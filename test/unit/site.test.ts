import * as fc from 'fast-check';
import { writeFileSync } from 'node:fs';
import { join, normalize, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Sites } from '../../server/src/lsp/sites';
// It gives the server its timers.
import 'vscode-languageserver/node';
import { resolved } from '../../server/src/inputs/site/page';
import { SiteReader } from '../../server/src/inputs/site/reader';
import { SiteWatch } from '../../server/src/lsp/siteWatch';
import { nodeHost } from '../../server/src/node/host';
import { project } from '../support/cli';
import { memoryHost, surroundingsOf } from '../support/memoryHost';
import { file, fixesFor } from '../support/text';

const PAGE = '<!doctype html><link rel="stylesheet" href="/assets/site.css">';
const BUILT = { 'robots.txt': '', 'index.html': PAGE };
const PLACE = { folder: '/project', label: 'project', kind: 'built' };
const NO_PROGRESS = { token: {}, begin() {}, report() {}, done() {} };

const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const urlsOf = ({ items }) => items.map(({ url }) => url).sort();
const sitemap = (...paths) =>
  `<urlset>${paths.map((path) => `<url><loc>https://example.com${path}</loc></url>`).join('')}</urlset>`;
const index = (...files) =>
  `<sitemapindex>${files.map((file) => `<sitemap><loc>https://example.com/${file}</loc></sitemap>`).join('')}</sitemapindex>`;

async function readerOf(host) {
  const reader = new SiteReader(host, PLACE);
  await reader.read();
  return reader;
}

describe('the first fix for a blocked script', () => {
  test.each([
    ['Disallow: /*? | Disallow: /private/', '/main.js?v=3', 'Allow: /main.js?'],
    ['Disallow: /assets/', '/assets/main-1a2b.js', 'Allow: /assets/*.js$'],
    ['Disallow: /assets/ | Disallow: /assets/old/', '/assets/main.js', 'Allow: /assets/main.js$'],
  ])('under %s opens nothing else that is blocked', async (rules, script, added) => {
    const surroundings = await surroundingsOf({
      ...BUILT,
      'index.html': `<!doctype html><script src="${script}"></script>`,
    });
    const [{ text }] = fixesFor(file(`UA: * | ${rules}`), 'blocks-assets', { surroundings });
    expect(text).toBe(file(`UA: * | ${rules} | ${added}`));
  });
});

describe('finding the site', () => {
  test('it is the folder of the file, where that holds pages', async () =>
    expect((await surroundingsOf(BUILT)).site).toMatchObject({
      isWhole: true,
      summary: 'Found the site in project: 1 page and 0 sitemaps.',
    }));

  test.each(['dist', 'out', 'build', '_site', 'dist/client'])('it is %s, which has its own copy', async (label) => {
    const files = { 'package.json': '', 'public/robots.txt': '', ...within(label, BUILT) };
    expect((await surroundingsOf(files, 'public')).site).toMatchObject({ label, isWhole: true });
  });

  test('a build folder without a copy is not the site', async () =>
    expect((await surroundingsOf({ 'public/robots.txt': '', 'dist/index.html': PAGE }, 'public')).site).toBe(
      undefined,
    ));

  test('a build folder that is a link is not the site', async () => {
    const files = { 'public/robots.txt': '', ...within('dist/client', BUILT) };
    const { site } = await surroundingsOf(files, 'public', memoryHost(files, ['dist/client']));
    expect(site).toBe(undefined);
  });

  test('files that a build adds to are only a part', async () => {
    const { site } = await surroundingsOf({ 'package.json': '', ...within('public', BUILT) }, 'public');
    expect(site).toMatchObject({ isWhole: false, summary: expect.stringContaining('part of the site') });
  });

  test.each([
    `---\nlayout: home\n---\n${PAGE}`,
    `{% extends "base.html" %}${PAGE}`,
    `${PAGE}<script type="module" src="/src/main.ts"></script>`,
    `${PAGE}<link rel="icon" href="%PUBLIC_URL%/favicon.ico">`,
  ])('nothing is claimed from the source %j', async (source) => {
    const { site } = await surroundingsOf({ ...BUILT, 'index.html': source });
    expect(site).toMatchObject({ isWhole: false, summary: expect.stringContaining('Skipped 1 unbuilt source.') });
    expect([...site.pages.items, ...site.resources.items]).toEqual([]);
  });
});

test.each([
  ['https://elsewhere.test/@me/post', []],
  ['https://example.com/en/', ['example.com']],
])('the lone canonical link %s does not move the site', async (canonical, hosts) => {
  const { site } = await surroundingsOf({
    ...BUILT,
    'index.html': `${PAGE}<link rel="canonical" href="${canonical}">`,
  });
  expect(site).toMatchObject({ base: '/', hosts });
});

test('a page has the address that it or a sitemap states, and loads files from there', async () => {
  const { site } = await surroundingsOf({
    ...BUILT,
    'a/index.html': '<img src="one.png"><script src="../app.js?v=1"></script><img src="https://other.test/x.png">',
    'b/index.html': '<img src="one.png"><img src="/assets/../two.png">',
    'c.html': '<link rel="canonical" href="https://example.com/c">',
    'é d.html': '<base href="/e/"><img src="one.png">',
    '404.html': '',
    'sitemap.xml': sitemap('/a/', '/only-listed'),
  });
  expect(urlsOf(site.pages)).toEqual(['/', '/%C3%A9%20d', '/a/', '/b/', '/c', '/only-listed']);
  expect(urlsOf(site.resources).join(' ')).toBe(
    '/a/one.png /app.js?v=1 /assets/site.css /b/one.png /e/one.png /two.png',
  );
});

test('tags are read in any letter case, but not in comments or scripts', async () => {
  const { site } = await surroundingsOf({
    'index.html': `<META NAME=Robots CONTENT="noindex"><meta http-equiv=refresh content="0; url=/a">
      <link rel="shortcut icon" href=/i.ico><link rel=preload as=script href=/p.js><link rel=preload as=font href=/f>
      <meta property="og:image" content="/og?a=1&amp;b=2"><img src=/first.png src=/second.png><a href=/a src=/b>
      <script nomodule src=/old.js></script><script>'<img src=/quoted.png>'</script><!-- <img src=/gone.png> -->`,
  });
  expect(site.pages.items).toMatchObject([{ noindex: true, isRedirect: true }]);
  expect(site.resources.items.map(({ kind, url }) => `${kind} ${url}`)).toEqual([
    'icon /i.ico',
    'script /p.js',
    'preview /og?a=1&b=2',
    'image /first.png',
  ]);
});

test('a folder whose name has marks of a URL keeps what its pages load', async () => {
  const { site } = await surroundingsOf({ ...BUILT, 'c#/index.html': '<img src="one.png">' });
  expect(urlsOf(site.resources)).toContain('/c%23/one.png');
});

test('plain references are resolved as a browser does it', async () => {
  const written = fc.array(fc.constantFrom('../', './', '/', 'a', 'b.c', '..', '.'), { maxLength: 5 });
  const property = fc.property(written, fc.constantFrom('/', '/x/', '/x/y.z/', '/x/y'), (steps, base) => {
    const path = steps.join('');
    fc.pre(!path.startsWith('//'));
    expect(resolved(path, base)).toBe(new URL(path, `https://example.com${base}`).pathname);
  });
  await fc.assert(property, { seed: 9309, numRuns: 500 });
});

describe('bad input', () => {
  test('broken HTML gives what can be read of it', async () => {
    const { site } = await surroundingsOf({
      ...BUILT,
      'a.html': '</p><div <<><img src=/a.png><img src="http://["><base href="http://["><!-- <script src="',
    });
    expect(urlsOf(site.resources)).toEqual(['/a.png', '/assets/site.css']);
  });

  test('broken XML and binary files are skipped and counted', async () => {
    const { site } = await surroundingsOf({
      ...BUILT,
      'sitemap.xml': '<urlset><url><loc>https://example.com/a</url>',
      'sitemap-2.xml.gz': Buffer.from([0x1f, 0x8b, 1, 2]),
      'photo.html': Buffer.from([0x89, 0x50, 0, 0xff]),
    });
    expect(site.summary).toContain('Skipped 2 broken sitemaps and 1 unreadable file.');
    expect(urlsOf(site.pages)).toEqual(['/']);
  });

  test('so is an unreadable folder, and the rest is then only a part', async () => {
    const host = memoryHost({ ...BUILT, 'closed/a.html': PAGE, 'open/a.html': PAGE });
    const list = (folder) => (folder.includes('closed') ? Promise.reject(new Error('denied')) : host.list(folder));
    expect((await readerOf({ ...host, list })).site(undefined).summary).toBe(
      'Found part of the site in project: 2 pages and 0 sitemaps. Skipped 1 unreadable folder.',
    );
  });

  test('indexes that name themselves, each other or a file outside end', async () => {
    const host = memoryHost({
      'sitemap.xml': index('sitemap.xml', 'more.xml', '../outside.xml', 'missing.xml'),
      'more.xml': index('sitemap.xml', 'pages.xml'),
      'pages.xml': sitemap('/a'),
    });
    expect(urlsOf((await readerOf(host)).site(undefined).pages)).toEqual(['/a']);
    expect(host.reads).toEqual(['sitemap.xml', 'more.xml', 'pages.xml']);
  });
});

describe('changes', async () => {
  const stateOf = (site) => ({ ...site, pages: site.pages.items, resources: site.resources.items, uriOf: undefined });
  const PATHS = ['index.html', 'a.html', 'x/b.html', 'x/y/c.html', 'x/logo.png', 'sitemap.xml', 'pages.xml', 'CNAME'];
  const TEXTS = [PAGE, '<img src="/x/logo.png">', sitemap('/a.html', '/z'), index('pages.xml'), index(), 'example.com'];

  test('after any of them, the site equals a fresh read', () =>
    fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.constantFrom(...PATHS), fc.option(fc.constantFrom(...TEXTS))), {
          minLength: 8,
          maxLength: 25,
        }),
        async (steps) => {
          const [files, times] = [{}, {}];
          const host = { ...memoryHost(files), stat: async (path) => ({ changedAt: times[path] }) };
          const reader = await readerOf(host);
          let site = reader.site(undefined);
          for (const [at, [path, text]] of steps.entries()) {
            if (text === null) delete files[path];
            else [files[path], times[`/project/${path}`]] = [text, at];
            if (await reader.read()) site = reader.site(undefined);
            expect(stateOf(site)).toEqual(stateOf((await readerOf(host)).site(undefined)));
          }
        },
      ),
      { seed: 1, numRuns: 100 },
    ));

  test('only the files that have changed are opened again', async () => {
    const { folder } = project({ ...BUILT, 'a/x.html': PAGE, 'a/y.html': PAGE });
    const later = () => new Promise((done) => setTimeout(done, 40));
    const opened = [];
    const read = (path, limit) => (opened.push(relative(folder, path)), nodeHost.read(path, limit));
    const reader = new SiteReader({ ...nodeHost, read }, { ...PLACE, folder });
    await later();
    await reader.read();
    opened.length = 0;
    expect(await reader.read()).toBe(false);
    writeFileSync(join(folder, 'a/x.html'), '<p>');
    expect(await reader.read()).toBe(true);
    expect(opened).toEqual([normalize('a/x.html')]);
  });

  test('a long read shows its progress, and can be cancelled', async () => {
    const host = memoryHost({
      ...BUILT,
      ...Object.fromEntries([...'abcdefghijkl'].map((name) => [`${name}.html`, PAGE])),
    });
    const read = (path) => new Promise((done) => setTimeout(() => done(host.read(path)), 150));
    const shown = [];
    const token = {};
    const report = (text) => (token.isCancellationRequested = shown.push(text) > 0);
    const progress = { token, begin: (title) => shown.push(title), report, done: () => shown.push('done') };
    const connection = { window: { createWorkDoneProgress: async () => progress } };
    const watch = new SiteWatch(connection, { ...host, read }, { ...PLACE, label: 'project' }, undefined, () => false);
    expect((await watch.current()).message).toContain('was cancelled');
    expect(shown).toEqual(['Reading the site in project', expect.stringMatching(/^\d+ pages?$/), 'done']);
  });

  const sitesOn = (host) =>
    new Sites({ window: { createWorkDoneProgress: async () => NO_PROGRESS } }, host, () => false);

  test('a page that is written during the first read is not missed', async () => {
    const files = { ...BUILT };
    const host = memoryHost(files);
    const read = (path) => {
      if (!files['late.html']) sites.noticeChange('/project/late.html');
      files['late.html'] = PAGE;
      return host.read(path);
    };
    const sites = sitesOn({ ...host, read });
    const follower = sites.follow({ file: '/project/robots.txt' }, () => {});
    await follower.work;
    await sites.settled(follower);
    sites.unfollow(follower);
    expect(urlsOf(follower.surroundings.site.pages)).toEqual(['/', '/late.html']);
  });

  test('two files of one site share what is read', async () => {
    const sites = sitesOn(
      memoryHost({ 'package.json': '{}', 'public/robots.txt': '', 'dist/robots.txt': '', 'dist/index.html': PAGE }),
    );
    const followers = ['public', 'dist'].map((folder) =>
      sites.follow({ file: `/project/${folder}/robots.txt` }, () => {}),
    );
    for (const follower of followers) await sites.settled(follower);
    for (const follower of followers) sites.unfollow(follower);
    expect(followers[0].surroundings.site).toBeDefined();
    expect(followers[0].surroundings.site).toBe(followers[1].surroundings.site);
  });
});
