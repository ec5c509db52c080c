import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { project } from '../support/cli';
import { LspClient } from '../support/lspClient';
import { sitemap, sitemapIndex, siteOf } from '../support/site';
import { file } from '../support/text';

const RULES = file('UA: * | Disallow: /*.pdf$ | | UA: GPTBot | Disallow: /');

/** It does not block, so that a server in this process can answer. */
function commandIn(files = {}) {
  const { folder: cwd } = project({ 'robots.txt': RULES, ...files });
  return (args) =>
    new Promise((done) =>
      execFile(process.execPath, [resolve('dist/cli.js'), ...args.split(' ')], { cwd }, (error, stdout, stderr) =>
        done({ status: error?.code ?? 0, stdout, stderr }),
      ),
    );
}

describe('the command line', () => {
  test('tests every agent and every list', async () => {
    const run = commandIn({ 'a.csv': 'URL,Date\n/a.pdf,2026-10-11\n', 'b.txt': '/b\n' });
    const { status, stdout, stderr } = await run(
      'test robots.txt --agent GPTBot --agent bingbot --urls a.csv --urls b.txt --expect blocked --format json',
    );
    const verdicts = JSON.parse(stdout).map(({ agent, results }) => [agent, ...results.map((each) => each.allowed)]);
    expect(verdicts).toEqual([
      ['GPTBot', false, false],
      ['bingbot', false, true],
    ]);
    expect([status, stderr]).toEqual([1, 'bingbot: 1 URL not blocked as expected, such as /b\n']);
  });

  test.each([
    ['test robots.txt --agent Googlebot --agent Bing /a', 'Did you mean bingbot?'],
    ['test robots.txt --agent Googlebot-Smartphone /a', 'Did you mean Googlebot?'],
    ['test list --agent a /a --expect allowed', 'not one robots.txt directive'],
    ['test robots.txt --agent a --urls two.csv --expect allowed', 'Several columns hold URLs'],
    ['test robots.txt --agent a --urls list list', 'Write --urls list --urls list.'],
    ['test robots.txt --agent a --urls list --urls none.xml', 'has no URLs'],
    ['test robots.txt --agent a --urls list --urls broken.xml', 'not valid XML'],
    ['block robots.txt GPTBot --path admin private', 'Write --path admin --path private.'],
    ['block robots.txt --path=/a GPTBot code', 'Write --path /a --path code.'],
    ['block robots.txt --purpose ai-training seo', 'Write --purpose ai-training --purpose seo.'],
  ])('refuses %s', async (command, cause) => {
    const run = commandIn({
      list: '/a',
      'two.csv': 'Source,Destination\n/a,/b.pdf\n',
      'none.xml': sitemap(),
      'broken.xml': sitemapIndex('cut.xml'),
      'cut.xml': '<urlset>',
    });
    expect(await run(command)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  });

  test.each([
    'block robots.txt CCBot --path /a',
    'block robots.txt --path /a CCBot',
    'block --path /a robots.txt mine',
    'test robots.txt --agent Google --known-token google /a',
  ])('takes %s', async (command) => expect((await commandIn()(command)).status).toBe(0));

  test('passes no gate on a part of an index', async () => {
    const { address } = await siteOf({ '/b.xml': sitemap('/b.pdf') });
    const run = commandIn({ 'i.xml': sitemapIndex(`${address}/a.xml`, `${address}/b.xml`), 'a.xml': sitemap('/a') });
    const gate = 'test robots.txt --agent Googlebot --urls i.xml --expect allowed';
    expect(await run(gate)).toMatchObject({ status: 2, stderr: expect.stringMatching(/b\.xml.*--fetch/) });
    expect(await run(`${gate} --fetch`)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('1 blocked, 1 allowed'),
    });
  });

  test.each([
    ['the file', RULES, [0, 0, 0, 0]],
    ['404', 404, [2, 0, 0, 1]],
    ['403', 403, [2, 2, 2, 2]],
    ['503', 503, [2, 2, 2, 2]],
  ])('takes an address that answers %s', async (_name, page, statuses) => {
    const address = (await siteOf({ '/robots.txt': page })).address.replace('//', '//name:secret@');
    const commands = ['check @', 'test @ --agent Googlebot /a --expect allowed', 'access @', 'diff robots.txt @'];
    const run = commandIn();
    const results = await Promise.all(commands.map((command) => run(command.replace('@', address))));
    expect(results.map(({ status }) => status)).toEqual(statuses);
    for (const { stderr } of results) expect(stderr).toMatch(/\/robots.txt: Status \d/);
    expect(JSON.stringify(results)).not.toContain('secret');
  });
});

describe('the report on URLs', () => {
  let client, document;
  beforeAll(async () => {
    client = new LspClient(['dist/cli.js', 'lsp', '--stdio']);
    await client.ask('initialize', { processId: null, capabilities: {}, initializationOptions: { ownCommands: true } });
    document = await client.open(RULES);
  });
  afterAll(() => client.stop());
  const report = (params) => document.ask('robotsTxt/urlReport', { list: '', agent: 'Googlebot', limit: 9, ...params });

  test.each(['/a /b.pdf', 'https://example.com/a https://example.com/b.pdf', '/a.pdf 12'])(
    '%s is not one URL',
    async (list) => expect((await report({ list })).rows).toMatchObject([{ verdict: 'invalid' }]),
  );

  test('takes a pasted table, and asks about a near miss', async () => {
    expect((await report({ list: 'URL,Date\n/a.pdf,2026-10-11' })).rows).toMatchObject([
      { url: '/a.pdf', verdict: 'blocked' },
    ]);
    await expect(report({ agent: 'Google' })).rejects.toThrow('Did you mean Googlebot?');
  });

  test('reads a source once for each revision, and says what is left out', async () => {
    const { address, requests } = await siteOf({ '/b.xml': sitemap('/b') });
    const { folder } = project({
      'i.xml': sitemapIndex(`${address}/a.xml`, `${address}/b.xml`),
      'a.xml': sitemap('/a'),
    });
    const files = ['i.xml', 'a.xml'].map((name) => pathToFileURL(join(folder, name)).href);
    const from = (network, revision) => report({ source: { location: files[0], network, revision } });
    expect(await from(false, 1)).toMatchObject({
      summary: '0 blocked, 1 allowed, but not every sitemap was read',
      files,
      unfetchedHosts: [new URL(address).host],
    });
    expect(await from(true, 1)).toMatchObject({ summary: '0 blocked, 2 allowed', unfetchedHosts: [] });
    writeFileSync(join(folder, 'a.xml'), sitemap('/a.pdf'));
    expect((await from(true, 1)).summary).toBe('0 blocked, 2 allowed');
    expect(requests).toHaveLength(1);
    expect((await from(true, 2)).summary).toBe('1 blocked, 1 allowed');
  });

  test('reads through the client where files are not on a disk', async () => {
    const files = {
      'vfs://host/my%20site/i.xml': sitemapIndex('https://example.com/a%20b.xml'),
      'vfs://host/my%20site/a%20b.xml': sitemap('/é.pdf'),
    };
    client.connection.onRequest('robotsTxt/stat', ({ uri }) => (files[uri] ? { kind: 'file', size: 1 } : null));
    client.connection.onRequest('robotsTxt/list', () => ['i.xml', 'a b.xml'].map((name) => ({ name, kind: 'file' })));
    client.connection.onRequest('robotsTxt/read', ({ uri }) => ({
      base64: Buffer.from(files[uri]).toString('base64'),
    }));
    expect(await report({ source: { location: Object.keys(files)[0], network: false, revision: 0 } })).toMatchObject({
      rows: [{ url: '/é.pdf', verdict: 'blocked' }],
      files: Object.keys(files),
    });
  });
});
