// Templates are held to what they render, before and after each change.

import { Liquid } from 'liquidjs';
import { describe, expect, test } from 'vitest';
import { changes } from '../../server/src/reports/changes';
import { applyEdits } from '../../server/src/edits/text/edit';
import { Analysis } from '../../server/src/engine/analysis';
import { silenceFixes } from '../../server/src/lint/silence';
import { allows, codesOf, edited, file, findingsOf, fixed, formatted } from '../support/text';

const MATTER = '---\nlayout: null\ndisallow:\n  - /drafts/\nuser-agent: Mine\n---\n';

/** Jekyll takes the front matter off, and its keys are case-sensitive. */
function render(text, live) {
  const page = text.startsWith(MATTER) ? { disallow: ['/drafts/'] } : {};
  return new Liquid().parseAndRenderSync(text.replace(/^---\n[^]*?\n---\n/, ''), { live, page });
}

const TEMPLATES = [
  `${MATTER}user-agent:*\n{% for path in page.disallow %}Disallow: {{ path }}\n{% endfor %}\nUser-agent: Mine\nDisallow: /\n`,
  '{%- if live -%}\nUser-agent: *\nDisallow: /a\n{%- else -%}\nUser-agent: *\nDisallow: /\n{%- endif %}\n\nUser-agent: Mine\nDisallow: /\n',
  '\n{%- assign path = "/a" -%}\n\n{%- comment -%}\nfree text\n{%- endcomment -%}\nUser-agent: *\nUser-agent: Mine\nDisallow: {{ path }}\n',
  'User-agent: Mine\nDisallow: /a\nDisallow: /a\n{%- if live %}\n  disallow:/b\n{%- endif -%}\n',
];

describe.each(TEMPLATES)('%j', (text) => {
  const changesOf = (result) =>
    [true, false].flatMap(
      (live) => changes(new Analysis(render(text, live)), new Analysis(render(result, live))).changes,
    );

  test('renders the same after formatting and fix-all', () => {
    expect(changesOf(formatted(text))).toEqual([]);
    expect(changesOf(fixed(text))).toEqual([]);
  });

  test('renders the same after a code is silenced', () => {
    const finding = findingsOf(text).find(({ code }) => code === 'unknown-token');
    const results = silenceFixes(new Analysis(text).file, finding).map((fix) => applyEdits(text, fix.edits));
    expect(codesOf(results.at(-1))).not.toContain('unknown-token');
    expect(results.flatMap(changesOf)).toEqual([]);
  });

  test('changes only the crawler that is blocked', () => {
    const result = edited(text, 'block', ['GPTBot']);
    expect(changesOf(result).filter(({ agent }) => agent !== 'GPTBot')).toEqual([]);
    for (const live of [true, false]) expect(allows(render(result, live), 'GPTBot', '/page')).toBe(false);
  });
});

test('front matter gets no diagnostics', () => expect(codesOf(TEMPLATES[0])).toEqual(['unknown-token']));

test('dashes around a group are no front matter', () =>
  expect(allows(file('--- | UA: * | Disallow: /a | ---'), 'a', '/a')).toBe(false));

test('formatting keeps indentation inside control flow', () =>
  expect(formatted(' user-agent:*\n{% if a %}\n  disallow:/a\n\t# why\n{% endif %}\n')).toBe(
    'User-agent: *\n{% if a %}\n  Disallow: /a\n\t# why\n{% endif %}\n',
  ));

test('a variable is an expression only in a file named as a template', () => {
  const text = file('UA: * | Disallow: ${CLOSED} | Sitemap: $SITE_URL/sitemap.xml');
  for (const fileName of ['robots.txt.template', 'robots.tmpl.txt', 'robots.text.erb'])
    expect(codesOf(text, { fileName }), fileName).toEqual([]);
  expect(codesOf(text, { fileName: 'robots.txt' })).toContain('sitemap-not-absolute');
});
