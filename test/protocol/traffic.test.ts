import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { project } from '../support/cli';
import { combined, logOf, request } from '../support/logs';
import { LspClient, RICH_CLIENT } from '../support/lspClient';
import { file } from '../support/text';

const ROBOTS = file('UA: * | Disallow: /cart/ | | UA: GPTBot | Disallow: /drafts/');
const LOG = logOf([request({ target: '/drafts/a' }), request(), request({ agent: 'Mozilla/5.0' })]);
const FILES = { 'robots.txt': ROBOTS, 'access.log': LOG, 'access.log.1.gz': gzipSync(LOG) };

describe('on the command line', () => {
  test('it adds up files, gzip and standard input', () =>
    expect(
      JSON.parse(
        project(FILES).run('traffic access.log access.log.1.gz - --file robots.txt --format json', `${LOG}?\n`).stdout,
      ),
    ).toMatchObject({
      lines: 10,
      unreadable: 1,
      crawlers: [{ token: 'GPTBot', requests: 6, bytes: 600, disallowed: 3, peakPerMinute: 6, verification: null }],
    }));

  test.each(['.', 'acc*', 'access.lo? access.log.?.gz .'])('it finds the logs in "%s"', (given) =>
    expect(JSON.parse(project({ ...FILES, 'error.log': LOG }).run(`traffic ${given} --format json`).stdout).lines).toBe(
      6,
    ),
  );

  test.each(['text', 'csv'])('text from a log stays text in %s', (format) => {
    const log = `${combined(request({ target: '/\x1B[2J",=1+1', agent: '=cmd|\x1B[2JLampBot' })).replace('",=', '\\",=')}\n\x1B]0;title\x07\n`;
    const { stdout, stderr } = project().run(`traffic - --format ${format}`, log);
    expect(stdout + stderr).not.toContain('\x1B');
    expect(stdout).toContain(format === 'csv' ? '"/\uFFFD[2J"",=1+1"' : 'LampBot');
    expect(stdout).not.toMatch(/^"?=/m);
  });

  test.each([
    ['traffic robots.txt', 'no access log'],
    ['traffic none*.log', 'no such file'],
    ['traffic none.log', 'no such file'],
    ['explain access.log', 'robotstxt traffic access.log'],
  ])('%s says why it cannot run', (command, cause) =>
    expect(project(FILES).run(command)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    }),
  );

  test('explain judges the request, and leads on', () =>
    expect(
      project(FILES).run('explain - --file robots.txt', logOf([request({ target: '/drafts/a' })], 'cloudfront')).stdout,
    ).toMatch(/blocks that on line 5[^]*robots.txt: obeys it[^]*robotstxt block robots.txt GPTBot --write/));
});

test('in the editor, the join follows typing without reading the log again', async () => {
  const client = await LspClient.start(RICH_CLIENT);
  onTestFinished(() => client.stop());
  const path = join(project(FILES).folder, 'access.log');
  const robots = await client.open(ROBOTS);
  const traffic = () => robots.ask('robotsTxt/traffic', { order: 'requests', limit: 10 });
  expect(await traffic()).toBeNull();
  expect(await client.ask('robotsTxt/openLog', { logs: [pathToFileURL(path).href] })).toEqual({ label: 'access.log' });
  rmSync(path);
  expect((await traffic()).crawlers).toMatchObject([{ disallowed: 1, conduct: 'continues' }]);
  await robots.change(4, 'Disallow: /\n', 1);
  expect((await traffic()).crawlers).toMatchObject([{ disallowed: 2 }]);
  expect(await robots.ask('robotsTxt/traffic', { before: ROBOTS, order: 'requests', limit: 10 })).toMatchObject({
    crawlers: [{ disallowed: 1 }],
    saving: expect.stringContaining('saved 1 request'),
  });
  expect((await robots.ask('robotsTxt/compare', { before: ROBOTS })).saving).toContain(
    'saved 1 request and 100 bytes from GPTBot',
  );
  expect((await robots.ask('hover', { position: { line: 3, character: 14 } })).contents.value).toContain(
    '**In access.log:** 2 requests',
  );
});

test('a log that is being read gives way to the next', async () => {
  const client = await LspClient.start();
  onTestFinished(() => client.stop());
  const { folder } = project({ ...FILES, 'long.log': LOG.repeat(20_000) });
  const open = (name) => client.ask('robotsTxt/openLog', { logs: [pathToFileURL(join(folder, name)).href] });
  expect(await Promise.all([open('long.log'), open('access.log')])).toEqual([
    { refused: 'Reading long.log was cancelled.' },
    { label: 'access.log' },
  ]);
});
