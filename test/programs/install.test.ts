// Installs the package outside the checkout, as users do. The git URL has the last commit, not the working tree.

import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { project } from '../support/cli';
import { requireProgram } from '../support/programs';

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

test('the .vsix holds only what it needs, and is under 1.5 MB', () => {
  const vsix = join(project().folder, 'out.vsix');
  run('.', 'npm', 'run', 'package', '--', '--out', vsix);
  expect(statSync(vsix).size).toBeLessThan(1_500_000);
  expect(readFileSync('dist/README.md', 'utf8')).not.toMatch(/\]\((?!https:)|npm ci/);
  const files = run('.', 'npx', 'vsce', 'ls').split('\n');
  expect(
    files.filter(
      (path) =>
        !/^(dist\/(web\/)?(extension|parser|server|panel)\.(js|css)|dist\/(THIRD|README)|syntaxes\/|client\/icon.png|examples\/robots.txt|docs\/images\/|[A-Z]+(\.md)?$|package.json)/.test(
          path,
        ),
    ),
  ).toEqual([]);
});

test('the CI steps of the docs pass on a sound file, and fail on Disallow: /', { timeout: 300_000 }, () => {
  const docs = readFileSync('docs/ci.md', 'utf8');
  const workflows = [...docs.matchAll(/```yaml\n(# \.github[^]*?)```/g)].map(([, text]) => text);
  const commands = [...docs.matchAll(/(?:run:|-|entry:) (npx .*)/g)].map(([, command]) => command);
  expect([workflows.length, commands.length]).toEqual([1, 3]);
  const { folder } = project({ 'workflow.yml': workflows[0] });
  run(folder, requireProgram('ACTIONLINT', 'actionlint'), 'workflow.yml');
  renameSync(tarball(folder), join(folder, 'robotstxt.tgz'));
  for (const [path, status] of [
    ['/cart/', 0],
    ['/', 1],
  ]) {
    writeFileSync(join(folder, 'robots.txt'), `User-agent: *\nDisallow: ${path}\n`);
    for (const command of commands)
      expect(spawnSync(command, { cwd: folder, env, shell: true }).status, command).toBe(status);
  }
});
