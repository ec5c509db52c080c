// What an edit of paths does that its request does not show.

import type { CrawlerEdit } from '../edits/crawlers/crawlerEdit';
import { ruleFor } from '../edits/crawlers/patterns';
import { patternsFor } from '../edits/typedPaths';
import type { Meaning } from '../engine/analysis';
import { Budget } from '../engine/budgets';
import { overlapsOf } from '../engine/compare/difference';
import type { Rule } from '../engine/matching/rule';
import type { RuleSet } from '../engine/matching/ruleSet';
import { witnessesOf } from '../engine/matching/witness';
import { clipped, listed } from '../english';
import type { Cautions } from '../protocol';
import { namedToken, WILDCARD } from '../syntax/tokens';

const inWords = (rules: ReadonlySet<Rule>): string =>
  listed([...new Set([...rules].map(({ allow, line }) => `${allow ? 'Allow' : 'Disallow'}: ${clipped(line.value)}`))]);

function afterUnblock(before: Meaning, after: Meaning, tokens: readonly string[]): Cautions {
  const rulesOf = (side: Meaning, token: string): RuleSet => side.readBy(token).rulesFor(token);
  const limited = tokens.filter(
    (token) => rulesOf(before, token).closesSite && rulesOf(after, token).blocks === 'some',
  );
  const rules = new Set(limited.flatMap((token) => rulesOf(after, token).ofKind(false)));
  return rules.size > 0 ? { stillBlocked: `Other rules still apply to ${listed(limited)}: ${inWords(rules)}.` } : {};
}

export function pathEffects(
  before: Meaning,
  after: Meaning,
  { action, tokens, paths, wildcardOnly }: CrawlerEdit,
): Cautions {
  if (action === 'unblock') return afterUnblock(before, after, tokens);
  if (!paths) return {};
  const patterns = patternsFor(before, paths).map((pattern) => ruleFor(pattern, true));
  const isForAll = tokens[0]?.trim() === WILDCARD && !wildcardOnly;
  const named = before.standard.grouping.groups.flatMap(({ agents }) => agents.map(({ value }) => namedToken(value)));
  const names = isForAll ? [WILDCARD, ...named.filter(Boolean)] : tokens;
  const versions = new Map(names.map((name) => [after.standard.rulesFor(name), before.standard.rulesFor(name)]));
  const budget = new Budget('proof');
  const found = new Set<Rule>();
  for (const [is, was] of versions) {
    if (action === 'allow') {
      for (const { first: path, overlap } of overlapsOf(patterns, is.ofKind(false), budget)) {
        if (is.allows(overlap, budget)) continue;
        // A crawler's own `Disallow: /` goes on deciding what a longer rule of `*` keeps closed.
        const closers = [is, after.standard.rulesFor(WILDCARD)].flatMap((set) =>
          set.matchingAbove(overlap, path.rank, undefined, budget),
        );
        const closer = closers.find(({ allow }) => !allow);
        if (closer) found.add(closer);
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
    : { exceptions: `This also blocks what ${inWords(found)} allowed.` };
}
