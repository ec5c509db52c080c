// Generated sources are really run here, and their results go through Next.js's own writer.

import * as fc from 'fast-check';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { checkSourceEdit, editedSource, readNextSitemap, returning, SOURCE_EDITS, writtenBy } from '../support/sources';

const { resolveRobots } = createRequire(resolve(process.env.NEXT_PROJECT ?? '.cache/next', 'package.json'))(
  'next/dist/build/webpack/loaders/metadata/resolve-route-data',
);

const byNext = (source) => resolveRobots(new Function(source.replace('export default', 'return'))()());

const CONSTANTS = `const PATHS = [\n  '/a', // first\n  '/b/'\n];\nconst BOTS = ['GPTBot', 'CCBot'];\nconst ONE = '/admin/';\n`;

const gap = fc.constantFrom(', ', ',\n      ', ', /* why */ ', ', // why\n      ');
const sequence = ([open, close], members) =>
  fc
    .tuple(members, gap, fc.boolean())
    .map(([all, between, trails]) => open + all.join(between) + (trails && all.length > 0 ? between : '') + close);
const oneOrMany = (one, ...more) =>
  fc.oneof(
    one,
    sequence(
      '[]',
      fc.array(
        fc.constantFrom(...more).chain((each) => (each ? fc.constant(each) : one)),
        { maxLength: 3 },
      ),
    ),
  );
const strings = (...values) =>
  fc.constantFrom(...values.map((value) => (/^[A-Z]+$|^`/.test(value) ? value : JSON.stringify(value))));

function sourceOf(agent, path) {
  const paths = fc.oneof(oneOrMany(path, '', '', '...PATHS'), fc.constantFrom('PATHS', 'undefined'));
  const fields = fc.record(
    {
      userAgent: oneOrMany(agent, '', '', '...BOTS'),
      disallow: paths,
      allow: paths,
      crawlDelay: fc.constantFrom('0', '5', '0.5'),
      other: fc.constantFrom("{ 'Content-Signal': 'ai-train=no' }", '{ A: ["1", 2], B: null, C: 0, D: "" }'),
    },
    { requiredKeys: [] },
  );
  const entry = sequence(
    '{}',
    fields.map((each) => Object.entries(each).map(([name, value]) => `${name}: ${value}`)),
  );
  const mapped = fc.constant('...BOTS.map((userAgent) => ({ userAgent, disallow: ONE }))');
  const rules = fc.oneof(entry, sequence('[]', fc.array(fc.oneof(entry, entry, mapped), { maxLength: 3 })));
  const rest = fc.constantFrom('', ", sitemap: 'https://example.com/s.xml'", ', sitemap: [ONE, ""], host: `a${1}`');
  return fc.tuple(rules, rest).map(([each, more]) => returning(`{\n    rules: ${each}${more}\n  }`, CONSTANTS));
}

const AGENTS = ['*', 'GPTBot', 'dotbot', 'Googlebot'];
const PATHS = ['/', '/api/', '/private/', 'ONE', '`${ONE}x`'];

test('we work out the text that Next.js writes', async () => {
  const sources = sourceOf(strings(...AGENTS, '', 'a\nb'), strings(...PATHS, '', '/é #"x', '/a\nAllow: /b'));
  await fc.assert(
    fc.property(sources, (source) => void expect(writtenBy(source)).toBe(byNext(source))),
    { seed: 1, numRuns: 3000 },
  );
}, 60_000);

test('an edited source makes Next.js write what was planned', async () => {
  let made = 0;
  await fc.assert(
    fc.property(
      sourceOf(strings(...AGENTS), strings(...PATHS)),
      fc.constantFrom(...SOURCE_EDITS),
      (source, request) => {
        const after = editedSource(source, request);
        if (after.refused) return;
        made++;
        expect(checkSourceEdit(source, after, request, byNext)).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 3000 },
  );
  expect(made).toBeGreaterThan(1500);
}, 60_000);

test('we work out the rules that next-sitemap writes, and edit them', async () => {
  const from = (path) =>
    import(resolve(process.env.NEXT_PROJECT ?? '.cache/next', 'node_modules/next-sitemap/dist/esm', path));
  const [{ RobotsTxtBuilder }, { withDefaultConfig }] = await Promise.all(
    ['builders/robots-txt-builder.js', 'utils/defaults.js'].map(from),
  );
  const byPackage = (source) => {
    const module = {};
    new Function('module', source)(module);
    return new RobotsTxtBuilder().generateRobotsTxt(withDefaultConfig(module.exports));
  };
  const rulesOf = (text) => text.split('\n').filter((line) => /^(user-agent|(dis)?allow|crawl-delay|host)/i.test(line));
  const paths = oneOrMany(strings(...PATHS, ''), '', '', '...PATHS');
  const policy = fc
    .record(
      {
        userAgent: fc.oneof(strings(...AGENTS), strings(...AGENTS), fc.constant('BOTS')),
        allow: paths,
        disallow: paths,
        crawlDelay: fc.constantFrom('0', '5'),
      },
      { requiredKeys: ['userAgent'] },
    )
    .map(
      (fields) =>
        `{ ${Object.entries(fields)
          .map(([name, value]) => `${name}: ${value}`)
          .join(', ')} }`,
    );
  const options = fc.oneof(
    fc.constantFrom('', 'robotsTxtOptions: {},'),
    sequence('[]', fc.array(policy, { maxLength: 3 })).map((list) => `robotsTxtOptions: { policies: ${list} },`),
  );
  let made = 0;
  await fc.assert(
    fc.property(options, fc.constantFrom(...SOURCE_EDITS), (more, request) => {
      const source = `${CONSTANTS}module.exports = {\n  siteUrl: 'https://example.com',\n  generateRobotsTxt: true,\n  ${more}\n};\n`;
      expect(rulesOf(readNextSitemap(source).branches[0].rendering.text)).toEqual(rulesOf(byPackage(source)));
      const after = editedSource(source, request, readNextSitemap);
      made += Number(!after.refused);
      if (!after.refused) expect(checkSourceEdit(source, after, request, byPackage, readNextSitemap)).toEqual([]);
    }),
    { seed: 1, numRuns: 1000 },
  );
  expect(made).toBeGreaterThan(600);
}, 60_000);
