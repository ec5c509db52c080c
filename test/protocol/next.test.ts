import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { THIS_SITE } from '../../server/src/protocol';
import { project } from '../support/cli';
import { LspClient, RICH_CLIENT } from '../support/lspClient';

const SOURCE = `import type { MetadataRoute } from 'next';

export default function robots(): MetadataRoute.Robots {
  return {
    rules: [
      { userAgent: '*', disallow: ['/admin/', '/_next/'] },
      { userAgent: 'dotbot', disallow: '/' },
      { userAgent: 'Diffbot', disallow: '/' },
    ],
  };
}
`;
const ROUTES = [
  '(shop)/page.tsx',
  'admin/page.tsx',
  'docs/[[...slug]]/page.mdx',
  '_own/page.tsx',
  '@modal/(.)a/page.tsx',
  'api/route.ts',
];
const PROJECT = {
  'src/app/robots.ts': SOURCE,
  ...Object.fromEntries(ROUTES.map((route) => [`src/app/${route}`, ''])),
  'src/pages/old/index.js': '',
  'src/pages/_app.js': '',
  'public/terms.html': '',
};

describe('on the command line', () => {
  test('check finds the source, and marks its strings', () => {
    const { stdout } = project(PROJECT).run('check .');
    expect(stdout).toContain('src/app/robots.ts:6:37: warning rule-misses-page');
    expect(stdout).toContain('src/app/robots.ts:6:47: warning blocks-assets');
  });

  test('trailingSlash and expectations count', () => {
    const { stdout } = project({
      ...PROJECT,
      'next.config.mjs': 'export default { trailingSlash: true };',
      'robotstxt.config.json': '{"expect": [{"crawlers": ["dotbot"], "allowed": ["/"]}]}',
    }).run('check .');
    expect(stdout).not.toContain('rule-misses-page');
    expect(stdout).toContain('robots.ts:7:40: error expectation-failed');
  });

  test('test, diff and block take it, and name its lines', () => {
    const { run, read } = project({ ...PROJECT, 'old.ts': SOURCE });
    expect(run('test src/app/robots.ts --agent dotbot /').stdout).toContain('line 7');
    expect(run('block src/app/robots.ts CCBot --write').status).toBe(0);
    expect(read('src/app/robots.ts')).toBe(
      SOURCE.replace('    ],', "      { userAgent: 'CCBot', disallow: '/' },\n    ],"),
    );
    expect(run('diff old.ts src/app/robots.ts')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/blocked for CCBot.*line 9/),
    });
  });

  test('a byte that is not UTF-8 is named by its line in the source', () => {
    const { run } = project({ 'app/robots.ts': Buffer.from(`\n\n// Café\n${SOURCE}`, 'latin1') });
    expect(run('block app/robots.ts CCBot --write')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/robots.ts:3: .*not UTF-8/),
    });
  });
});

describe('in the editor', () => {
  let client;
  beforeAll(async () => void (client = await LspClient.start(RICH_CLIENT)));
  afterAll(() => client.stop());

  async function opened(text = SOURCE) {
    const robots = await client.open(text, pathToFileURL(join(project(PROJECT).folder, 'src/app/robots.ts')).href);
    onTestFinished(() => robots.close());
    return robots;
  }
  const at = (line, character) => ({ position: { line, character } });

  test('a token has its hover, and other code has none', async () => {
    const robots = await opened();
    expect((await robots.ask('hover', at(6, 22))).contents.value).toMatch(/Moz[^]*by line 7/);
    expect(await robots.ask('hover', at(6, 10))).toBeNull();
  });

  test.each(['', 'gptb'])('tokens are completed inside "%s", and nowhere else', async (typed) => {
    const robots = await opened(SOURCE.replace('dotbot', typed));
    const { items } = await robots.ask('completion', at(6, 20 + typed.length));
    expect(robots.after([items.find(({ label }) => label === 'GPTBot').textEdit])).toBe(
      SOURCE.replace('dotbot', 'GPTBot'),
    );
    for (const place of [at(6, 19), at(6, 10), at(5, 38)])
      expect((await robots.ask('completion', place)).items).toEqual([]);
  });

  test.each([
    [5, 'Remove this rule', SOURCE.replace(", '/_next/'", '')],
    [7, 'Block all Diffbot', SOURCE.replace('    ],', "      { userAgent: 'Diffbot-User', disallow: '/' },\n    ],")],
    [
      5,
      'Disable blocks-assets for this line',
      SOURCE.replace('      {', '      // robotstxt-disable-next-line blocks-assets\n      {'),
    ],
  ])('on line %i, "%s" edits the source', async (line, title, expected) => {
    const robots = await opened();
    const action = (await robots.actions(line)).find((each) => each.title.startsWith(title));
    expect(robots.after(action.edit.documentChanges[0].edits)).toBe(expected);
  });

  test("an entry without paths is ended by ['']", async () => {
    const refusing = (paths) => SOURCE.replace("['/admin/', '/_next/']", paths);
    const robots = await opened(refusing('[]'));
    expect(robots.diagnostics[0]).toMatchObject({
      severity: 1,
      message: expect.stringContaining("no line for '' or []"),
    });
    expect(robots.after((await robots.actions(5))[0].edit.documentChanges[0].edits)).toBe(refusing("['']"));
  });

  test('hints stand at the ends of rows', async () => {
    const range = { start: { line: 6, character: 0 }, end: { line: 6, character: 0 } };
    expect(await (await opened()).ask('inlayHint', { range })).toMatchObject([{ ...at(6, 45), label: 'Moz · SEO' }]);
  });

  test('the site is its routes', async () => {
    const source = { location: THIS_SITE, network: false, revision: 0 };
    const { rows } = await (await opened()).ask('robotsTxt/urlReport', { list: '', source, limit: 100 });
    expect(rows.map(({ url }) => url).sort()).toEqual([
      '/',
      '/admin',
      '/docs',
      '/docs/[[...slug]]',
      '/old',
      '/terms.html',
    ]);
  });

  test('a syntax error takes the diagnostics away, and it is never formatted', async () => {
    const robots = await opened();
    expect(await robots.ask('formatting', { options: {} })).toBeNull();
    expect(await robots.change(5, '{ userAgent: \n')).toEqual([]);
    expect(await robots.ask('robotsTxt/generated')).toEqual({ refused: expect.stringContaining('syntax error') });
    expect(await robots.change(5, '', 1)).not.toEqual([]);
  });
});

test('a plain robots.txt does not load the parser', async () => {
  const { folder } = project({ 'server.js': readFileSync('dist/server.js') });
  const client = await LspClient.start({}, [], join(folder, 'server.js'));
  onTestFinished(() => client.stop());
  expect((await client.open('User-agent: *\nDisallow: a\n')).diagnostics).toMatchObject([
    { code: 'path-without-slash' },
  ]);
});
