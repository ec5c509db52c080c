// Installs the package outside the checkout, as users do. The git URL has the last commit, not the working tree.

import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { project } from '../support/cli';

const GIT_URL = `git+${pathToFileURL(resolve('.')).href}`;

// The settings of the npm that runs this test are not a user's.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name)),
);
const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] }).trim();

const tarball = (folder) => join(folder, run('.', 'npm', 'pack', '--silent', '--pack-destination', folder));

test.each([
  ['the tarball', tarball, true],
  ['a git URL', () => GIT_URL, false],
  ['a git URL, globally', () => GIT_URL, true],
])('%s installs, and robotstxt check runs', { timeout: 600_000 }, (_name, source, isGlobal) => {
  const { folder } = project({ 'package.json': '{}', 'robots.txt': 'User-agent: *\nNoindex: /\n' });
  run(folder, 'npm', 'install', '--no-audit', ...(isGlobal ? ['--global', '--prefix', folder] : []), source(folder));
  expect(
    run(folder, join(folder, isGlobal ? 'bin' : 'node_modules/.bin', 'robotstxt'), 'check', 'robots.txt'),
  ).toContain('1 warning');
});

test('the .vsix holds only what it needs, and is under 1 MB', () => {
  const vsix = join(project().folder, 'out.vsix');
  run('.', 'npm', 'run', 'package', '--', '--out', vsix);
  expect(statSync(vsix).size).toBeLessThan(1_000_000);
  expect(readFileSync('dist/README.md', 'utf8')).not.toMatch(/\]\((?!https:)/);
  const files = run('.', 'npx', 'vsce', 'ls', '--no-dependencies').split('\n');
  expect(
    files.filter(
      (path) =>
        !/^(dist\/(web\/)?(extension|parser|server|panel)\.(js|css)|dist\/(THIRD|README)|syntaxes\/|client\/icon.png|[A-Z]+(\.md)?$|package.json)/.test(
          path,
        ),
    ),
  ).toEqual([]);
});
