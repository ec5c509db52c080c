import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Analysis } from '../../server/src/engine/analysis';
import { verdictOn } from '../../server/src/engine/interpretation';
import { isRefused, UrlSet } from '../../server/src/engine/matching/urlSet';
import { ALL_READINGS } from '../../server/src/engine/readings';
import { PATHS, pattern, robotsFile } from '../support/generators';

const URLS = [...PATHS, '/robots.txt', '/é', '/a b', '/a%2A', '/a#b', 'https://example.com/a/b', '/a'];

const groupOf = (patterns) =>
  `User-agent: *\n${patterns.map((each, at) => `${at % 3 ? 'Disallow' : 'Allow'}: ${each}\n`).join('')}`;

/** More new wildcard rules than get a pass each. */
const manyWildcards = fc
  .uniqueArray(fc.tuple(pattern, pattern), { minLength: 50, maxLength: 60, selector: String })
  .map((pairs) => groupOf(pairs.map(([head, tail]) => `${head.replace('$', '')}*${tail}`)));

test.each([
  ['generated files', robotsFile, 25],
  ['one group', fc.array(pattern, { maxLength: 6 }).map(groupOf), 40],
  ['many wildcards', manyWildcards, 5],
])('a set of URLs has the verdicts of each alone, through edits of %s', async (_kind, texts, numRuns) => {
  const property = fc.property(fc.array(texts, { minLength: 3, maxLength: 3 }), (versions) => {
    const set = new UrlSet(URLS);
    for (const analysis of versions.map((text) => new Analysis(text))) {
      for (const reading of ALL_READINGS) {
        const rules = analysis.under(reading).rulesFor('Googlebot');
        const together = Array.from(set.winners(rules, reading), (rule) => `${!isRefused(rule)} ${rule?.line.index}`);
        const alone = URLS.map((url) => verdictOn(url, rules, reading));
        expect(together.join()).toBe(alone.map(({ allowed, rule }) => `${allowed} ${rule?.line.index}`).join());
      }
    }
  });
  await fc.assert(property, { seed: 9309, numRuns });
});
