import { once } from 'node:events';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { LspClient, RICH_CLIENT } from '../support/lspClient';
import { file } from '../support/text';

let client;
beforeAll(async () => (client = await LspClient.start()));
afterAll(() => client.stop());

async function ownClient(capabilities) {
  const own = await LspClient.start(capabilities);
  onTestFinished(() => own.stop());
  return own;
}

const codes = (diagnostics) => diagnostics.map(({ code }) => code);

describe('for a client with no capabilities and no settings', () => {
  test('diagnostics follow incremental edits, and closing clears them', async () => {
    expect(client.capabilities.textDocumentSync.change).toBe(2);
    const robots = await client.open(file('UA: * | Disallow: admin'));
    expect(robots.diagnostics).toMatchObject([
      { code: 'path-without-slash', source: 'robots-txt', severity: 2, range: { start: { line: 1, character: 10 } } },
    ]);
    expect(codes(await robots.change(1, 'Noindex: /a\n', 1))).toEqual(['noindex']);
    expect(await robots.close()).toEqual([]);
  });

  test.each([
    'git:/shop/robots.txt.git?%7B%22path%22%3A%22%2Fshop%2Frobots.txt%22%7D',
    'vscode-local-history:/a/robots.txt',
    'other:/a/robots.txt',
  ])('the copy %s has hovers, and no diagnostics', async (uri) => {
    if (uri.startsWith('other')) await client.tell('robotsTxt/copy', { uri });
    const robots = await client.open(file('UA: dotbot | Disallow: admin'), uri);
    expect(robots.diagnostics).toEqual([]);
    expect((await robots.ask('hover', { position: { line: 0, character: 14 } })).contents.value).toContain('Moz');
  });

  test.each([
    'file://server/share/robots.txt',
    'file:///100%/robots.txt',
    'file:///a%2Fb/robots.txt',
    'file:///a%00/robots.txt',
    'file:robots.txt',
    'robots.txt',
  ])('%s is checked, and no message about it ends the server', async (uri) => {
    const robots = await client.open(file('UA: * | Disallow: /a b'), uri);
    expect(codes(robots.diagnostics)).toEqual(['space-in-path']);
    await client.tell('robotsTxt/chooseSite', { uri, folder: uri });
    await client.tell('workspace/didChangeWatchedFiles', { changes: [{ uri, type: 2 }] });
    await robots.ask('completion', { position: { line: 1, character: 11 } });
    await robots.ask('robotsTxt/configFile', { root: uri });
    await robots.ask('robotsTxt/openLog', { logs: [uri] });
    expect(await robots.change(1, 'Disallow: /a\n', 1)).toEqual([]);
  });

  test('hover is plain text, and the outline is flat', async () => {
    const robots = await client.open(file('UA: dotbot | Disallow: /'));
    expect((await robots.ask('hover', { position: { line: 0, character: 13 } })).contents).toMatchObject({
      kind: 'plaintext',
      value: expect.stringContaining('blocked from the whole site by line 2'),
    });
    expect(await robots.ask('documentSymbol')).toMatchObject([{ name: 'dotbot', location: { uri: robots.uri } }]);
  });

  test('robotsTxt/test, edit and compare have their promised results', async () => {
    const robots = await client.open(file('UA: * | Crawl-delay: 3 | Disallow: /%7Ea'));
    expect(await robots.ask('robotsTxt/test', { agent: 'dotbot', urls: ['/~a', '/b'] })).toMatchObject({
      results: [
        { url: '/~a', allowed: false, line: 2 },
        { url: '/b', allowed: true, line: null },
      ],
      crawlDelay: 3,
    });
    expect(
      (await robots.ask('robotsTxt/test', { agent: 'dotbot', urls: ['/~a'], reading: 'google' })).results[0].allowed,
    ).toBe(true);
    const blocked = robots.after((await robots.ask('robotsTxt/edit', { action: 'block', tokens: ['GPTBot'] })).edits);
    expect(await robots.ask('robotsTxt/compare', { before: blocked })).toMatchObject({
      changes: [{ agent: 'GPTBot', url: '/', before: false, after: true }],
      exact: true,
    });
    expect(await robots.ask('robotsTxt/edit', { action: 'slow', tokens: ['Googlebot'] })).toEqual({
      refused: expect.stringContaining('ignores Crawl-delay'),
    });
  });

  test('a bad request gets an error that names the cause', async () => {
    const robots = await client.open('');
    await expect(robots.ask('robotsTxt/test', { agent: 'a', urls: '/a' })).rejects.toThrow(
      '"urls" must be an array of strings',
    );
    await expect(robots.ask('robotsTxt/edit', { action: 'ban', tokens: [] })).rejects.toThrow(
      'one of block, slow, unblock',
    );
    await expect(client.ask('robotsTxt/overview', { uri: 'untitled:none' })).rejects.toThrow('not open');
  });
});

test('a burst of edits is analysed once, for its last version', async () => {
  const robots = await client.open(file('UA: *'));
  const frame = (version) => {
    const body = JSON.stringify({
      jsonrpc: '2.0',
      method: 'textDocument/didChange',
      params: {
        textDocument: { uri: robots.uri, version },
        contentChanges: [{ text: file(`UA: * | Disallow: v${version}`) }],
      },
    });
    return `Content-Length: ${body.length}\r\n\r\n${body}`;
  };
  const last = client.diagnostics(robots.uri, 51);
  client.process.stdin.write(Array.from({ length: 50 }, (_, index) => frame(index + 2)).join(''));
  expect((await last)[0].range.end.character).toBe('Disallow: v51'.length);
  expect(client.published.filter(({ uri }) => uri === robots.uri).map(({ version }) => version)).toEqual([1, 51]);
});

test('several files edited at once all get their diagnostics', async () => {
  const files = await Promise.all([1, 2, 3].map(() => client.open(file('UA: *'))));
  const results = await Promise.all(files.map((robots) => robots.change(1, 'Noindex: /\n')));
  expect(results.map(codes)).toEqual([['noindex'], ['noindex'], ['noindex']]);
});

test('a fix names the version that it is for, and is built from the present text', async () => {
  const robots = await (await ownClient(RICH_CLIENT)).open(file('UA: * | Disallow: admin'));
  const stale = robots.diagnostics;
  await robots.change(1, 'Disallow: /fine\n');
  expect(await robots.actions(1, { diagnostics: stale, only: ['quickfix'] })).toEqual([]);
  expect((await robots.actions(2))[0].edit.documentChanges[0].textDocument).toEqual({ uri: robots.uri, version: 2 });
});

test('settings apply at once to all open files, pushed or pulled', async () => {
  const own = await ownClient({ workspace: { configuration: true } });
  const files = [await own.open(file('UA: Mine')), await own.open(file('UA: Yours'))];
  const next = () =>
    Promise.all(files.map(async ({ uri }) => (await own.diagnostics(uri)).map(({ severity }) => severity)));

  let severities = next();
  own.tell('workspace/didChangeConfiguration', { settings: { robotsTxt: { severity: { 'unknown-token': 'error' } } } });
  expect(await severities).toEqual([[1], [1]]);

  severities = next();
  own.connection.onRequest('workspace/configuration', () => [{ knownTokens: ['mine'] }]);
  own.tell('workspace/didChangeConfiguration', { settings: null });
  expect(await severities).toEqual([[], [3]]);
});

test.each([
  ['textDocument/didOpen', { textDocument: { uri: 'untitled:bad', version: 1 } }],
  ['textDocument/didOpen', { textDocument: { uri: 5, version: 1, text: '' } }],
  ['textDocument/didOpen', {}],
  ['textDocument/didChange', { textDocument: { uri: 'untitled:good', version: 2 }, contentChanges: [{ text: 5 }] }],
  ['robotsTxt/encoding', { uri: 'untitled:good', encoding: 5 }],
])('a malformed %s leaves the server and its files as they were (%#)', async (method, params) => {
  const robots = await client.open(file('UA: *'), 'untitled:good');
  await client.tell(method, params);
  expect(codes(await robots.change(1, 'Noindex: /\n'))).toEqual(['noindex']);
  await robots.close();
});

test('the fix for the problem under the cursor comes first', async () => {
  const robots = await client.open(file('UA: MJ12bot | Crawl-delay: 90 | UA: a | Disallow: /a'));
  const firstAt = async (character) => {
    const at = { line: 1, character };
    return (await robots.ask('codeAction', { range: { start: at, end: at }, context: { diagnostics: [] } }))[0].title;
  };
  expect(await firstAt(0)).toMatch(/^End the group/);
  expect(await firstAt(14)).toMatch(/^Change to 20/);
});

test('it exits cleanly after shutdown', async () => {
  const own = await ownClient({});
  await own.connection.sendRequest('shutdown');
  own.connection.sendNotification('exit');
  expect((await once(own.process, 'exit'))[0]).toBe(0);
});
