// From a source to the robots.txt that crawlers get.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { project } from '../support/cli';
import { returning } from '../support/sources';
import { file } from '../support/text';

const [OPEN, CLOSED] = [file('UA: * | Disallow: /cart/'), file('UA: * | Disallow: /')];
const HOME = '<!doctype html><p>Hello';
const NEXT = { 'package.json': '{"dependencies": {"next": "16"}}' };
const HUGO = { 'hugo.toml': 'baseURL = "https://example.com/"\nenableRobotsTXT = true\n', '.gitignore': 'public' };
const STAGED = file('UA: * | {{ if hugo.IsProduction }} | Disallow: /cart/ | {{ else }} | Disallow: / | {{ end }}');
const EXPECTING = { expect: [{ crawlers: ['Googlebot'], allowed: ['/'] }] };
const built = (folder, text) => ({ ...(text && { [`${folder}/robots.txt`]: text }), [`${folder}/index.html`]: HOME });
const source = (path) => returning(`{ rules: { userAgent: '*', disallow: '${path}' } }`);

const findingsIn = ({ run }, more = '') =>
  JSON.parse(run(`check . --format json ${more}`.trim()).stdout).files.flatMap(({ diagnostics }) =>
    diagnostics.map(({ severity, code }) => `${severity} ${code}`),
  );

test.each([
  [
    'a build without the file',
    { 'eleventy.config.js': '', 'src/robots.txt': OPEN, ...built('_site') },
    ['warning file-not-served'],
  ],
  [
    'an endpoint that a server answers',
    {
      'astro.config.mjs': 'adapter: node()',
      'src/pages/robots.txt.ts': 'export const GET = () => new Response("User-agent: *");',
      ...built('dist'),
    },
    [],
  ],
  [
    'an endpoint that a static build lacks',
    {
      'astro.config.mjs': '',
      'src/pages/robots.txt.ts': 'export const get = () => new Response("User-agent: *");',
      ...built('dist'),
    },
    ['warning file-not-served'],
  ],
  [
    "a theme's template that the site overrides",
    { ...HUGO, 'layouts/robots.txt': OPEN, 'themes/t/layouts/robots.txt': CLOSED },
    [],
  ],
  [
    "Laravel's stock file beside a route",
    { 'composer.json': '{}', 'routes/web.php': "Route::get('/robots.txt');", 'public/robots.txt': OPEN },
    ['warning competing-source'],
  ],
  [
    'a Remix route with a bare dot',
    { 'app/routes/robots.txt.ts': 'export const loader = () => new Response("User-agent: *");' },
    ['warning file-not-served'],
  ],
  ["a dev server's build", { ...HUGO, 'layouts/robots.txt': STAGED, ...built('public', CLOSED) }, []],
  [
    "Hugo's static file beside its template",
    { ...HUGO, 'static/robots.txt': OPEN, 'layouts/robots.txt': OPEN },
    ['warning competing-source'],
  ],
  [
    'a source that pageExtensions leave out',
    { ...NEXT, 'next.config.js': "module.exports = { pageExtensions: ['page.ts'] };", 'app/robots.ts': source('/a') },
    ['warning file-not-served'],
  ],
  [
    'one that they take in',
    {
      ...NEXT,
      'next.config.js': "module.exports = { pageExtensions: ['page.ts'] };",
      'app/robots.page.ts': source('/a'),
    },
    [],
  ],
  [
    "a rule for part of Next.js's scripts",
    { ...NEXT, 'app/robots.tsx': source('/_next/static/chunks/') },
    ['warning blocks-assets'],
  ],
  ['a shorter one', { ...NEXT, 'public/robots.txt': file('UA: * | Disallow: /_') }, ['warning blocks-assets']],
  [
    'a next-sitemap that writes no robots.txt',
    { ...NEXT, 'next-sitemap.config.js': 'module.exports = {};', 'public/robots.txt': OPEN },
    [],
  ],
  [
    'a sitemap with a name of its own',
    {
      ...built('.', `${OPEN}Sitemap: https://lamps.shop/maps.xml\n`),
      'maps.xml': '<urlset><url><loc>https://lamps.shop/cart/a</loc></url></urlset>',
    },
    ['warning sitemap-url-blocked'],
  ],
  ["a sibling's public folder", { 'static/robots.txt': OPEN, ...built('public', file('UA: * | Disallow: /b')) }, []],
])('%s', (_, files, findings) => expect(findingsIn(project(files))).toEqual(findings));

test('a build for staging is named', () =>
  expect(
    project({ ...HUGO, 'layouts/robots.txt': STAGED, ...built('public', CLOSED) }).run('check .').stderr,
  ).toContain('built for staging'));

test('an old build is only named, unless it is given', async () => {
  const made = project({ '.gitignore': 'dist', ...built('dist', CLOSED), 'public/robots.txt': '' });
  await sleep(20);
  writeFileSync(join(made.folder, 'public/robots.txt'), OPEN);
  expect(made.run('check .')).toMatchObject({ status: 0, stderr: expect.stringContaining('older than this file') });
  expect(findingsIn(made, '--site dist')).toEqual(['error build-differs']);
});

test.each([
  ['^5.1.0', 'public/robots.txt'],
  ['^6.0.0', 'src/pages/robots.txt.ts'],
])('in Astro %s, %s loses', (version, loser) => {
  const files = {
    'package.json': `{"dependencies": {"astro": "${version}"}}`,
    'astro.config.mjs': '',
    'public/robots.txt': OPEN,
    'src/pages/robots.txt.ts': 'export const GET = () => new Response("User-agent: *");',
  };
  expect(project(files).run('check .').stdout).toMatch(new RegExp(`^${loser}:.*competing-source[^]*1 warning`));
});

test('the newest build is the site', async () => {
  const made = project({ 'public/robots.txt': OPEN, ...built('out', OPEN), ...built('dist', OPEN) });
  await sleep(20);
  writeFileSync(join(made.folder, 'out/index.html'), HOME);
  expect(made.run('check public').stderr).toContain('site in out');
});

test.each([
  ['layouts/robots.txt', file('UA: * | Disallow: {{ cond hugo.IsProduction "" "/" }}')],
  ['src/pages/robots.txt.ts', "export { GET } from '../lib';"],
])('a named build proves what %s leaves open', (path, text) => {
  const statusWith = (robots) => {
    const config = JSON.stringify({ ...EXPECTING, site: { folder: 'public' } });
    return project({ ...HUGO, [path]: text, ...built('public', robots), 'robotstxt.config.json': config }).run(
      'check .',
    ).status;
  };
  expect([statusWith(OPEN), statusWith(CLOSED)]).toEqual([0, 1]);
});

test.each([
  [
    { 'gatsby-config.js': "plugins: ['gatsby-plugin-robots-txt']" },
    'gatsby-plugin-robots-txt in gatsby-config.js seems to generate it: build the site, then run "robotstxt check public"',
  ],
  [{ 'routes/web.php': "Route::get('/robots.txt')" }, 'routes/web.php seems'],
])('a generator that we cannot read is named: %j', (files, words) =>
  expect(project(files).run('check .').stderr).toContain(words),
);

test('blocking a path says what removes a page from Google', () =>
  expect(project({ 'robots.txt': OPEN }).run('block robots.txt --everyone --path /a').stderr).toContain('noindex'));
