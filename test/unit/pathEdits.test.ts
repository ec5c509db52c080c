import { describe, expect, test } from 'vitest';
import { planEdit, planSpread } from '../../server/src/edits/crawlers/crawlerEdit';
import { applyEdits } from '../../server/src/edits/text/edit';
import { Analysis } from '../../server/src/engine/analysis';
import { ruleActions } from '../../server/src/lsp/features/ruleActions';
import { pathEffects } from '../../server/src/reports/pathEffects';
import { withActions } from '../../server/src/reports/rowActions';
import { urlReport } from '../../server/src/reports/urlReport';
import { allows, edited, file } from '../support/text';

test.each([
  [
    'allow GPTBot /blog/',
    'UA: * | Disallow: /blog/drafts/ | UA: GPTBot | Disallow: /',
    'UA: * | Disallow: /blog/drafts/ | UA: GPTBot | Disallow: / | Allow: /blog/ | Disallow: /blog/drafts/',
  ],
  ['allow GPTBot /a/', 'UA: GPTBot | Disallow: /a/ | Disallow: /b/', 'UA: GPTBot | Disallow: /b/'],
  ['allow GPTBot /a/', 'UA: * | Disallow: /b/', 'UA: * | Disallow: /b/'],
  [
    'allow * /a/',
    'UA: * | Disallow: /a/ | UA: GPTBot | Disallow: /',
    'UA: * | Disallow: | UA: GPTBot | Disallow: / | Allow: /a/',
  ],
  [
    'block * /a/',
    'UA: * | Disallow: | UA: Googlebot | Allow: /a/x | UA: GPTBot | Disallow: /',
    'UA: * | Disallow: /a/ | UA: Googlebot | Disallow: /a/ | UA: GPTBot | Disallow: /',
  ],
  ['block * /$', 'UA: * | Allow: /', 'UA: * | Disallow: /$'],
  ['block * /a/', 'UA: GPTBot | Disallow: /', 'UA: GPTBot | Disallow: / | | UA: * | Disallow: /a/'],
  [
    'block * /a/',
    'UA: * | Disallow: /b | UA: dotbot | Crawl-delay: 5 | UA: CCBot | Disallow: /',
    'UA: * | Disallow: /b | Disallow: /a/ | UA: dotbot | Crawl-delay: 5 | UA: CCBot | Disallow: / | | UA: dotbot | Disallow: /a/',
  ],
])('%s in %s', (request, before, after) => {
  const [action, token, path] = request.split(' ');
  expect(edited(file(before), action, [token], { paths: [path] })).toBe(file(after));
});

test.each([
  ['block /docs/', 'Allow: /docs/open/', { exceptions: 'This also blocks what Allow: /docs/open/ allowed.' }],
  ['block /docs/', 'Allow: /', {}],
  [
    'allow /cv/',
    'Disallow: /*.pdf$',
    { stillBlocked: 'Some URLs there stay blocked, by the longer Disallow: /*.pdf$.' },
  ],
  ['allow /downloads/', 'Disallow: /*.pdf$', {}],
])('%s beside %s says what else happens', (words, rule, cautions) => {
  const [action, path] = words.split(' ');
  const [before, request] = [new Analysis(file(`UA: * | ${rule}`)), { action, tokens: ['*'], paths: [path] }];
  expect(pathEffects(before, planEdit(before, request).after, request)).toEqual(cautions);
});

test.each([
  ['block', ['*'], {}],
  ['slow', ['*'], { paths: ['/a'] }],
  ['block', ['*', 'GPTBot'], { paths: ['/a'] }],
  ['allow', ['GPTBot'], {}],
])('%s %j %j is refused', (action, tokens, more) =>
  expect(edited(file('UA: *'), action, tokens, more)).toHaveProperty('refused'),
);

test('"Apply to every group" brings a rule, with its exceptions, to the groups that lack it', () => {
  const general = 'UA: * | Disallow: /admin/ | Allow: /admin/ajax';
  const analysis = new Analysis(file(`${general} | UA: bingbot | Disallow: /b | UA: GPTBot | Disallow: /`));
  const [{ title, edits }] = ruleActions(analysis, analysis.records[1]);
  expect(title).toBe('Apply to every group (blocks /admin/ for bingbot)');
  expect(applyEdits(analysis.file.text, edits)).toBe(
    file(`${general} | UA: bingbot | Disallow: /b | Disallow: /admin/ | Allow: /admin/ajax | UA: GPTBot | Disallow: /`),
  );
});

describe('the edits of a tested URL', () => {
  const flipsOf = (text, url, agents = []) => {
    const analysis = new Analysis(text);
    return withActions(analysis, urlReport(analysis, { urls: [url], agents, limit: 1 }).rows[0], agents.length > 0)
      .flips;
  };
  const flipped = (text, { selection: { action, tokens, ...more } }) => edited(text, action, tokens, more);

  test.each(['https://example.com/cart/é?a=1', '/about'])('the first flips %s, and no other URL', (url) => {
    const text = file('UA: * | Disallow: /cart/');
    const after = flipped(text, flipsOf(text, url)[0]);
    expect(allows(after, 'Googlebot', url)).toBe(!allows(text, 'Googlebot', url));
    expect(allows(after, 'Googlebot', `${url}x`)).toBe(allows(text, 'Googlebot', `${url}x`));
  });

  test('for a folder, the first blocks all of it, and the second only its page', () => {
    const text = file('UA: * | Disallow: /cart/');
    expect(
      flipsOf(text, '/admin/')
        .slice(0, 2)
        .map((flip) => flipped(text, flip)),
    ).toEqual([`${text}Disallow: /admin/\n`, `${text}Disallow: /admin/$\n`]);
  });

  test('none undoes the AI opt-out', () => {
    const text = edited(file('UA: * | Disallow: /cart/'), 'block', ['__usage_ai-training', 'GPTBot', 'ClaudeBot']);
    const results = flipsOf(text, '/cart/help').map((flip) => flipped(text, flip));
    expect(
      results.map((after) =>
        ['Googlebot', 'GPTBot', '__usage_ai-training'].map((agent) => allows(after, agent, '/cart/help')),
      ),
    ).toEqual(Array(4).fill([true, false, false]));
  });

  test('for a crawler that was asked about, the first changes no other', () => {
    const text = file('UA: * | Disallow: /cart/');
    const after = flipped(text, flipsOf(text, '/blog/', ['GPTBot'])[0]);
    expect(['GPTBot', 'CCBot'].map((agent) => allows(after, agent, '/blog/a'))).toEqual([false, true]);
  });
});

test.each([
  [
    'block',
    'UA: foo | Disallow: /a | UA: foo2 | Disallow: /b',
    'UA: foo | Disallow: /a | Disallow: /x/ | UA: foo2 | Disallow: /b | Disallow: /x/',
  ],
  [
    'block',
    'UA: foo | Disallow: /a | UA: foo2 | Disallow: /',
    'UA: foo | Disallow: /a | Disallow: /x/ | UA: foo2 | Disallow: /',
  ],
  [
    'allow',
    'UA: foo | Disallow: / | UA: foo2 | Disallow: /',
    'UA: foo | Disallow: / | Allow: /x/ | UA: foo2 | Disallow: / | Allow: /x/',
  ],
])('%s for everyone reaches foo beside foo2: %s', (action, before, after) =>
  expect(edited(file(before), action, ['*'], { paths: ['/x/'] })).toContain(file(after)),
);

test('a blocked crawler with a digit in its name gets no further rule', () =>
  expect(edited(file('UA: * | Disallow: /a | | UA: MJ12bot | Disallow: /'), 'block', ['*'], { paths: ['/b/'] })).toBe(
    file('UA: * | Disallow: /a | Disallow: /b/ | | UA: MJ12bot | Disallow: /'),
  ));

test('a misspelt rule is given to every group in its right spelling', () => {
  const analysis = new Analysis(file('UA: * | Dissallow: /cart/ | | UA: YandexBot | Disallow: /a'));
  expect(planSpread(analysis, analysis.records[1]).edits.map(({ text }) => text.trim())).toEqual(['Disallow: /cart/']);
});

test("a rule for everyone stays out of a plugin's block", () => {
  const yoast = '\n# START YOAST BLOCK\nUser-agent: *\nDisallow:\n# END YOAST BLOCK\n';
  expect(edited(`User-agent: *\nDisallow: /a/\n${yoast}`, 'block', ['*'], { paths: ['/b/'] })).toBe(
    `User-agent: *\nDisallow: /a/\nDisallow: /b/\n${yoast}`,
  );
});
