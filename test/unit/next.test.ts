import { describe, expect, test } from 'vitest';
import { TRAINING_TOKEN } from '../../server/src/crawlers/training';
import { fixesOf } from '../../server/src/lint/run';
import { lintSource } from '../../server/src/lint/sources';
import { compareSources } from '../../server/src/project/compare';
import { changes } from '../../server/src/reports/changes';
import { describePreference } from '../../server/src/reports/describe';
import { overview } from '../../server/src/reports/overview';
import { testUrls } from '../../server/src/reports/urlTest';
import { withFix } from '../../server/src/sources/edit';
import { readAddressing } from '../../server/src/sources/scripts';
import { editedSource, readNextSource, returning, writtenBy } from '../support/sources';
import { allows, file, isProblem, STRICT } from '../support/text';

const refusing = (paths, above) => returning(`{ rules: { userAgent: '*', disallow: ${paths} } }`, above);
const pathsOf = (source) => [...writtenBy(source).matchAll(/^Disallow: (.*)/gm)].map(([, path]) => path);

/** Each warning or error, with the code that it marks. */
const problemsOf = (text) =>
  [...lintSource(readNextSource(text), STRICT)].flatMap(([{ rendering }, findings]) =>
    findings.filter(isProblem).map(({ code, details }) => {
      const { start, end } = rendering.sourceOf(details.span);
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
    ['includes, for each item', "['/a', '/b'].filter((p) => !OPEN.includes(p))", "const OPEN = ['/a'];", ['/b']],
    ['an index', "['a', 'b'].map((p, i) => (i > 0 ? `/${p}` : '/'))", '', ['/', '/b']],
    ['a length', "A.length ? '/a' : '/b'", 'const A = [];', ['/b']],
    ['?.', "A.b?.c ?? '/a'", 'const A = {};', ['/a']],
    ['a lookup', 'Object.keys(A).map((key) => A[key].toLowerCase())', "const A = { a: '/A', b: '/B' };", ['/a', '/b']],
    ['a Set', "A.has('a') ? [...A].map((p) => `/${p}`) : []", "const A = new Set(['a', 'a']);", ['/a']],
    ['a `this` parameter', "f('/a')", 'function f(this: void, p: string) { return p; }', ['/a']],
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
    ['a change through a default argument', "const A = ['/']; const f = (list = A) => list.pop(); f();"],
    ['a change through `arguments`', "const A = ['/']; function f() { arguments[0].pop(); } f(A);"],
    ['a prototype', "const A = { __proto__: { a: '/' } }.a;"],
    ['a promise that nobody waits for', "const A = (async () => '/')();"],
    ['a var in a block', "if (x) { var A = '/'; }"],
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
    [
      returning(
        '{ rules: a10.map((userAgent) => ({ userAgent, disallow: a10 })) }',
        `const a0 = ['/a'];${Array.from({ length: 10 }, (_, n) => `const a${n + 1} = [...a${n}, ...a${n}];`).join('')}`,
      ),
      'too many steps',
    ],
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
    ["process.env.VERCEL_ENV !== 'prod'"],
    ['process.env.INDEX !== true'],
    ['!isStaging'],
    ['!isProduction', "const isProduction = process.env.VERCEL_ENV !== 'production';"],
    ["process.env.ALLOW_INDEXING === 'true'"],
  ])('the one where %s may not', (condition, above) =>
    expect(problemsOf(choosing(condition, above))).toEqual(["blocks-search '/'"]),
  );

  const labelsOf = (condition, production, above) =>
    readNextSource(choosing(condition, above), production).branches.flatMap(({ mayBeProduction, label }) =>
      mayBeProduction ? label : [],
    );

  test.each([
    ["process.env.VERCEL_ENV !== 'production'"],
    ["['preview', 'QA'].includes(process.env.STAGE)"],
    ['import.meta.env.DEV'],
    ['isLocal', {}, "import { dev as isLocal } from '$app/environment';"],
    ['!process.env.LAUNCHED', { 'process.env.LAUNCHED': true }],
    ["process.env['TIER'] !== 'gold'", { 'process.env.TIER': 'gold' }],
    ['hidden', { hidden: false }, 'const hidden = process.env.A || process.env.B;'],
    ["on('HIDE')", { 'process.env.HIDE': false }, "const on = (name) => process.env[name] === 'true';"],
    ["process.env.STAGE !== 'staging'", { 'process.env.STAGE': 'staging' }],
  ])('%s is known, with %j', (condition, production, above) =>
    expect(labelsOf(condition, production, above)).toEqual(['in production']),
  );

  test.each(['isPreview', 'process.env.SHOW_TESTIMONIALS', "env === 'latest'", "url.includes('staging')"])(
    '%s is not, so both branches may be live',
    (condition) => expect(labelsOf(condition)).toHaveLength(2),
  );

  test('an unknown call may answer differently for each item', () =>
    expect(
      readNextSource(
        returning(
          "{ rules: B.map((b) => ({ userAgent: b, disallow: isOpen(b) ? '/a' : '/' })) }",
          "const B = ['x', 'y'];",
        ),
      ).branches,
    ).toHaveLength(4));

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
    const isExact = (...texts) => {
      const { rows, exact } = compareSources(...texts.map((text) => readNextSource(text)));
      return exact && rows.length === 0;
    };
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
    headline: expect.stringContaining('known only when the site is built'),
    exceptions: expect.arrayContaining(['Blocked: GPTBot.']),
  });
  expect(changes(analysis, analysis.withText(file('UA: * | Disallow: /a | UA: GPTBot | Disallow: /')))).toMatchObject({
    rows: [],
    exact: false,
  });
  expect(changes(analysis, analysis.withText(analysis.file.text)).exact).toBe(false);
  expect(compareSources(readNextSource(source), readNextSource(source)).exact).toBe(true);
});

test.each([`userAgent: '${TRAINING_TOKEN.token}', disallow: imported`, "userAgent: imported, disallow: '/'"])(
  'no preference on AI training is read from { %s }',
  (rule) =>
    expect(describePreference(readNextSource(returning(`{ rules: [{ ${rule} }] }`)).branches[0].analysis)).toBe(
      'the preference on AI training is unknown, since line 2 is known only when the site is built',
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
        `env === 'staging' ? { rules: { userAgent: '*', disallow: [...CLOSED, ${path}] } } : { rules: { userAgent: '*', disallow: ${live} } }`,
        "const CLOSED = ['/a', '/b'];\n",
      );
    expect(editedSource(source('CLOSED'), { action: 'allow', tokens: ['*'], paths: ['/a'] })).toBe(source("['/b']"));
  });

  test('blocking one crawler of a map that tells them apart leaves the other alone', () => {
    const source = returning(
      "{ rules: ['GPTBot', 'Googlebot'].map((b, i) => ({ userAgent: b, disallow: i > 0 ? '/admin/' : '/' })) }",
    );
    expect(editedSource(source, block('GPTBot'))).toBe(source);
  });

  test('a crawler is blocked in each branch that may be live', () => {
    const { branches } = readNextSource(
      editedSource(
        returning(
          "isShop ? { rules: [{ userAgent: '*', allow: '/a' }] } : { rules: [{ userAgent: '*', allow: '/b' }] }",
        ),
        block('CCBot'),
      ),
    );
    expect(branches.map(({ rendering }) => allows(rendering.text, 'CCBot', '/'))).toEqual([false, false]);
  });

  test('a rule that several groups share is removed from them all', () => {
    const text = returning(
      "{ rules: ['*', 'Googlebot', 'bingbot'].map((userAgent) => ({ userAgent, disallow: A })) }",
      "const A = ['/_next/', '/a/'];",
    );
    const source = readNextSource(text);
    const [[branch, findings]] = lintSource(source, STRICT);
    const [{ edits }] = fixesOf(
      branch.analysis,
      findings.find(({ code }) => code === 'blocks-assets'),
    );
    expect(withFix(source, branch, edits)).toBe(text.replace("'/_next/', ", ''));
  });

  test('a quote in a path stays text', () =>
    expect(pathsOf(editedSource(refusing("'/a'"), { ...forAll, paths: ["/it's"] }))).toEqual(['/a', "/it's"]));

  test.each([
    [refusing('imported'), block('CCBot'), 'known only when the site is built'],

    [
      returning("{ rules: [{ userAgent: '*', disallow: isDev ? '/' : '/a' }] }"),
      { action: 'slow', tokens: ['dotbot'] },
      'when isDev is true',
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
