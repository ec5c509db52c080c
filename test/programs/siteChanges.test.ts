// These wait for the server's own timers.

import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { LspClient, RICH_CLIENT } from '../support/lspClient';
import { openSite, PAGE, PROJECT } from '../support/openSite';

const PATIENTLY = { timeout: 20_000, interval: 200 };

let client;
beforeAll(async () => void (client = await LspClient.start(RICH_CLIENT)));
afterAll(() => client.stop());

function rebuild({ folder, write }) {
  mkdirSync(join(folder, 'dist/gone'), { recursive: true });
  write('dist/robots.txt', PROJECT['public/robots.txt']);
  for (const path of ['index.html', 'gone/a.html']) write(`dist/${path}`, PAGE);
}

test('a change that the editor does not report is found all the same', async () => {
  const { hints, write } = await openSite(client, PROJECT);
  await hints();
  write('dist/blog/new.html', PAGE);
  await expect.poll(hints, PATIENTLY).toContain('13 pages');
}, 30_000);

test('the old site stands during a clean rebuild', async () => {
  const site = await openSite(client, PROJECT);
  const before = await site.hints();
  rmSync(join(site.folder, 'dist'), { recursive: true });
  await site.changed('dist', 3);
  expect(await site.hints()).toEqual(before);
  rebuild(site);
  await site.changed('dist', 1);
  expect(await site.hints()).toEqual([expect.stringMatching(/^breaks/), 'no page', '1 page']);
});

test.each([
  ['found', {}],
  ['configured', { 'robotstxt.config.json': '{"site": {"folder": "dist"}}' }],
])('a %s site goes and comes back, unreported', { timeout: 50_000 }, async (_, config) => {
  const site = await openSite(client, { ...PROJECT, ...config });
  const warnings = async () => (await site.robots.change(4, '')).filter(({ severity }) => severity === 2);
  await site.hints();
  rmSync(join(site.folder, 'dist'), { recursive: true });
  await expect.poll(site.hints, PATIENTLY).toEqual([]);
  expect(await warnings()).toEqual([]);
  rebuild(site);
  await expect.poll(site.hints, PATIENTLY).toEqual([expect.stringMatching(/^breaks/), 'no page', '1 page']);
  expect(await warnings()).toMatchObject([{ code: 'blocks-assets' }]);
});

test('a file that changes all the time does not hold up the others', async () => {
  const site = await openSite(client, PROJECT);
  await site.hints();
  const timer = setInterval(
    () => (site.write('dist/clock.json', String(Date.now())), site.changed('dist/clock.json', 2)),
    200,
  );
  onTestFinished(() => clearInterval(timer));
  site.write('dist/blog/new.html', PAGE);
  await expect.poll(site.hints, PATIENTLY).toContain('13 pages');
}, 30_000);
