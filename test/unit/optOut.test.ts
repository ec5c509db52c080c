import { expect, test } from 'vitest';
import { TRAINING_SET } from '../../server/src/crawlers/training';
import { Analysis } from '../../server/src/engine/analysis';
import { crawlerCard } from '../../server/src/reports/crawlerCard';
import { overview } from '../../server/src/reports/overview';
import { candidatesFor } from '../../server/src/reports/selection';
import { PLAIN } from '../../server/src/reports/style';
import { allows, codesOf, edited, file, fixesFor, formatted } from '../support/text';

const SHARED = '__usage_ai-training';
const SHOP = file('UA: * | Disallow: /cart/');
const OPTED_OUT = edited(SHOP, 'block', TRAINING_SET);
const choices = (text) => candidatesFor(new Analysis(text), { action: 'block', purposes: ['ai-training'] });

test('the shared token never reads *, and is matched whole in any letter case', () => {
  expect(allows(file('UA: * | Disallow: /'), SHARED, '/')).toBe(true);
  expect(allows(file('UA: __USAGE_AI-training | Disallow: /'), SHARED, '/')).toBe(false);
  expect(allows(file(`UA: ${SHARED}/1.0 | Disallow: /`), SHARED, '/')).toBe(true);
  expect(crawlerCard(SHARED, new Analysis(SHOP), PLAIN)).toContain('no preference on AI training is stated');
});

test.each(['usage_ai-training', '_usage_ai_training', '__usage-ai-trainig'])('%s is a near miss of it', (token) =>
  expect(fixesFor(file(`UA: ${token} | Disallow: /`), 'misspelt-token')[0].text).toContain(SHARED),
);

test('the opt-out ticks the datasets with their reasons, leaves search and Diffbot, and offers unverified names', () => {
  const { candidates, note } = choices(SHOP);
  const ticked = candidates.filter(({ included }) => included).map(({ token }) => token);
  expect(ticked[0]).toBe(SHARED);
  expect(ticked).toEqual(expect.arrayContaining(['CCBot', 'Bytespider', 'KimiBot', 'ClaudeBot', 'Google-Extended']));
  expect(ticked.join()).not.toMatch(/Diffbot|Googlebot|OAI-SearchBot/);
  expect(candidates.find(({ token }) => token === 'CCBot').cost).toContain('open dataset');
  expect(candidates.find(({ token }) => token === 'Cotoyogi')).toMatchObject({
    included: false,
    cost: expect.stringMatching(/^Unverified/),
  });
  expect(note).toMatch(/Gemini grounding.*Search and AI search stay/);
});

test('it is written under one heading, is complete, and says so the second time', () => {
  expect(OPTED_OUT).toContain(`${SHOP}\n# Opt-out from AI training\nUser-agent: ${SHARED}\nDisallow: /\n\n`);
  expect(codesOf(OPTED_OUT)).toEqual([]);
  expect(formatted(OPTED_OUT)).toBe(OPTED_OUT);
  expect(choices(OPTED_OUT).note).toContain('Already blocked: ');
  expect(edited(OPTED_OUT, 'unblock', TRAINING_SET)).toBe(SHOP);
});

test('a later crawler joins the others', () => {
  const text = edited(edited(OPTED_OUT, 'block', ['dotbot']), 'block', ['Cotoyogi']);
  expect(text.indexOf('Cotoyogi')).toBeLessThan(text.indexOf('dotbot'));
});

test('the fix completes a partial opt-out', () =>
  expect(
    codesOf(fixesFor(file('UA: GPTBot | UA: CCBot | Disallow: /'), 'training-opt-out-incomplete')[0].text),
  ).toEqual([]));

test.each([
  ['slow', 'ClaudeBot', {}],
  ['block', 'Google-Extended', { paths: ['/a'] }],
])('%s %s would cancel the opt-out, and is refused', (action, token, more) =>
  expect(edited(file(`UA: ${SHARED} | Disallow: /`), action, [token], more).refused).toMatch(/would cancel it/),
);

test('a fix that overrides it says so', () =>
  expect(
    fixesFor(file(`UA: ${SHARED} | Disallow: / | UA: anthropic-ai | Disallow: /a`), 'retired-token')[0].title,
  ).toContain('ends the AI opt-out for ClaudeBot'));

test('the overview shows preferences', () =>
  expect(overview(new Analysis(file('UA: * | Content-Signal: ai-train=no'))).preferences).toEqual([
    'Content-Signal for all other crawlers (*): ai-train=no (line 2).',
  ]));
