import { expect, test } from 'vitest';
import { Analysis } from '../../server/src/engine/analysis';
import { Budget } from '../../server/src/engine/budgets';
import { losesNothing } from '../../server/src/engine/compare/difference';
import { meansTheSame } from '../../server/src/engine/compare/sameMeaning';
import { HOSTILE, times } from '../support/shapes';
import { file } from '../support/text';

const tokens = (line) => times(120, (index) => `User-agent: bot${'x'.repeat(index)}\n${line(index)}`);
const crowded = (last) =>
  new Analysis(
    tokens(() => '') +
      times(3000, (index) => `Disallow: /${index}/\n`) +
      tokens((index) => `Allow: /${index}/a\n`) +
      file(`UA: Googlebot | ${last}`),
  );

test('a change is found behind 120 tokens that share 3,000 rules', () => {
  expect(meansTheSame(crowded('Allow: /'), crowded('Disallow: /'))).toBe('disproved');
  expect(meansTheSame(crowded('Allow: /'), crowded('Allow: / | Allow: /a'))).toBe('proved');
});

test('a search that gives up says unknown', () => {
  const text = HOSTILE['14,000 rules with several wildcards']();
  const more = times(500, (index) => `Allow: /*0*${index}*z\nDisallow: /*0*${index}*z\n`);
  const [before, after] = [text, text + more].map((each) => new Analysis(each).standard.rulesFor('*'));
  expect(losesNothing(before, after, new Budget('offer'))).toBe('unknown');
});

test('a search costs the same, whatever was asked before', () => {
  const rules = new Analysis(`User-agent: *\n${times(100, (index) => `Disallow: /*a*${index}\n`)}`).standard.rulesFor(
    '*',
  );
  const costs = Array.from({ length: 20 }, () => {
    let spent = 0;
    rules.allows('/a/1', { spend: (steps) => (spent += steps) });
    rules.allows('/other');
    return spent;
  });
  expect(new Set(costs).size).toBe(1);
});
