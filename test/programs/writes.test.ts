// Writes beside other runs, and under Ctrl+C.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, utimesSync, watch } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../support/cli';
import { allows, file } from '../support/text';

const START = file('UA: * | Disallow: /cart/');
const block = (cwd, token) =>
  spawn(process.execPath, [resolve('dist/cli.js'), 'block', 'robots.txt', token, '--write'], { cwd });

test('runs at the same time all keep their edit', async () => {
  const { folder, read } = project({ 'robots.txt': START });
  const tokens = ['GPTBot', 'CCBot', 'dotbot', 'AhrefsBot', 'Bytespider', 'Amazonbot', 'SemrushBot', 'PetalBot'];
  const ends = await Promise.all(tokens.map((token) => once(block(folder, token), 'exit')));
  expect(ends.map(([status]) => status)).toEqual(tokens.map(() => 0));
  expect(tokens.filter((token) => allows(read('robots.txt'), token, '/'))).toEqual([]);
  expect(readdirSync(folder)).toEqual(['robots.txt']);
});

test.each(['SIGINT', 'SIGTERM'])('%s during a write leaves no other file', async (signal) => {
  const { folder, read } = project({ 'robots.txt': START });
  const run = block(folder, 'GPTBot');
  const watcher = watch(folder, () => run.kill(signal));
  await once(run, 'exit');
  watcher.close();
  expect(readdirSync(folder)).toEqual(['robots.txt']);
  expect(read('robots.txt')).toBe(`${START}\n${file('UA: GPTBot | Disallow: /')}`);
});

test('the lock of a run that was killed is cleared', () => {
  const { folder, run } = project({ 'robots.txt': START, '.robots.txt.lock': '' });
  utimesSync(join(folder, '.robots.txt.lock'), 0, 0);
  expect(run('block robots.txt GPTBot --write').status).toBe(0);
  expect(readdirSync(folder)).toEqual(['robots.txt']);
});
