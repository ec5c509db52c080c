// Generated scripts and templates are really run here, in every environment, before and after an edit.

import * as fc from 'fast-check';
import { Liquid } from 'liquidjs';
import { describe, expect, test } from 'vitest';
import { lintSource } from '../../server/src/lint/sources';
import { compareSources } from '../../server/src/project/compare';
import { productionBranches } from '../../server/src/sources/source';
import { assertEdited, assertForeseen, EDITS, templatesOf, WORLDS } from '../support/branches';
import { editedSource, readNextSource, readTemplate } from '../support/sources';
import { file, STRICT } from '../support/text';

async function checkAll(sources, read, run, productionOf, numRuns) {
  let made = 0;
  await fc.assert(
    fc.property(sources, fc.constantFrom(...EDITS), (text, request) => {
      const source = attemptRead(read, text);
      if (!source) return;
      const after = editedSource(text, request, read);
      made += Number(!after.refused);
      for (const world of WORLDS) {
        const real = run(text, world);
        assertForeseen(source, real, world);
        if (world.env === 'production') assertForeseen(read(text, productionOf(world)), real, world);
        if (!after.refused) assertEdited(real, run(after, world), request, world, `${text}\n${after}`);
      }
    }),
    { seed: 1, numRuns },
  );
  expect(made).toBeGreaterThan(numRuns / 2);
}

function attemptRead(read, text) {
  try {
    return read(text);
  } catch (error) {
    expect(error.message).toContain('branches');
  }
}

test('scripts with conditions in helpers and loops', async () => {
  const HEAD = `const OPEN = ['GPTBot'];
const on = (name) => process.env[name] === 'true';
const site = { seo: { index: false }, paths: { GPTBot: '/a', dotbot: '/b/' } };
const isProd = process.env.STAGE === 'production';
function pick(bot, fallback = '/') { if (OPEN.includes(bot)) return '/a'; return fallback; }
`;
  const condition = fc.constantFrom(
    'isProd',
    '!isProd',
    "on('A')",
    "on('B')",
    "isProd && !on('A')",
    "on('A') || on('B')",
    'OPEN.includes(b)',
    'i > 0',
    'i % 2 === 0',
    'site.seo?.index',
    'site.none?.index',
    'b.length > 1',
    "b.startsWith('G')",
    'site.paths[b]',
    'outside(b)',
    "on(i ? 'A' : 'B')",
  );
  const path = fc.constantFrom("'/'", "'/a'", "['/a', '/b/']", 'pick(b)', "pick(b, '/b/')", "site.paths[b] ?? '/'");
  const paths = fc.oneof(
    path,
    fc.tuple(condition, path, path).map(([c, x, y]) => `${c} ? ${x} : ${y}`),
  );
  const agents = fc.uniqueArray(fc.constantFrom("'*'", "'GPTBot'", "'Googlebot'", "'dotbot'"), {
    minLength: 1,
    maxLength: 2,
  });
  const entries = fc.oneof(
    fc.tuple(agents, paths).map(([list, each]) => `...[${list}].map((b, i) => ({ userAgent: b, disallow: ${each} }))`),
    fc
      .tuple(agents, condition)
      .map(([list, c]) => `...[${list}].filter((b, i) => ${c}).map((userAgent) => ({ userAgent, disallow: '/' }))`),
    fc.constantFrom(
      "{ userAgent: '*', disallow: isProd ? '/b/' : '/' }",
      "...(on('A') ? [{ userAgent: 'CCBot', allow: '/' }] : [])",
    ),
  );
  const sources = fc
    .tuple(
      fc.constantFrom('', "if (!isProd) return { rules: { userAgent: '*', disallow: '/' } };"),
      fc.array(entries, { minLength: 1, maxLength: 2 }),
    )
    .map(
      ([early, all]) =>
        `${HEAD}export default function robots() {\n  ${early}\n  return { rules: [${all.join(', ')}] };\n}\n`,
    );

  const lines = (name, value) =>
    [value || []]
      .flat()
      .map((each) => `${name}: ${each}\n`)
      .join('');
  const run = (text, { env, a, b }) => {
    const process = { env: { STAGE: env, A: String(a), B: String(b) } };
    const robots = new Function('process', 'outside', text.replace('export default', 'return'))(process, (bot) =>
      bot === 'GPTBot' ? a : b,
    );
    return [robots().rules]
      .flat()
      .map(
        (rule) =>
          `${lines('User-agent', rule.userAgent)}${lines('Allow', rule.allow)}${lines('Disallow', rule.disallow)}${lines('Crawl-delay', rule.crawlDelay)}\n`,
      )
      .join('');
  };
  await checkAll(sources, readNextSource, run, ({ a, b }) => ({ 'process.env.A': a, 'process.env.B': b }), 300);
}, 60_000);

test('Liquid templates', async () => {
  const sources = templatesOf({
    conditions: [
      'env == "production"',
      'env != "production"',
      'a',
      'b == true',
      'a and b',
      'a or b and env == "staging"',
      'live == "production"',
      'off',
    ],
    head: '{% assign live = env %}{% assign off = false %}\n',
    tag: (code, trim) => `{%${trim} ${code} %}`,
    elseIf: 'elsif',
    end: 'endif',
  });
  const liquid = new Liquid({ cache: true });
  await checkAll(
    sources,
    readTemplate,
    (text, world) => liquid.parseAndRenderSync(text, world),
    ({ a, b }) => ({ a, b }),
    300,
  );
}, 60_000);

describe('a template', () => {
  const inProduction = (text, name) =>
    productionBranches(readTemplate(text, undefined, name)).map(({ rendering }) => rendering.text);
  const [OPEN, CLOSED] = ['Disallow: /a\n', 'Disallow: /\n'];

  test.each([
    ['{{ if hugo.IsProduction }}', '{{ else }}', '{{ end }}'],
    ['{{ if hugo.IsProduction | or (eq .Site.Params.env "production") }}', '{{ else }}', '{{ end }}'],
    ['{{ $live := not hugo.IsServer }}{{ with $live }}', '{{ else }}', '{{ end }}'],
    ['{% unless jekyll.environment != "production" %}', '{% else %}', '{% endunless %}'],
    ['{% case site.env %}{% when "prod", "production" %}', '{% else %}', '{% endcase %}'],
    ["{% set env = site.env %}{% if not (env == 'staging') %}", '{% elif x %}', '{% endif %}'],
    ['<% if Rails.env.production? %>', '<% else %>', '<% end %>'],
    ["<%- unless ENV['STAGE'] == 'qa' || Rails.env.staging? -%>", '<%- else -%>', '<%- end -%>'],
  ])('has its production branch after %s', (...tags) => {
    const text = `User-agent: *\n${tags[0]}\n${OPEN}${tags[1]}\n${CLOSED}${tags[2]}\n`;
    expect([...new Set(inProduction(text))]).toEqual([`User-agent: *\n${OPEN}`]);
    expect([...new Set(inProduction(`\uFEFF${text.replaceAll('\n', '\r\n')}`))]).toEqual([
      `User-agent: *\r\nDisallow: /a\r\n`,
    ]);
  });

  test.each([
    ['{{ if ne hugo.Environment "prod" }}', '{{ end }}'],
    ['{% if not env == "staging" %}', '{% endif %}'],
    ['{% if env == "production" or a and b %}', '{% endif %}'],
    ["<% if enabled? :a || env == 'production' %>", '<% end %>'],
  ])('makes no guess at %s', (open, close) =>
    expect(inProduction(`User-agent: *\n${open}\n${CLOSED}${close}\n`)).toHaveLength(2),
  );

  test('that is served as it stands has no branches', () =>
    expect(readTemplate('{% if a %}\nDisallow: /\n{% endif %}\n', {}, 'public/robots.txt').kind).toBe('plain'));

  test('may add rules through a partial that is joined to its Sitemap line', () =>
    expect(
      readTemplate('Sitemap: /s\n{{- if a -}}\n{{ partial "more" . }}\n{{ end }}').branches.some(
        ({ analysis }) => analysis.file.dynamic,
      ),
    ).toBe(true));

  const STAGED = file('UA: * | {% if env != "production" %} | Disallow: / | {% endif %}');

  test('gets a new group once, where no branch has to end a group for it', () =>
    expect(editedSource(STAGED, { action: 'block', tokens: ['GPTBot'] }, readTemplate)).toBe(
      file('UA: GPTBot | Disallow: / |') + STAGED,
    ));

  test('gets a slow group only in the branch whose rules it copies', () => {
    const text = file('UA: * | {% if env == "production" %} | Disallow: /a | {% else %} | Disallow: / | {% endif %}');
    const [live, staging] = readTemplate(
      editedSource(text, { action: 'slow', tokens: ['dotbot'] }, readTemplate),
    ).branches;
    expect(live.rendering.text).toContain('Crawl-delay');
    expect(staging.rendering.text).toBe(file('UA: * | Disallow: /'));
  });

  test('gets an else for a slow group, where only staging has a part of its own', () => {
    const text = file('UA: * | Disallow: /a | {{- if not hugo.IsProduction }} | Disallow: / | {{- end }}');
    const [live, staging] = readTemplate(
      editedSource(text, { action: 'slow', tokens: ['dotbot'] }, readTemplate),
    ).branches;
    expect([live, staging].map(({ rendering }) => rendering.text.includes('dotbot'))).toEqual([true, false]);
  });

  test.each([
    ['{{ if ne a.b c.d }}', '{{ end }}', 'ne a.b c.d'],
    ['{% if a != b %}', '{% endif %}', 'a != b'],
  ])('takes the word of the configuration on %s', (open, close, key) =>
    expect(
      productionBranches(readTemplate(`User-agent: *\n${open}\n${CLOSED}${close}\n`, { [key]: false })).map(
        ({ rendering }) => rendering.text,
      ),
    ).toEqual(['User-agent: *\n']),
  );

  test('is warned of only where it blocks production, on its own line', () => {
    const problems = (text) =>
      [...lintSource(readTemplate(text), STRICT).values()].flat().map(({ code, line }) => `${code} ${line.row}`);
    expect(problems(STAGED)).toEqual([]);
    expect(problems(STAGED.replace('!=', '=='))).toEqual(['blocks-search 2']);
  });

  test('that loses its staging branch has changed', () =>
    expect(compareSources(readTemplate(STAGED), readTemplate(file('UA: *'))).rows[0]).toMatchObject({
      kind: 'gains',
      branch: 'in staging',
    }));
});
