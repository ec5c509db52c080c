// Routes that return the text itself.

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { lintSource } from '../../server/src/lint/sources';
import { checkSourceEdit, editedSource, readEndpoint, SOURCE_EDITS } from '../support/sources';
import { STRICT } from '../support/text';

const responding = (body, above = '') => `${above}export function GET() {\n  return new Response(${body});\n}\n`;
const textOf = (source) => readEndpoint(source).branches[0].rendering.text;

/** Each finding, with the code that it marks. */
const marksOf = (text) =>
  [...lintSource(readEndpoint(text), STRICT)].flatMap(([{ rendering }, findings]) =>
    findings.map(({ code, details }) => `${code} ${text.slice(...Object.values(rendering.sourceOf(details.span)))}`),
  );

test('generated endpoints return what we say, before and after an edit', async () => {
  const rule = fc.constantFrom(
    'Disallow: /a',
    'Allow: /b/c',
    "Disallow: /it's",
    'Disallow: ${ONE}',
    '# \\\\ why',
    'Disallow: /',
  );
  const group = fc
    .tuple(fc.constantFrom('*', 'GPTBot', 'dotbot'), fc.array(rule, { minLength: 1, maxLength: 3 }))
    .map(([agent, rules]) => [`User-agent: ${agent}`, ...rules, '']);
  const lines = fc
    .tuple(fc.array(group, { minLength: 1, maxLength: 3 }), fc.constantFrom([], ['Sitemap: ${SITE}/s.xml']))
    .map(([groups, foot]) => [...groups.flat(), ...foot]);
  const element = (line) => (line.includes('${') ? `\`${line}\`` : `"${line}"`);
  const forms = fc.constantFrom(
    (all) => `\`${all.join('\n')}\``,
    (all) => `\`\n    ${all.join('\n    ')}\n  \`.trim()`,
    (all) => `\`${all.join('\\n')}\``,
    (all) => `[${all.map(element).join(', ')}].join('\\n')`,
    (all) =>
      `[\n    ${all.map(element).join(',\n    ')},\n    ...LIST.map((path) => \`Disallow: \${path}\`),\n  ].join('\\n')`,
    (all) => all.map((line) => element(`${line}\\n`)).join(' +\n    '),
  );
  const run = (source) =>
    new Function('Response', source.replace('export function', 'return function'))(String)().toString();
  let made = 0;
  await fc.assert(
    fc.property(
      lines,
      forms,
      fc.constantFrom('\n', '\r\n'),
      fc.constantFrom(...SOURCE_EDITS),
      (all, form, eol, request) => {
        const source = responding(
          form(all),
          "const [ONE, SITE] = ['/admin/', 'https://example.com'];\nconst LIST = ['/x'];\n",
        ).replaceAll('\n', eol);
        expect(textOf(source)).toBe(run(source));
        const after = editedSource(source, request, readEndpoint);
        made += Number(!after.refused);
        if (!after.refused) expect(checkSourceEdit(source, after, request, run, readEndpoint)).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
  expect(made).toBeGreaterThan(400);
});

test.each([
  "export const GET = async () => new NextResponse('TEXT', { status: 200 });",
  "import { text } from '@sveltejs/kit';\nexport const GET = () => text('TEXT');",
  "export default defineEventHandler((event) => { setHeader(event, 'a', 'b'); return 'TEXT'; });",
  "export function loader() { const response = new Response('TEXT'); response.headers.set('a', 'b'); return response; }",
  "import dedent from 'dedent';\nconst handler = () => new Response(dedent`TEXT`);\nexport { handler as GET };",
])('%s is read', (source) => expect(textOf(source.replace('TEXT', 'User-agent: *'))).toBe('User-agent: *'));

test.each([
  responding("'User-agent: *', { status: 404 }"),
  responding("lines.join('\\n')", "const lines = ['User-agent: *']; lines.push('Disallow: /');"),
  responding("'User-agent: *'.replace(/a/, b)"),
])('%s is not guessed at', (source) => expect(() => readEndpoint(source)).toThrow('known only when it runs'));

test('a finding marks its own text, after escapes and values', () =>
  expect(marksOf(responding('`User-agent: *\\nDisallow: /\\u00e9${1}\\nDisallow: admin\\n`'))).toEqual([
    'path-without-slash admin',
  ]));

test('a sitemap that falls back to localhost gets a note', () =>
  expect(
    marksOf(
      responding(
        '`User-agent: *\\nAllow: /\\nSitemap: ${site}/s.xml`',
        "const site = process.env.URL ?? 'http://localhost:3000';",
      ),
    )[0],
  ).toContain('sitemap-unreachable'));
