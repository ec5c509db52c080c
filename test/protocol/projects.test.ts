// Whole projects: what a check may pass on, and that the editor and the command line agree about it.

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CHOOSE_SITE_NOTIFICATION, THIS_SITE } from '../../server/src/protocol';
import { project } from '../support/cli';
import { LspClient, RICH_CLIENT } from '../support/lspClient';
import { builtIn } from '../support/openSite';
import { returning } from '../support/sources';
import { file } from '../support/text';

const CONFIG = 'robotstxt.config.json';
const HOME = { crawlers: ['Googlebot'], allowed: ['/', '/shop/*'] };
const config = (more = {}) => JSON.stringify({ expect: [HOME], ...more });
const PLAIN = file('UA: * | Disallow: /cart/');
const UNTIL_LAUNCH = returning("{ rules: { userAgent: '*', disallow: process.env.LAUNCHED ? '/cart/' : '/' } }");
const HUGO = file(
  'UA: * | {{ if hugo.IsProduction }} | Disallow: /cart/ | Disallow: admin | {{ else }} | Disallow: / | {{ end }}',
);

let client;
beforeAll(async () => void (client = await LspClient.start(RICH_CLIENT)));
afterAll(() => client.stop());

async function opened(files, path) {
  const made = project(files);
  const uriOf = (each) => pathToFileURL(join(made.folder, each)).href;
  const robots = await client.open(files[path], uriOf(path));
  await robots
    .ask('robotsTxt/urlReport', { list: '', source: { location: THIS_SITE, network: false, revision: 0 }, limit: 1 })
    .catch(() => {});
  return { ...made, robots, uriOf, diagnostics: await robots.change(0, '') };
}

test.each([
  [
    'public/robots.txt',
    {
      ...builtIn('dist'),
      'package.json': '{}',
      'public/robots.txt': file('UA: * | Disallow: /cart/ | Disallow: /assets/'),
    },
  ],
  ['app/robots.ts', { 'app/page.tsx': '', 'app/robots.ts': UNTIL_LAUNCH }],
  [
    'app/robots.js',
    {
      'app/robots.js': `const robots = () => ({ rules: { disallow: ['/cart/', 'a'] } });\nexport { robots as default };\n`,
    },
  ],
  ['layouts/robots.txt', { 'layouts/robots.txt': HUGO }],
])('the editor and the command line agree on %s', async (path, files) => {
  const before = files[path].replace('/cart/', '/old/');
  const old = `old/${path}`;
  const { robots, run, diagnostics } = await opened({ ...files, [old]: before, [CONFIG]: config() }, path);

  const [checked] = JSON.parse(run(`check ${path} --format json`).stdout).files;
  expect(checked.diagnostics).not.toEqual([]);
  expect(
    diagnostics.map(({ code, message, range }) => [code, message, range.start.line + 1, range.start.character + 1]),
  ).toEqual(checked.diagnostics.map(({ code, message, line, column }) => [code, message, line, column]));

  const { changes, exact, rows } = await robots.ask('robotsTxt/compare', { before });
  expect(JSON.parse(run(`diff ${old} ${path} --format json`).stdout)).toMatchObject({
    changes,
    exact,
    rows: rows.map(({ who, what }) => ({ who, what })),
  });
  expect(await robots.ask('robotsTxt/compare', { before: files[path] })).toMatchObject({ rows: [], exact: true });

  const { edits, cautions } = await robots.ask('robotsTxt/edit', { action: 'block', tokens: ['*'], paths: ['/shop/'] });
  const { stdout, stderr } = run(`block ${path} --everyone --path /shop/`);
  expect(cautions.expectations).toContain('Googlebot');
  expect([stdout, stderr.trim().split('\n').sort()]).toEqual([robots.after(edits), Object.values(cautions).sort()]);
  expect(run(`block ${path} --everyone --path /shop/ --write`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--yes'),
  });
});

test('a check that lacks the word on production shows it, offers to write it, and then passes', async () => {
  const files = { 'app/robots.ts': UNTIL_LAUNCH, [CONFIG]: config() };
  const { robots, run, diagnostics } = await opened(files, 'app/robots.ts');
  expect(diagnostics[0].message).toContain('add "production": {"process.env.LAUNCHED":true}');
  expect(run('test app/robots.ts --agent Googlebot /')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"production"'),
  });
  expect(run('test app/robots.ts --agent Googlebot /cart/ --expect blocked').status).toBe(0);
  const [{ command }] = await robots.actions(1);
  const { text } = await robots.ask('robotsTxt/expect', {
    text: files[CONFIG],
    production: JSON.parse(command.arguments[0]),
  });
  expect(project({ ...files, [CONFIG]: text }).run('check .').status).toBe(0);
});

describe('expectations that are proved on nothing', () => {
  test.each(['robots.staging.txt', 'robots.txt.example', 'public/Robots.txt', 'test/fixtures/robots.txt'])(
    'fail beside %s',
    (path) =>
      expect(project({ [path]: PLAIN, [CONFIG]: config() }).run('check .')).toMatchObject({
        status: 1,
        stdout: expect.stringContaining(`${CONFIG}:1:2: error`),
      }),
  );

  test('fail on a source that cannot be read, which the JSON lists', () => {
    const { run } = project({
      'a/app/robots.ts': "export { default } from '../lib';",
      'b/robots.txt': PLAIN,
      [CONFIG]: config(),
    });
    const { status, stdout } = run('check . --format json');
    expect([status, JSON.parse(stdout).files[0].unread]).toEqual([2, expect.stringContaining('default export')]);
  });

  test('fail in a template that is taken as written', () =>
    expect(
      project({ 'robots.txt': file('UA: * | Disallow: {{ path }}') }).run(
        'test robots.txt --agent Googlebot / --expect allowed',
      ).status,
    ).toBe(2));

  test.each([
    [{ severity: { 'expectation-failed': 'off' } }, PLAIN, '2 disabled'],
    [{}, file('UA: * | # robotstxt-disable-next-line expectation-failed | Disallow: /shop/'), '1 disabled'],
  ])('are counted where they are disabled: %j', (more, text, count) =>
    expect(project({ 'robots.txt': text, [CONFIG]: config(more) }).run('check .').stdout).toContain(count),
  );
});

describe('with several sites', () => {
  const APPS = {
    'apps/a/public/robots.txt': PLAIN,
    'apps/b/public/robots.txt': file('UA: * | Disallow: /shop/ | Disallow: /blog/'),
  };

  test('an expectation goes into the folder of its site', async () => {
    const { robots, uriOf } = await opened(APPS, 'apps/a/public/robots.txt');
    expect(await robots.ask('robotsTxt/configFile', { root: uriOf('.') })).toEqual({
      uri: uriOf(`apps/a/${CONFIG}`),
      exists: false,
    });
  });

  test('or names its site, where they share a configuration', async () => {
    const { robots } = await opened({ ...APPS, [CONFIG]: '{}' }, 'apps/a/public/robots.txt');
    const { text } = await robots.ask('robotsTxt/expect', { text: '{}', entry: HOME });
    expect(JSON.parse(text).expect).toEqual([{ ...HOME, site: 'apps/a' }]);
    expect(project({ ...APPS, [CONFIG]: text }).run('check .').status).toBe(0);
    expect(project({ 'apps/b/public/robots.txt': PLAIN, [CONFIG]: text }).run('check .').status).toBe(1);
  });

  test('none is recorded from a variant', async () => {
    const { robots, uriOf } = await opened({ 'robots.staging.txt': PLAIN }, 'robots.staging.txt');
    expect((await robots.ask('robotsTxt/configFile', { root: uriOf('.') })).refused).toContain('live site');
  });

  test("one site is not held against another's build", () => {
    const { run } = project({ ...APPS, ...builtIn('apps/a/www'), [CONFIG]: '{"site": {"folder": "apps/a/www"}}' });
    expect(['a', 'b'].map((app) => run(`check apps/${app}/public`).stderr.includes('apps/a/www'))).toEqual([
      true,
      false,
    ]);
  });

  test('a new buffer does not get the site of a closed one', async () => {
    const { uriOf } = await opened(builtIn('dist'), 'dist/robots.txt');
    const first = await client.open(PLAIN, 'untitled:Untitled-1');
    await client.tell(CHOOSE_SITE_NOTIFICATION, { uri: first.uri, folder: uriOf('dist') });
    await first.close();
    const second = await client.open(PLAIN, first.uri);
    const source = { location: THIS_SITE, network: false, revision: 0 };
    await expect(second.ask('robotsTxt/urlReport', { list: '', source, limit: 1 })).rejects.toThrow('without a site');
  });
});

test.each([
  ['/en/', 'app/[locale]/about/page.tsx', 'may affect pages of /[locale]/about'],
  ['/products/old-', 'app/products/[slug]/page.tsx', 'may affect pages of /products/[slug]'],
  ['/other/', 'app/products/[slug]/page.tsx', "can't tell"],
])('a new rule for %s over %s is never said to change no page', async (path, page, words) => {
  const source = (more) => returning(`{ rules: { userAgent: '*', disallow: ['/cart/'${more}] } }`);
  const { robots } = await opened({ [page]: '', 'app/robots.ts': source(`, '${path}'`) }, 'app/robots.ts');
  expect((await robots.ask('robotsTxt/compare', { before: source('') })).site.conclusion).toContain(words);
});

test('the panel can ask about each branch, and a template keeps its formatting and outline', async () => {
  const { robots } = await opened(
    { 'layouts/robots.txt': HUGO.replace('Disallow: /cart/', 'disallow:/cart/') },
    'layouts/robots.txt',
  );
  expect(await robots.ask('robotsTxt/branches')).toEqual([
    { label: 'in production', isStaging: false },
    { label: 'in staging', isStaging: true },
  ]);
  expect(
    (await robots.ask('robotsTxt/urlReport', { list: '/', limit: 1, branch: 'in staging' })).rows[0],
  ).toMatchObject({ verdict: 'blocked', line: 5 });
  expect(robots.after(await robots.ask('formatting', { options: {} }))).toBe(HUGO);
  expect(await robots.ask('documentSymbol')).toHaveLength(1);
});

test('an edit that cannot be proved gives the lines to add', () => {
  const { run } = project({ 'app/robots.ts': returning("{ rules: { userAgent: '*', disallow: imported } }") });
  expect(run('block app/robots.ts GPTBot')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('User-agent: GPTBot\nDisallow: /\n'),
  });
});
