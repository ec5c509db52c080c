import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { project } from '../support/cli';
import { LspClient, RICH_CLIENT } from '../support/lspClient';
import { HOSTILE, times } from '../support/shapes';

let client;
beforeAll(async () => (client = await LspClient.start(RICH_CLIENT, ['--max-old-space-size=512'])));
afterAll(() => client.stop());

/** A code that each file must get, and a crawler and URL that it must block. */
const EXPECTED = {
  '14,000 rules with several wildcards': ['check-incomplete', 'a', '/0000000'],
  '10,000 tokens sharing 12,000 rules': ['unknown-token', 'zb', '/11999/'],
  '10,000 groups beside a long * group': ['unknown-token', 'a', '/7999/'],
  '10,000 groups of one token': ['crawl-delay-nonstandard', 'dotbot', '/9999'],
  'tokens that share rules and have their own': ['unknown-token', 'zb', '/9999/'],
  'one run split 15,000 times': ['merged-groups', 'za', '/'],
  '9,000 merged groups': ['merged-groups', 'Googlebot', '/'],
  'nested prefixes': ['blocks-search', 'a', '/aa'],
  'one 400 KB pattern': [undefined, 'a', `/${'a'.repeat(200_000)}`],
  '150,000 bad lines': ['too-many-diagnostics'],
  'a line of spaces and openers': ['token-syntax'],
  'names such as constructor': ['unknown-directive', '__proto__', '/'],
};

describe.each(Object.entries(HOSTILE))('%s', (name, build) => {
  const [code, agent, url] = EXPECTED[name];

  test('is checked under a 512 MB heap', () => {
    const { stdout, stderr } = project({ 'robots.txt': build() }).run('check robots.txt --fix --format json');
    const codes = JSON.parse(stdout).files[0].diagnostics.map((diagnostic) => diagnostic.code);
    expect(stderr).toBe('');
    expect(codes.length).toBeLessThanOrEqual(1000);
    if (code) expect(codes).toContain(code);
    else expect(codes).toEqual([]);
  });

  test('gets answers from the server', async () => {
    const robots = await client.open(build());
    const position = { line: 1, character: 13 };
    const everything = { start: { line: 0, character: 0 }, end: { line: 1e6, character: 0 } };
    await Promise.all([
      ...['hover', 'completion', 'documentHighlight', 'documentSymbol', 'foldingRange'].map((method) =>
        robots.ask(method, { position }),
      ),
      robots.ask('inlayHint', { range: everything }),
      robots.actions(0),
      robots.actions(1),
    ]);
    expect((await robots.ask('robotsTxt/overview')).sections.length).toBeGreaterThan(8);
    expect((await robots.ask('robotsTxt/compare', { before: robots.text })).changes).toEqual([]);
    if (agent) expect((await robots.ask('robotsTxt/test', { agent, urls: [url] })).results[0].allowed).toBe(false);
    await robots.close();
  });
});

test('at most 1,000 diagnostics, the most severe first, and the last counts the rest', async () => {
  const { diagnostics } = await client.open(`${times(1500, (index) => `Note${index}: a\n`)}Disallow: /a\n`);
  expect(diagnostics).toHaveLength(1000);
  expect(diagnostics[0].code).toBe('rule-outside-group');
  expect(diagnostics.at(-1).message).toContain('502 more problems');
});

test('a comparison that is cut short says so', async () => {
  const text = HOSTILE['14,000 rules with several wildcards']();
  const robots = await client.open(
    `${text}${times(500, (index) => `Allow: /*0*${index}*z\nDisallow: /*0*${index}*z\n`)}`,
  );
  expect(await robots.ask('robotsTxt/compare', { before: text })).toMatchObject({
    exact: false,
    summary: expect.stringMatching(/None found|may be more/),
  });
});

test('a folder is blocked beside a rule with 25,000 wildcards', () => {
  const { run } = project({ 'robots.txt': `User-agent: *\nDisallow: /${'a*'.repeat(25_000)}\nAllow: /a\n` });
  expect(run('block robots.txt GPTBot --path /a')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/\nDisallow: \/a\n$/),
  });
});

test('a URL test that would be too costly is refused, never guessed', async () => {
  const robots = await client.open(HOSTILE['14,000 rules with several wildcards']());
  await expect(robots.ask('robotsTxt/urlReport', { list: times(50_000, () => '/0123\n'), limit: 1 })).rejects.toThrow(
    'Test fewer',
  );
});

test('checks and verdicts cover the first 512,000 bytes of a 5 MB file', async () => {
  const robots = await client.open(
    `User-agent: *\nDisallow: /early\n${times(50_000, () => `# ${'é'.repeat(48)}\n`)}Disallow: /late\nNoindex: /\n`,
  );
  expect(robots.diagnostics).toMatchObject([
    { code: 'file-too-large', tags: [1], range: { start: { line: 5173 }, end: { line: 50_004 } } },
  ]);
  expect(
    (await robots.ask('robotsTxt/test', { agent: 'a', urls: ['/early', '/late'] })).results.map(
      ({ allowed }) => allowed,
    ),
  ).toEqual([false, true]);
});

test('input above 16 MiB gets one refusal', async () => {
  const huge = '#'.repeat(16 * 2 ** 20 + 1);
  const robots = await client.open(huge);
  expect(robots.diagnostics).toMatchObject([{ severity: 1, message: expect.stringContaining('16 MiB') }]);
  await expect(robots.ask('robotsTxt/test', { agent: 'a', urls: [] })).rejects.toThrow('16 MiB');
  const { run } = project({ 'robots.txt': huge });
  for (const result of [run('check robots.txt'), run('check -', huge)])
    expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(/^.*16 MiB.*\n$/) });
});

test('the server does not grow over 10,000 edits and 1,000 opens and closes', async () => {
  // Keeping either the edits or the closed files would overflow this heap, and kill the server.
  const small = await LspClient.start({}, ['--max-old-space-size=24']);
  const text = `User-agent: *\n${`# ${'a'.repeat(998)}\n`.repeat(40)}Noindex: /\n`;
  const files = await Promise.all(Array.from({ length: 10 }, () => small.open(text)));
  for (let round = 0; round < 1000; round++) {
    await Promise.all([
      ...files.map((robots) => robots.change(0, `User-agent: * # ${round}\n`, 1)),
      small.open(text).then((robots) => robots.close()),
    ]);
  }
  expect((await small.open(text)).diagnostics).toHaveLength(1);
  small.stop();
});
