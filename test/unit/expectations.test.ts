import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { expectationsOf } from '../../server/src/config/config';
import { parseConfig } from '../../server/src/config/configFile';
import { addExpectation } from '../../server/src/config/record';
import { Analysis } from '../../server/src/engine/analysis';
import { Budget } from '../../server/src/engine/budgets';
import { breachesOf } from '../../server/src/engine/expectations';
import { PATHS, robotsFile } from '../support/generators';
import { allows, codesOf, file, findingsOf, fixesFor } from '../support/text';

const expecting = (entry) => ({ expectations: expectationsOf([entry]) });
const PRODUCTS = expecting({ crawlers: ['googlebot', 'bingbot'], allowed: ['/products/*'] });

test('a proved expectation holds on every URL, and a failed one has a true example', async () => {
  const wish = fc.record({
    tokens: fc.constantFrom(['Googlebot'], ['YandexBot'], ['dotbot']),
    path: fc.constantFrom('/*', '/a*', '/a/*', '/b*'),
    allowed: fc.boolean(),
  });
  const property = fc.property(robotsFile, wish, (text, { tokens, path, allowed }) => {
    const [breach] = breachesOf(new Analysis(text), { tokens, path, allowed }, new Budget('proof'));
    const isWrong = (url) => url.startsWith(path.slice(0, -1)) && allows(text, tokens[0], url) !== allowed;
    if (breach) expect(isWrong(breach.url), breach.url).toBe(true);
    else expect(PATHS.filter(isWrong)).toEqual([]);
  });
  await fc.assert(property, { seed: 9309, numRuns: 200 });
});

test('a failure is on the deciding line, and invents no URL', () =>
  expect(findingsOf(file('UA: * | Disallow: /a | Disallow: /*.pdf$'), PRODUCTS)).toMatchObject([
    {
      severity: 'error',
      line: { index: 2 },
      details: { message: expect.stringMatching(/Googlebot and bingbot.*blocks some of those URLs/) },
    },
  ]));

test('what cannot be proved fails', () =>
  expect(findingsOf(file('UA: * | Disallow: {{ path }}'), PRODUCTS)[0].details.message).toContain(
    'could not be proved',
  ));

test.each([
  ['UA: * | Disallow: /*?colour=long | Disallow: /cart', PRODUCTS],
  ['UA: * | Disallow: /', PRODUCTS],
  ['UA: * | Disallow: /a', expecting({ crawlers: ['Googlebot'], blocked: ['/cart'] })],
  ['UA: GPTBot | Allow: /', expecting({ crawlers: ['GPTBot'], blocked: ['/*'] })],
  ['UA: * | Disallow:', expecting({ purposes: ['ai-training'], blocked: ['/*'] })],
])('every fix mends %s (%#)', (short, options) => {
  const fixes = fixesFor(file(short), 'expectation-failed', options);
  expect(fixes).not.toEqual([]);
  for (const { title, text } of fixes) expect(codesOf(text, options), title).not.toContain('expectation-failed');
});

test('a site that is expected to be closed gets no warning', () =>
  expect(codesOf(file('UA: * | Disallow: /'), expecting({ crawlers: ['*'], blocked: ['/*'] }))).toEqual([]));

test.each([
  ['{"expct": []}', '"expct" is no known key'],
  ['{"expect": [{"crawlers": ["Googlebot"], "alowed": ["/"]}]}', '"expect.0.alowed" is no known key'],
  ['{"expect": [{"crawlers": ["Googlebot"]}]}', '"expect.0" must be an entry with "allowed" or "blocked"'],
  ['{"expect": [{"crawlers": "Googlebot", "allowed": ["/"]}]}', '"expect.0.crawlers" must be an array'],
  ['{"expect": [{"crawlers": ["Googelbot"], "allowed": ["/"]}]}', 'Did you mean Googlebot'],
  ['{"expect": [{"purposes": ["ai"], "blocked": ["/*"]}]}', '"expect.0.purposes.0" must be one of'],
  ['{"expect": [{"crawlers": ["a"], "blocked": ["/*.pdf"]}]}', '* only at its end'],
  ['{"severity": {"nothing": "off"}}', '"severity.nothing" must be a diagnostic code'],
  ['{"expect": [],\n"expect": []}', '"expect" is given a second time on line 2'],
  ['{\n"expect": [],}', 'line 2'],
  ['[]', 'must be an object'],
  [' \n', 'It is empty'],
  ['{"expect": [{"crawlers": ["a"], "blocked": ["/cart$"]}]}', 'without $'],
])('the configuration %s is refused', (text, cause) => expect(parseConfig(text)).rejects.toThrow(cause));

describe('recording an expectation', () => {
  const entry = { crawlers: ['Googlebot'], allowed: ['/a'] };

  test('makes a file, and adds nothing the second time', async () => {
    const { text } = await addExpectation('', entry);
    expect(JSON.parse(text)).toEqual({ expect: [entry] });
    expect((await addExpectation(text, entry)).text).toBe(text);
  });

  test('keeps what is there, and replaces the opposite wish', async () => {
    const head = '\uFEFF{\r\n\t"knownTokens":  ["Mine"],\r\n';
    const { text } = await addExpectation(
      `${head}\t"expect": [{ "crawlers": ["googlebot"], "blocked": ["/a", "/b"] }]\r\n}\r\n`,
      entry,
    );
    expect(text.startsWith(head)).toBe(true);
    expect((await parseConfig(text)).expect).toEqual([{ crawlers: ['googlebot'], blocked: ['/b'], allowed: ['/a'] }]);
  });

  const record = async (entries, ...rest) => {
    const { text, replaced } = await addExpectation(JSON.stringify({ expect: entries }), ...rest);
    return { entries: JSON.parse(text).expect, replaced };
  };

  test('takes its crawlers out of an entry that says the opposite, and says so', async () =>
    expect(await record([{ crawlers: ['bingbot', 'Googlebot'], blocked: ['/a', '/b'] }], entry)).toEqual({
      entries: [
        { crawlers: ['bingbot', 'Googlebot'], blocked: ['/b'] },
        { crawlers: ['bingbot'], blocked: ['/a'] },
        entry,
      ],
      replaced: ['/a to be blocked for Googlebot'],
    }));

  test('names a wider entry that it would contradict, and records nothing', () =>
    expect(
      record([{ purposes: ['ai-training'], blocked: ['/*'] }], { crawlers: ['GPTBot'], allowed: ['/a'] }),
    ).rejects.toThrow('expects /* to be blocked for GPTBot'));

  test('drops a crawler that the user has left out of the opt-out', async () => {
    const dropped = { crawlers: ['ClaudeBot'], blocked: ['/*'] };
    const { entries } = await record(
      [{ purposes: ['ai-training'], blocked: ['/*'] }],
      { crawlers: ['GPTBot'], blocked: ['/*'] },
      undefined,
      dropped,
    );
    const tokens = expectationsOf(entries).flatMap((each) => each.tokens);
    expect(tokens).toContain('CCBot');
    expect(tokens).not.toContain('ClaudeBot');
  });

  test('leaves a broken file alone', () =>
    expect(addExpectation('{"expect": [', entry)).rejects.toThrow('not valid JSON'));
});
