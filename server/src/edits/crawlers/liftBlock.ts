// Unblock lifts the block on the whole site, and nothing else.
import { findCrawler } from '../../crawlers/catalogue';
import { Budget } from '../../engine/budgets';
import { allowsWhatBothDo, losesNothing, staysWithinEither } from '../../engine/compare/difference';
import type { Interpretation } from '../../engine/interpretation';
import { matchesEverything, mayOverlap, type Rule } from '../../engine/matching/rule';
import { RuleSet } from '../../engine/matching/ruleSet';
import { covers } from '../../engine/matching/witness';
import { forAll, type Proof } from '../../engine/proof';
import type { Line } from '../../syntax/line';
import { parseLine } from '../../syntax/parse';
import { WILDCARD } from '../../syntax/tokens';
import type { RuleChange } from './groupPlan';
import { setOf } from './openPaths';
import { refusedByBoth } from './refusedByBoth';

const isSiteBlock = (rule: Rule): boolean => !rule.allow && matchesEverything(rule);

export const withoutSiteBlock = (set: RuleSet): RuleSet =>
  set.rules.some(isSiteBlock) ? new RuleSet(set.rules.filter((rule) => !isSiteBlock(rule))) : set;

interface Sides {
  /** What the crawler obeys now. */
  readonly closed: RuleSet;
  /** Its other rules, and those of `*`. */
  readonly own: RuleSet;
  readonly general: RuleSet;
}

export function sidesOf(interpretation: Interpretation, token: string): Sides {
  const closed = interpretation.rulesFor(token);
  const general = findCrawler(token)?.isPreference ? new RuleSet([]) : interpretation.rulesFor(WILDCARD);
  return { closed, own: withoutSiteBlock(closed), general: withoutSiteBlock(general) };
}

/** That the crawler loses nothing, and gains just what both its other rules and those of `*` allow. */
export function isLifted(rules: RuleSet, { closed, own, general }: Sides, budget: Budget): Proof {
  const claims = [
    () => losesNothing(closed, rules, budget),
    () => losesNothing(rules, own, budget),
    () =>
      losesNothing(rules, general, budget) === 'proved' ? 'proved' : staysWithinEither(rules, closed, general, budget),
    () =>
      losesNothing(general, rules, budget) === 'proved' ? 'proved' : allowsWhatBothDo(rules, own, general, budget),
  ];
  return forAll(claims, (prove) => prove());
}

const linesOf = (rules: readonly Rule[]): Line[] => [...new Set(rules.map(({ line }) => line))];

/** The plainest rules that do it: its own with those of `*`, less those of `*` that would undo its own. */
export function liftBlock(interpretation: Interpretation, token: string): RuleChange {
  const sides = sidesOf(interpretation, token);
  const { closed, own, general } = sides;
  const isRight = ({ keptRules, newRules }: RuleChange): boolean =>
    isLifted(setOf([...keptRules, ...newRules.map(parseLine)], interpretation.reading), sides, new Budget('proof')) ===
    'proved';
  const withOwn = (lines: readonly Line[]): Line[] => [...new Set([...linesOf(own.rules), ...lines])];

  const isMoot = (rule: Rule): boolean =>
    own.ofKind(!rule.allow).some((other) => mayOverlap(other, rule) && covers(other, rule) && other.rank < rule.rank);
  const plain = { keptRules: withOwn(linesOf(general.rules)), newRules: [] };
  if (isRight(plain)) return plain;
  const fewer = { keptRules: withOwn(linesOf(general.rules.filter((rule) => !isMoot(rule)))), newRules: [] };
  if (isRight(fewer)) return fewer;
  const { keptRules, newRules } = refusedByBoth(closed, general);
  return { keptRules: withOwn(keptRules), newRules };
}
