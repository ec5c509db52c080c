import { Budget } from '../../engine/budgets';
import { overlapsOf } from '../../engine/compare/difference';
import type { Rule } from '../../engine/matching/rule';
import { RuleSet } from '../../engine/matching/ruleSet';
import { covers } from '../../engine/matching/witness';
import type { Line } from '../../syntax/line';
import { UserError } from '../../userError';
import type { RuleChange } from './groupPlan';
import { asPattern, disallowing, MOST_EXTRA_RULES, outranking, widest } from './patterns';

/**
 * Rules that refuse only what both sets refuse.
 *
 *     own: Disallow: /a/     general: Disallow: /a/b/     result: Disallow: /a/b/
 *          Disallow: /c/              Disallow: /*.pdf$           Disallow: /a/*.pdf$
 *                                                                 Disallow: /c/*.pdf$
 */
export function refusedByBoth(own: RuleSet, general: RuleSet): RuleChange {
  const budget = new Budget('plan');
  const kept = new Set<Line>();
  const written = new Set<string>();

  /** `rule` takes the place of `original`, so the exceptions to that have to beat it too. */
  const keepExceptions = (rule: Rule, original: Rule, set: RuleSet): void => {
    budget.spend(set.ofKind(true).length >> 4);
    const exceptions = set.ofKind(true).filter((allow) => allow.rank > original.rank);
    for (const { second: allow, overlap } of overlapsOf([rule], exceptions, budget)) {
      if (!set.allows(overlap, budget)) continue;
      if (allow.rank > rule.rank) kept.add(allow.line);
      else written.add(`Allow: ${outranking(overlap, rule)}`);
    }
  };

  const crossings = new Map<string, readonly [Rule, Rule]>();
  const nested: Rule[] = [];
  for (const { first, second, overlap } of overlapsOf(own.ofKind(false), general.ofKind(false), budget)) {
    if (own.allows(overlap, budget) || general.allows(overlap, budget)) continue;
    const inner = covers(second, first) ? first : covers(first, second) ? second : undefined;
    if (!inner) {
      crossings.set(overlap, [first, second]);
      continue;
    }
    nested.push(inner);
    kept.add(inner.line);
    keepExceptions(inner, first, own);
    keepExceptions(inner, second, general);
  }
  const inside = new RuleSet(nested);
  const uncovered = new Set([...crossings.keys()].filter((overlap) => inside.allows(overlap, budget)));
  for (const overlap of widest(uncovered)) {
    if (written.size > MOST_EXTRA_RULES) break;
    const [first, second] = crossings.get(overlap)!;
    const pattern = asPattern(overlap);
    written.add(`Disallow: ${pattern}`);
    keepExceptions(disallowing(pattern), first, own);
    keepExceptions(disallowing(pattern), second, general);
  }
  if (budget.exhausted || written.size > MOST_EXTRA_RULES) {
    throw new UserError(
      'Its rules and those of * overlap in too many ways to give it what either allows. Remove the rules that you do not want by hand.',
    );
  }
  return { keptRules: [...kept].sort((a, b) => a.index - b.index), newRules: [...written] };
}
