// What an edit of paths does that its request does not show.

import type { CrawlerEdit } from '../edits/crawlers/crawlerEdit';
import { ruleFor } from '../edits/crawlers/patterns';
import { patternsFor } from '../edits/typedPaths';
import type { Meaning } from '../engine/analysis';
import { Budget } from '../engine/budgets';
import { overlapsOf } from '../engine/compare/difference';
import type { Rule } from '../engine/matching/rule';
import { witnessesOf } from '../engine/matching/witness';
import { clipped, listed } from '../english';
import type { Cautions } from '../protocol';
import { WILDCARD } from '../syntax/tokens';

const inWords = (rules: ReadonlySet<Rule>): string =>
  listed([...new Set([...rules].map(({ allow, line }) => `${allow ? 'Allow' : 'Disallow'}: ${clipped(line.value)}`))]);

export function pathEffects(before: Meaning, after: Meaning, { action, tokens, paths }: CrawlerEdit): Cautions {
  if (!paths) return {};
  const patterns = patternsFor(before, paths).map((pattern) => ruleFor(pattern, true));
  const names = tokens[0]?.trim() === WILDCARD ? [WILDCARD, ...before.standard.grouping.byName.keys()] : tokens;
  const versions = new Map(names.map((name) => [after.standard.rulesFor(name), before.standard.rulesFor(name)]));
  const budget = new Budget('proof');
  const found = new Set<Rule>();
  for (const [is, was] of versions) {
    if (action === 'allow') {
      for (const { overlap } of overlapsOf(patterns, is.ofKind(false), budget)) {
        const winner = is.winner(overlap, budget);
        if (winner?.allow === false) found.add(winner);
      }
      continue;
    }
    const isClosed = (witness: string): boolean => was.allows(witness, budget) && !is.allows(witness, budget);
    for (const { second } of overlapsOf(patterns, was.ofKind(true), budget))
      if (!found.has(second) && witnessesOf(second).some(isClosed)) found.add(second);
  }
  if (found.size === 0) return {};
  return action === 'allow'
    ? { stillBlocked: `Some URLs there stay blocked, by the longer ${inWords(found)}.` }
    : { exceptions: `This also closes what ${inWords(found)} opened.` };
}
