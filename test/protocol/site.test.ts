import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { CHOOSE_SITE_NOTIFICATION } from '../../server/src/protocol';
import { project } from '../support/cli';
import { LspClient, RICH_CLIENT } from '../support/lspClient';
import { builtIn, openSite, PAGE, POSTS, PROJECT, SOURCES } from '../support/openSite';
import { file } from '../support/text';

describe('on the command line', () => {
  const CHECK = 'check public/robots.txt --fail-on warning';
  const blocking = (label) => ({
    status: 1,
    stdout: expect.stringContaining(`1 stylesheet of the site in ${label}`),
    stderr: expect.stringContaining(`Found the site in ${label}: 13 pages`),
  });

  test('check finds the build and says so, unless --no-site', () => {
    const { run } = project(PROJECT);
    expect(run(CHECK)).toMatchObject(blocking('dist'));
    expect(run(`${CHECK} --no-site`)).toMatchObject({ status: 0, stderr: '' });
  });

  test('the configuration chooses another folder, and --site wins over it', () => {
    const { run } = project({ ...PROJECT, ...builtIn('www'), 'robotstxt.config.json': '{"site": {"folder": "www"}}' });
    expect(run(CHECK)).toMatchObject(blocking('www'));
    expect(run(`${CHECK} --site dist`)).toMatchObject(blocking('dist'));
    expect(run(`${CHECK} --site none`)).toMatchObject({ status: 2, stderr: expect.stringContaining('no such folder') });
  });

  test.skipIf(process.platform === 'win32')('links in a loop or out of the folder are counted, not followed', () => {
    const { folder, run } = project({ ...PROJECT, 'outside/page.html': PAGE });
    const links = { loop: '.', 'self.html': 'self.html', out: '../outside', 'out.html': '../outside/page.html' };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, 'dist', name));
    expect(run(CHECK)).toMatchObject({
      status: 1,
      stderr: 'Found part of the site in dist: 13 pages and 0 sitemaps. Skipped 4 links.\n',
    });
  });

  test('diff finds the pages of a site under its sub-path', () => {
    const { run } = project({
      'robotstxt.config.json': '{"site": {"url": "https://example.com/docs/"}}',
      'build/index.html': '<p>',
      'old.txt': '',
      'new.txt': file('UA: * | Disallow: /docs/'),
    });
    expect(run('diff old.txt new.txt --site build').stdout).toContain('4 more:\n  /docs/\n');
  });

  test('diff names the pages of a site or a list that change', () => {
    const { run } = project({
      ...PROJECT,
      'dist/sitemap.xml': '<urlset><url><loc>https://example.com/blog/1.html</loc></url></urlset>',
      'old.txt': file('UA: * | Disallow: /cart/'),
      'urls.txt': '/\n/cart/1\n/blog/a\n/blog/a\n',
    });
    expect(run('diff old.txt public/robots.txt --site dist').stdout).toMatch(
      /12 pages blocked for Googlebot.*, 1 of them in the sitemap:\n {2}\/blog\/0.html\n/,
    );
    expect(JSON.parse(run('diff old.txt public/robots.txt --urls urls.txt --format json').stdout).pages).toMatchObject([
      { kind: 'loses', count: 1, urls: ['/blog/a'] },
      { kind: 'gains', count: 1, urls: ['/cart/1'] },
    ]);
  });
});

describe('in the editor', () => {
  let client;
  beforeAll(async () => void (client = await LspClient.start(RICH_CLIENT)));
  afterAll(() => client.stop());

  const opened = (files) => openSite(client, files);

  test('each rule shows what it decides, and its hover lists that', async () => {
    const { robots, hints } = await opened(PROJECT);
    expect(await hints()).toEqual(['breaks 1 page (1 CSS or JS file)', '12 pages', 'no page']);
    const { contents } = await robots.ask('hover', { position: { line: 2, character: 12 } });
    expect(contents.value).toContain('In dist: 12 pages');
    for (const post of POSTS) expect(contents.value).toContain(`/${post}`);
  });

  test('in a part of a site, no rule is said to have no page', async () =>
    expect(await (await opened({ ...SOURCES, ...builtIn('public') })).hints()).toEqual([
      'breaks 1 page (1 CSS or JS file)',
      'at least 12 pages',
    ]));

  test('the URL test takes this site, or says that there is none', async () => {
    const { rows, caveat } = await (await opened(PROJECT)).report();
    expect(rows.map(({ url }) => url).sort()).toEqual(['/', ...POSTS.map((post) => `/${post}`)].sort());
    expect(caveat).toContain('Found the site in dist');
    await expect((await opened(SOURCES)).report()).rejects.toThrow('No built site was found');
  });

  test('the setting turns it off, and a picked folder is read all the same', async () => {
    const { robots, uriOf, hints } = await opened({ ...PROJECT, 'www/index.html': '' });
    const configure = (readSite) =>
      client.tell('workspace/didChangeConfiguration', { settings: { robotsTxt: { readSite } } });
    onTestFinished(() => configure(true));
    await configure(false);
    expect(await hints()).toEqual([]);
    await client.tell(CHOOSE_SITE_NOTIFICATION, { uri: robots.uri, folder: uriOf('www') });
    expect(await hints()).toEqual(['no page', 'no page', 'no page']);
  });

  test('a reported change brings in the unreported ones too', async () => {
    const { hints, changed, write } = await opened(PROJECT);
    await hints();
    write('dist/index.html', `${PAGE}<script src="/assets/app.js"></script>`);
    write('dist/blog/0.html', '<script src="/assets/unreported.js"></script>');
    await changed('dist/index.html', 2);
    expect((await hints())[0]).toBe('breaks 1 page (3 CSS or JS files)');
  });
});
