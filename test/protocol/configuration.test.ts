import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { project } from '../support/cli';
import { LspClient } from '../support/lspClient';
import { file } from '../support/text';

const ROBOTS = file('UA: * | Disallow: /cart/ | UA: Mine | Disallow: /');
const config = (path, more = {}) => JSON.stringify({ expect: [{ crawlers: ['Googlebot'], allowed: [path] }], ...more });

test('check is the gate, under the nearest configuration, and flags win over it', () => {
  const { run } = project({
    'robotstxt.config.json': config('/*', { knownTokens: ['Mine'] }),
    'public/robots.txt': ROBOTS,
    'blog/robotstxt.config.json': config('/a/*', { severity: { 'unknown-token': 'error' } }),
    'blog/robots.txt': ROBOTS,
  });
  expect(run('check public')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/:2:1: error expectation-failed[^]*1 error, 0 warnings, 0 notes/),
  });
  expect(run('check blog').status).toBe(1);
  expect(run('check blog --severity unknown-token=hint').status).toBe(0);
});

test('a mistake in it names the key, with status 2', () =>
  expect(project({ 'robotstxt.config.json': '{"sit": {}}', 'robots.txt': ROBOTS }).run('check .')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/robotstxt.config.json: "sit" is no known key/),
  }));

test('allow and block take --everyone', () => {
  const { run } = project({ 'robots.txt': ROBOTS });
  expect(run('block robots.txt --everyone --path /a').stdout).toContain('/cart/\nDisallow: /a\n');
  expect(run('allow robots.txt --everyone --path /a').stderr).toContain('blocked from the whole site now: Mine');
  expect(run('block robots.txt --everyone --path / --write').status).toBe(2);
  expect(run('block robots.txt --everyone --path /$ --write').stderr).toContain('blocks the home page for Googlebot');
  expect(run('block robots.txt --everyone --path --write').stderr).toContain('--path needs a value');
});

test('open files follow it, and a new one goes to the root', async () => {
  const { folder } = project({ 'public/robots.txt': ROBOTS });
  const uriOf = (path) => pathToFileURL(join(folder, path)).href;
  const client = await LspClient.start();
  onTestFinished(() => client.stop());
  const robots = await client.open(file('UA: * | Disallow: /cart/'), uriOf('public/robots.txt'));
  expect(await robots.ask('robotsTxt/configFile', { root: uriOf('') })).toEqual({
    uri: uriOf('robotstxt.config.json'),
    exists: false,
  });
  expect(await robots.ask('robotsTxt/configFile', { root: uriOf('public') })).toHaveProperty('refused');

  const codesWith = async (text) => {
    const next = client.diagnostics(robots.uri);
    writeFileSync(join(folder, 'robotstxt.config.json'), text);
    client.tell('workspace/didChangeWatchedFiles', { changes: [{ uri: uriOf('robotstxt.config.json'), type: 2 }] });
    return (await next).map(({ code }) => code);
  };
  expect(await codesWith(config('/*'))).toEqual(['expectation-failed']);
  expect(await codesWith('{')).toEqual(['invalid-config']);
  expect(await codesWith(config('/a'))).toEqual([]);
  const { cautions } = await robots.ask('robotsTxt/edit', { action: 'block', tokens: ['*'], paths: ['/a'] });
  expect(cautions.expectations).toContain('This breaks what robotstxt.config.json expects');
});
