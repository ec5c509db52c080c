import { describe, expect, test } from 'vitest';
import { lintSource } from '../../server/src/lint/sources';
import { readAddressing, readNextSource } from '../../server/src/next';
import { changes } from '../../server/src/reports/changes';
import { editedSource, returning, writtenBy } from '../support/sources';
import { file, isProblem, STRICT } from '../support/text';
import { overview } from '../../server/src/reports/overview';
import { testUrls } from '../../server/src/reports/urlTest';
import { describePreference } from '../../server/src/reports/describe';
import { TRAINING_TOKEN } from '../../server/src/crawlers/training';

const refusing = (paths, above) => returning(`{ rules: { userAgent: '*', disallow: ${paths} } }`, above);
const pathsOf = (source) => [...writtenBy(source).matchAll(/^Disallow: (.*)/gm)].map(([, path]) => path);

/** Each warning or error, with the code that it marks. */
const problemsOf = (text) =>
  [...lintSource(readNextSource(text), STRICT)].flatMap(([{ output }, findings]) =>
    findings.filter(isProblem).map(({ code, details }) => {
      const { start, end } = output.sourceOf(details.span);
      return `${code} ${text.slice(start, end)}`;
    }),
  );

describe('what is known', () => {
  test.each([
    ['a template', '`/${A}/`', "const A = 'a';", ['/a/']],
    ['a sum', "'/' + A", "const A = 'a';", ['/a']],
    ['a spread', "[...A, '/b']", "const A = ['/a'] as const;", ['/a', '/b']],
    ['map', 'A.map((each) => `/${each}`)', "const A = ['a', 'b'];", ['/a', '/b']],
    ['flatMap', 'A.flatMap(({ p }) => [p, `${p}/`])', "const A = [{ p: '/a' }];", ['/a', '/a/']],
    ['a field', 'A.paths', "const A = Object.freeze({ paths: ['/a'] });", ['/a']],
    ['a function of the file', "both('/a')", 'function both(p) { return [p].concat(p + "$"); }', ['/a', '/a$']],
    ['a default parameter', "[f(), f('/b')]", "const f = (p = '/a') => p;", ['/a', '/b']],
    ['a switch', 'f()', "function f() { switch (2) { case 1: return '/a'; case 2: default: return '/b'; } }", ['/b']],
    ['a known condition', "A === 1 ? '/a' : '/b'", 'const A = 2;', ['/b']],
    ['a let that keeps its value', 'a', "let a = '/a'; console.log(a);", ['/a']],
  ])('%s', (_, paths, above, expected) => expect(pathsOf(refusing(paths, above))).toEqual(expected));

  test.each([
    ['an import', "import { A } from './a';"],
    ['a push', "const A = ['/']; A.push('/b');"],
    ['an assignment', "let A = ['/']; if (x) A = [];"],
    ['a change through another name', "const A = ['/']; const B = A; B.pop();"],
    ['a change by a function', "const A = ['/']; const clear = (list) => { list.length = 0; }; clear(A);"],
    ['a change by an import', "const A = ['/']; extend(A);"],
    ['a change in a loop', "const A = ['/']; for (const list of [A]) list.shift();"],
    ['a default', "const A = process.env.A || '/';"],
    ['a second var', "var A = '/'; var A = '/b';"],
  ])('not after %s, and no claim rests on it', (_, above) => {
    expect(pathsOf(refusing('A', above))).toEqual([expect.stringContaining('{{')]);
    expect(problemsOf(refusing('A', above))).toEqual([]);
  });

  test('an inner name hides an outer one', () =>
    expect(
      pathsOf(
        `const A = '/';\nexport default async () => {\n  const { A } = await load();\n  return { rules: { disallow: A } };\n};`,
      ),
    ).toEqual([expect.stringContaining('{{')]));

  test('a field above an unknown spread may be replaced', () =>
    expect(
      problemsOf(returning("{ rules: [{ userAgent: 'a', allow: '/' }, { userAgent: '*', disallow: '/', ...more }] }")),
    ).toEqual([]));

  test('a BOM and CR line breaks change nothing', () =>
    expect(problemsOf(`\uFEFF${refusing("'admin'").replaceAll('\n', '\r')}`)).toEqual(['path-without-slash admin']));

  test.each([
    ['export default function robots() { return { rules: ', 'syntax error on line 1'],
    ['export const robots = [];', 'default export'],
    [returning('build()'), 'only when it runs'],
    [refusing('A', 'const A = [B]; const B = [A];'), 'refers to itself'],
    [
      refusing('a30', Array.from({ length: 30 }, (_, n) => `const a${n + 1} = [...a${n}, ...a${n}];`).join('')),
      'too many steps',
    ],
    [refusing(`[${Array.from({ length: 30 }, (_, n) => `c${n} ? '/a' : '/b'`)}]`), 'branches'],
    [refusing('['.repeat(50_000)), 'nested too deeply'],
    [refusing(`'${'a'.repeat(600_000)}'`), '500 KiB'],
  ])('source %# is refused with its cause', (source, cause) => expect(() => readNextSource(source)).toThrow(cause));
});

describe('branches', () => {
  const CLOSED = "{ rules: { userAgent: '*', disallow: '/' } }";
  const OPEN = "{ rules: { userAgent: '*', disallow: '/a/' } }";
  const choosing = (condition, above) => returning(`${condition} ? ${CLOSED} : ${OPEN}`, above);

  test.each([
    ['isPreview'],
    ["process.env.VERCEL_ENV !== 'production'"],
    ['!isProd', "const isProd = host === 'example.com';"],
    ['appEnv.isNonProduction'],
    ['process.env.NO_INDEX'],
    ["process.env.SITE_URL !== 'https://acme.dev'"],
  ])('the branch where %s may close the site, and answers are for the other', (condition, above) => {
    expect(problemsOf(choosing(condition, above))).toEqual([]);
    expect(pathsOf(choosing(condition, above))).toEqual(['/a/']);
  });

  test.each([
    ["process.env.NODE_ENV === 'production'"],
    ['!isStaging'],
    ['!isProduction', "const isProduction = process.env.VERCEL_ENV !== 'production';"],
    ["process.env.ALLOW_INDEXING === 'true'"],
  ])('the one where %s may not', (condition, above) =>
    expect(problemsOf(choosing(condition, above))).toEqual(["blocks-search '/'"]),
  );

  test('a mistake in the staging branch is found, and one that both have is shown once', () =>
    expect(problemsOf(refusing("['a', isDev ? 'b' : '/b']"))).toEqual([
      'path-without-slash a',
      'path-without-slash b',
    ]));

  test('a rule that only one branch makes needless gets no hint', () =>
    expect(
      [...lintSource(readNextSource(refusing("['/a/', ...(isDev ? ['/'] : [])]")), STRICT).values()].flat(),
    ).toEqual([]));

  test('a condition that is used twice has one answer', () =>
    expect(readNextSource(refusing("[p ? '/a' : '/b', !p ? '/c' : '/d']")).branches).toHaveLength(2));

  test('a condition on the sitemap makes no branch', () =>
    expect(readNextSource(returning("{ rules: { allow: '/' }, sitemap: isDev ? a : b }")).branches).toHaveLength(1));

  test('a change in another branch, or in unknown code, is not called no change', () => {
    const isExact = (...texts) => changes(...texts.map((text) => readNextSource(text).branches[0].analysis)).exact;
    expect(isExact(...['===', '!=='].map((sign) => choosing('isDev', `const isDev = a ${sign} 'b';`)))).toBe(false);
    expect(isExact(choosing('isDev'), `// new\n${choosing('isDev')}`)).toBe(true);
    expect(isExact(choosing('isDev'), choosing('isDev').replace("'/'", "'/b'"))).toBe(false);
    expect(isExact(refusing('A', "const A = []; A.push('/a');"), refusing('A', "const A = []; A.push('/');"))).toBe(
      false,
    );
  });
});

test('a rule without paths joins the next group', () => {
  const source = returning("{ rules: [{ userAgent: '*', disallow: '' }, { userAgent: 'GPTBot', disallow: '/' }] }");
  expect(writtenBy(source)).toBe(file('User-Agent: * | | User-Agent: GPTBot | Disallow: / |'));
  expect(problemsOf(source).join()).toContain('merged-groups');
});

test('a crawler that an unknown rule may concern gets no verdict, and the others do', () => {
  const source = returning(
    "{ rules: [{ userAgent: '*', disallow: imported }, { userAgent: 'GPTBot', disallow: '/' }] }",
  );
  const [{ analysis }] = readNextSource(source).branches;
  expect(() => testUrls(analysis, 'Googlebot', ['/'])).toThrow('depends on line 2');
  expect(testUrls(analysis, 'GPTBot', ['/']).results).toMatchObject([{ allowed: false }]);
  expect(overview(analysis)).toMatchObject({
    headline: expect.stringContaining('known only when the source runs'),
    exceptions: expect.arrayContaining(['Blocked: GPTBot.']),
  });
  expect(changes(analysis, analysis.withText(file('UA: * | Disallow: /a | UA: GPTBot | Disallow: /')))).toMatchObject({
    rows: [],
    exact: false,
  });
  expect(changes(analysis, analysis.withText(analysis.file.text)).exact).toBe(false);
  expect(changes(analysis, readNextSource(source).branches[0].analysis).exact).toBe(true);
});

test.each([`userAgent: '${TRAINING_TOKEN.token}', disallow: imported`, "userAgent: imported, disallow: '/'"])(
  'no preference on AI training is read from { %s }',
  (rule) =>
    expect(describePreference(readNextSource(returning(`{ rules: [{ ${rule} }] }`)).branches[0].analysis)).toBe(
      'the preference on AI training is unknown, since line 2 is known only when the source runs',
    ),
);

test('comments silence codes', () => {
  const paths = (comment) => refusing(`[\n${comment}\n'a',\n'b']`);
  expect(problemsOf(paths('// robotstxt-disable-next-line path-without-slash'))).toEqual(['path-without-slash b']);
  expect(problemsOf(paths('/* robotstxt-disable-file path-without-slash */'))).toEqual([]);
});

describe('edits', () => {
  const block = (...tokens) => ({ action: 'block', tokens });
  const forAll = { action: 'block', tokens: ['*'], paths: ['/x/'] };

  test('new entries have the quotes, indentation and line breaks of the file', () => {
    const source = (rules) => `export default () => ({\n\trules: ${rules}\n});\n`.replaceAll('\n', '\r\n');
    expect(editedSource(source('{\n\t\tallow: "/"\n\t}'), block('CCBot'))).toBe(
      source(
        '[\n\t\t{\n\t\t\tuserAgent: "*",\n\t\t\tallow: "/"\n\t\t},\n\t\t{\n\t\t\tuserAgent: "CCBot",\n\t\t\tdisallow: "/"\n\t\t}\n\t]',
      ),
    );
  });

  test('a comment stays with its line', () =>
    expect(editedSource(refusing("[\n    '/a' // why\n  ]"), forAll)).toBe(
      refusing("[\n    '/a', // why\n    '/x/'\n  ]"),
    ));

  test('a mapped crawler leaves its list', () => {
    const source = (bots, more) =>
      returning(`{ rules: [...B.map((userAgent) => ({ userAgent, allow: '/' }))${more}] }`, `const B = [${bots}];`);
    expect(editedSource(source("'GPTBot', 'CCBot'", ''), block('CCBot'))).toBe(
      source("'GPTBot'", ", { userAgent: 'CCBot', disallow: '/' }"),
    );
  });

  test('a constant that another crawler or file uses is left alone', () => {
    const source = (own) =>
      returning(
        `{ rules: [{ userAgent: '*', disallow }, { userAgent: 'CCBot', ${own} }] }`,
        "const disallow = ['/a'];",
      );
    expect(editedSource(source('disallow'), { ...forAll, tokens: ['CCBot'] })).toBe(
      source("disallow: [...disallow, '/x/']"),
    );
    const exported = "export const A = ['/a'];";
    expect(editedSource(refusing('A', exported), forAll)).toBe(refusing("[...A, '/x/']", exported));
  });

  test('the last rule of a group gives way to one that ends it', () =>
    expect(editedSource(refusing("'/x/'"), { ...forAll, action: 'allow' })).toBe(refusing("['']")));

  test("new entries fit the file's own type", () => {
    const source = (more) =>
      returning(
        `{ rules: [{ userAgent: '*' , allow: '/' }${more}] }`,
        'type Rule = { userAgent: string; allow?: string; disallow?: string[] };',
      );
    expect(editedSource(source(''), block('CCBot'))).toBe(source(", { userAgent: 'CCBot', disallow: ['/'] }"));
    expect(editedSource(source(''), { action: 'slow', tokens: ['CCBot'] }).refused).toContain('own type');
  });

  test.each(["'/x'", 'imported'])('a staging branch that also refuses %s is not opened through a constant', (path) => {
    const source = (live) =>
      returning(
        `isDev ? { rules: { userAgent: '*', disallow: [...CLOSED, ${path}] } } : { rules: { userAgent: '*', disallow: ${live} } }`,
        "const CLOSED = ['/a', '/b'];\n",
      );
    expect(editedSource(source('CLOSED'), { action: 'allow', tokens: ['*'], paths: ['/a'] })).toBe(source("['/b']"));
  });

  test('a quote in a path stays text', () =>
    expect(pathsOf(editedSource(refusing("'/a'"), { ...forAll, paths: ["/it's"] }))).toEqual(['/a', "/it's"]));

  test.each([
    [refusing('imported'), block('CCBot'), 'known only when the source runs'],
    [refusing("isShop ? '/a' : '/b'"), block('CCBot'), 'More than one branch'],
    [
      returning("{ rules: [{ userAgent: '*', disallow: isDev ? '/' : '/a' }] }"),
      { action: 'slow', tokens: ['dotbot'] },
      '"isDev" is true',
    ],
  ])('edit %# is refused with the reason', (source, request, reason) =>
    expect(editedSource(source, request)).toEqual({ refused: expect.stringContaining(reason) }),
  );
});

test('next.config is read through plugins, but not guessed at', () => {
  const redirect = "redirects: () => [{ source: '/a', basePath: false }]";
  expect(readAddressing(`module.exports = withMdx({ trailingSlash: true, basePath: '/d', ${redirect} });`)).toEqual({
    trailingSlash: true,
    basePath: '/d',
  });
  expect(() => readAddressing('export default { trailingSlash: isExport };')).toThrow('known only when it runs');
});
