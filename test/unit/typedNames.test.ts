import { expect, test } from 'vitest';
import { readNames, splitNames, tokensFor } from '../../server/src/crawlers/typedNames';
import { Analysis } from '../../server/src/engine/analysis';
import { urlReport } from '../../server/src/reports/urlReport';
import { codesOf, file, findingsOf, fixesFor } from '../support/text';

test.each([
  ['ahrefs, semrush', 'AhrefsBot', 'SemrushBot'],
  ['google', 'Googlebot'],
  ['gptbot and claudebot', 'GPTBot', 'ClaudeBot'],
  ['GPTBot ClaudeBot; "CCBot/2.0",', 'GPTBot', 'ClaudeBot', 'CCBot'],
  ['User-agent: Googelbot', 'Googlebot'],
  ['Common Crawl & bing', 'CCBot', 'bingbot'],
  ['chatgpt', 'GPTBot', 'ChatGPT-User', 'OAI-SearchBot'],
  ['Offline Explorer', 'Offline Explorer'],
  ['Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.2)', 'GPTBot'],
  ['ShopMonitor'],
])('%s', (typed, ...tokens) => expect(splitNames(typed).flatMap((name) => tokensFor(name, []))).toEqual(tokens));

test('where nobody sees a guess, a doubtful name is an error, unless it is known', () => {
  expect(() => readNames(['GPTBot, semrush'])).toThrow('Did you mean SemrushBot?');
  expect(readNames(['GPTBot, semrush'], ['Semrush'])).toEqual(['GPTBot', 'semrush']);
});

test('each crawler of a list is tested', () => {
  const analysis = new Analysis(file('UA: GPTBot | UA: ClaudeBot | Disallow: /'));
  const { rows } = urlReport(analysis, { urls: ['/'], agents: readNames(['GPTBot, ClaudeBot']), limit: 1 });
  expect(rows).toMatchObject([{ verdict: 'blocked', agents: ['GPTBot', 'ClaudeBot'] }]);
});

test.each([
  ['OpenAI', 'GPTBot'],
  ['Google', 'Googlebot'],
  ['semrush', 'SemrushBot'],
  ['chatgpt', 'ChatGPT-User'],
])('in the file, %s gets a note that names %s', (name, token) => {
  const text = file(`UA: ${name} | Disallow: /a`);
  expect(findingsOf(text)).toMatchObject([
    { code: 'unknown-token', details: { message: expect.stringContaining(token) } },
  ]);
  expect(fixesFor(text, 'unknown-token')[0].text).toContain(`User-agent: ${token}\n`);
  expect(codesOf(text, { knownTokens: [name] })).toEqual([]);
});
