import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { LspClient, RICH_CLIENT } from '../support/lspClient';
import { times } from '../support/shapes';
import { file } from '../support/text';

let client;
beforeAll(async () => (client = await LspClient.start(RICH_CLIENT)));
afterAll(() => client.stop());

/** Opens a text in which `‸` marks the cursor. */
async function marked(short, uri = undefined) {
  const text = file(short);
  const lines = text.slice(0, text.indexOf('‸')).split('\n');
  return {
    robots: await client.open(text.replace('‸', ''), uri),
    position: { line: lines.length - 1, character: lines.at(-1).length },
  };
}

describe('hover', () => {
  async function hover(short) {
    const { robots, position } = await marked(short);
    return (await robots.ask('hover', { position }))?.contents.value;
  }

  test.each([
    ['UA: do‸tbot | Crawl-delay: 5 | Disallow:', '**In this file: slowed** to one request in 5 seconds by line 2'],
    ['UA: Go‸oglebot/2.1 | Disallow: /a | Disallow: /b', 'partly blocked** by lines 2 and 3'],
    ['UA: facebook‸externalhit', 'lose their previews'],
    ['UA: * | Crawl‸-delay: 5', 'not in RFC 9309'],
    ['UA: * | Crawl-delay: ‸60', '1,440 pages a day'],
    ['UA: * | Disa‸llow:', 'An empty Disallow blocks nothing'],
    ['UA: * | Disallow: /a‸/*/b*.pdf$', 'starts with `/a/`, then contains `/b`, then ends with `.pdf`'],
    ['UA: * | Disallow: /per‸mit', '`/permit-other`'],
    ['UA: * | Allow: /‸$', 'Allows exactly `/`'],
    ['UA: do‸tbot | {{ rules }}', 'depends on how the template renders'],
    ['UA: * | Disallow: /‸`[x](command:a)<b>', 'starts with `` /`[x](command:a)<b> ``'],
  ])('%s', async (short, words) => expect(await hover(short)).toContain(words));

  test('is quiet in comments and expressions', async () => {
    for (const marked of ['UA: a # do‸tbot', 'Disallow: {{ ‸a }}']) expect(await hover(marked), marked).toBeUndefined();
  });
});

describe('crawler actions', () => {
  async function titles(short) {
    const actions = await (await client.open(file(short))).actions(0);
    return actions.map(({ title }) => title).filter((title) => /^(Block|Slow|Unblock)/.test(title));
  }

  test.each([
    [
      'UA: dotbot | Disallow: /a',
      'Block dotbot',
      'Slow dotbot (Crawl-delay: 10)',
      'Block all Moz agents',
      'Slow all Moz agents',
    ],
    ['UA: CCBot | Allow: /', 'Block CCBot', 'Slow CCBot (Crawl-delay: 2)'],
    ['UA: CCBot | Allow: / | UA: * | Crawl-delay: 5', 'Block CCBot', 'Slow CCBot (Crawl-delay: 5)'],
    ['UA: Diffbot | Disallow: /', 'Block all Diffbot agents', 'Slow all Diffbot agents', 'Unblock Diffbot'],
    ['UA: Diffbot | Disallow: / | UA: Diffbot-User | Disallow: /', 'Unblock Diffbot'],
    ['UA: Google-Extended | Allow: /', 'Block Google-Extended'],
    ['UA: msnbot | Crawl-delay: 10 | Allow: /', 'Block the whole site for msnbot and bingbot'],
    ['UA: * | Disallow: /a'],
  ])('%s', async (short, ...expected) => expect(await titles(short)).toEqual(expected));

  test('a refusal gives its reason, and the fix that clears the way', async () => {
    const robots = await client.open(file('UA: dotbot | Crawl-delay: 1 | UA: CCBot | Disallow: /a'));
    const [reason, ...others] = await robots.actions(2);
    expect(reason.title).toMatch(/^Cannot block.* CCBot: Line 2 stands between/);
    const clearing = others.find(({ title }) => title.startsWith('Clear the way on line 2: End the group'));
    const cleared = await client.open(robots.after(clearing.edit.documentChanges[0].edits));
    expect((await cleared.actions(3))[0].title).toBe('Block CCBot');
  });

  test('a crawler that ignores robots.txt is offered a server block', async () => {
    const actions = await (await client.open(file('UA: Slackbot | Disallow: /'))).actions(0);
    expect(actions.flatMap(({ command }) => command ?? [])).toMatchObject([
      { command: 'robotsTxt.serverBlock', arguments: ['Slackbot'] },
    ]);
  });

  test('source.fixAll comes alone when it is asked for', async () => {
    const robots = await client.open(file('UA: * | Disallow: /a | Disallow: b | Disallow: /a'));
    const [action, ...others] = await robots.actions(2, { only: ['source.fixAll'] });
    expect(robots.after(action.edit.documentChanges[0].edits)).toBe(file('UA: * | Disallow: /a | Disallow: b'));
    expect(others).toEqual([]);
  });
});

test('range formatting keeps to its lines', async () => {
  const robots = await client.open('user-agent:*\ndisallow:/a\ndisallow:/b');
  const range = { start: { line: 1, character: 2 }, end: { line: 2, character: 0 } };
  expect(robots.after(await robots.ask('rangeFormatting', { range, options: {} }))).toBe(
    'user-agent:*\nDisallow: /a\ndisallow:/b',
  );
});

test('the outline and the folds follow real groups', async () => {
  const robots = await client.open(
    file('# a | # b | UA: * | Crawl-delay: 1 | | UA: b | Disallow: /a | | Sitemap: https://example.com/s'),
  );
  const symbols = await robots.ask('documentSymbol');
  expect(symbols.map(({ name, children = [] }) => [name, children.length])).toEqual([
    ['* and b', 2],
    ['Sitemap: https://example.com/s', 0],
  ]);
  expect((await robots.ask('foldingRange')).map(({ startLine, endLine }) => [startLine, endLine])).toEqual([
    [2, 6],
    [0, 1],
  ]);
});

test.each([
  ['UA: ‸a | Disallow: / | UA: b | UA: A/1.0', [0, 3]],
  ['UA: * | Disallow: /‸a | Disallow: /b | Allow: /a/x', [1, 3]],
])('highlights in %s', async (short, lines) => {
  const { robots, position } = await marked(short);
  expect((await robots.ask('documentHighlight', { position })).map(({ range }) => range.start.line)).toEqual(lines);
});

test('only web addresses become links', async () => {
  const robots = await client.open(
    file('Sitemap: https://example.com/s | License: https://example.com/l | Sitemap: command:a'),
  );
  expect((await robots.ask('documentLink')).map(({ target }) => target)).toEqual([
    'https://example.com/s',
    'https://example.com/l',
  ]);
});

test.each([
  ['UA: Diffbot | Disallow: /', 'Search'],
  ['UA: Perplexity-User | Disallow: /', expect.stringMatching(/ignores robots.txt$/)],
])('the hint for %s', async (short, label) => {
  const range = { start: { line: 0, character: 0 }, end: { line: 9, character: 0 } };
  expect(await (await client.open(file(short))).ask('inlayHint', { range })).toMatchObject([{ label }]);
});

test("a hint doesn't repeat its group, and a setting turns them off", async () => {
  const robots = await client.open(
    file(
      `UA: dotbot | Disallow: /a | ${times(200, (index) => `UA: bot${'x'.repeat(index % 50)}${'y'.repeat(index / 50)} | `)}Disallow: /`,
    ),
  );
  const hints = async () =>
    (
      await robots.ask('inlayHint', { range: { start: { line: 0, character: 0 }, end: { line: 999, character: 0 } } })
    ).map(({ label }) => label);
  expect(await hints()).toEqual(['Moz · SEO']);
  await client.tell('workspace/didChangeConfiguration', { settings: { robotsTxt: { inlayHints: false } } });
  expect(await hints()).toEqual([]);
});

test('a large file gets its warnings at once, its tidying hints after a pause, and its fixes on request', async () => {
  const large = await LspClient.start();
  onTestFinished(() => large.stop());
  const rules = Array.from({ length: 4000 }, (_, at) => `Disallow: /p${at}/\n`).join('');
  const robots = await large.open(`User-agent: dotbot\nDisallow: /p1/a\n${rules}Allow: /p7/\n`);
  const codesOf = (diagnostics) => diagnostics.map(({ code }) => code);
  expect(codesOf(robots.diagnostics)).toEqual(['overridden-rule', 'redundant-rule']);
  expect(codesOf(await robots.change(2, 'Disallow: cart\n'))).toEqual(['path-without-slash', 'overridden-rule']);
  expect(codesOf(await large.diagnostics(robots.uri))).toEqual([
    'path-without-slash',
    'overridden-rule',
    'redundant-rule',
  ]);
  expect(await robots.actions(0, { triggerKind: 2 })).toMatchObject([{ title: 'Show fixes and actions…' }]);
  expect((await robots.actions(0, { triggerKind: 1 }))[0].title).toMatch(/^Block dotbot/);
});
