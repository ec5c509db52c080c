// Commands for CI and for many sites.

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { parentOf } from '../../server/src/inputs/host';
import { withSite } from '../editor/panelDriver';
import { project } from '../support/cli';

const run = (args, env = {}) =>
  promisify(execFile)(process.execPath, ['dist/cli.js', ...args], { env: { ...process.env, ...env } });

const ANSWERS = {
  '/open.txt': [200, 'User-agent: *\nDisallow: /cart/\n\nUser-agent: GPTBot\nDisallow: /\n'],
  '/closed.txt': [200, 'User-agent: *\nDisallow: /\n'],
  '/down.txt': [503, ''],
  '/robots.txt': [404, ''],
};

test('access gives each site a row, in order, also one that fails', () =>
  withSite(
    (url) => ANSWERS[url],
    async ({ address }) => {
      const sites = [...Object.keys(ANSWERS).map((path) => address.replace('//', '//me:secret@') + path), '=1+1'];
      const { stdout } = await run(['access', ...sites, '--format', 'json']);
      expect(JSON.parse(stdout)).toMatchObject([
        {
          status: 200,
          google: 'partly blocked',
          aiSearch: 'can crawl',
          aiTraining: expect.stringMatching(/^1 of/),
          problem: null,
        },
        { status: 200, bing: 'blocked', aiTraining: 'opted out', problem: expect.stringMatching(/^Line 2: /) },
        { status: 503, google: 'unknown', isRead: false },
        { status: 404, google: 'allowed', site: address },
        { status: null, google: 'unknown', isRead: false },
      ]);
      expect(stdout).not.toContain('secret');
      expect((await run(['access', ...sites, '--format', 'csv'])).stdout).toMatch(/^Site,HTTP,Google[^]*\n"'=1\+1",/);
    },
  ));

test('a fetch goes through the proxy of the environment, but not to this machine', () =>
  withSite(
    () => ANSWERS['/closed.txt'],
    (proxy) =>
      withSite(
        () => ANSWERS['/open.txt'],
        async ({ address }) => {
          const env = { http_proxy: proxy.address, no_proxy: '' };
          const { stdout } = await run(['access', address, 'http://shop.invalid', '--format', 'json'], env);
          expect(JSON.parse(stdout).map(({ google }) => google)).toEqual(['partly blocked', 'blocked']);
        },
      ),
  ));

test('check writes SARIF, with paths as URIs', () => {
  const { status, stdout } = project({ 'my shop/robots.txt': 'User-agent: *\nDisallow: /\n' }).run(
    'check . --format sarif --fail-on warning',
  );
  const [{ tool, results }] = JSON.parse(stdout).runs;
  expect([status, tool.driver.rules[0].id]).toEqual([1, 'blocks-search']);
  expect(results).toMatchObject([
    {
      ruleId: 'blocks-search',
      level: 'warning',
      locations: [
        { physicalLocation: { artifactLocation: { uri: 'my%20shop/robots.txt' }, region: { startLine: 2 } } },
      ],
    },
  ]);
});

test('test and server-block take a purpose', () => {
  const { run: robotstxt } = project({ 'robots.txt': ANSWERS['/open.txt'][1] });
  expect(robotstxt('test robots.txt / --purpose ai-search --expect allowed').status).toBe(0);
  expect(robotstxt('test robots.txt / --purpose ai-training --expect blocked').status).toBe(1);
  const { stdout } = robotstxt('server-block nginx --purpose ai-training');
  expect(stdout).toContain('GPTBot');
  expect(stdout).not.toContain('Google-Extended');
});

test.each([
  ['//server/share/shop', '//server/share'],
  ['//server/share', '//server/share'],
  ['C:/shop', 'C:/'],
  ['C:/', 'C:/'],
])('the folder above %s is %s', (path, parent) => expect(parentOf(path)).toBe(parent));

test('a template tag in one Disallow does not hide a blocked site', () => {
  const { run: robotstxt } = project({ 'public/robots.txt': 'User-agent: *\nDisallow: /*/{{url}}\nDisallow: /\n' });
  expect(robotstxt('check . --fail-on warning')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('blocks-search'),
  });
});

test.each(['./', '"/"', '\\'])('the advice on Disallow: %s is never to block the whole site', (path) => {
  const { stdout } = project({ 'robots.txt': `User-agent: *\nDisallow: ${path}\n` }).run('check robots.txt');
  expect(stdout).toMatch(/matches nothing|literally/);
  expect(stdout).not.toContain('Change it to /.');
});
