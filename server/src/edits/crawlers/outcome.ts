// Checks with the engine that an edit gives the named crawler what was asked for.

import type { Meaning } from '../../engine/analysis';
import { Budget } from '../../engine/budgets';
import { allowsWhatBothDo, losesNothing, sameVerdicts, staysWithinEither } from '../../engine/compare/difference';
import { delayLines } from '../../engine/groups';
import { secondsOf, type Interpretation } from '../../engine/interpretation';
import { compileRule, TOP_RANK, type Rule } from '../../engine/matching/rule';
import { RuleSet } from '../../engine/matching/ruleSet';
import { forAll, proofOf, type Proof } from '../../engine/proof';
import { concerns, readingFor, roleUnder } from '../../engine/readings';
import { isRule, type Line } from '../../syntax/line';
import { parseLine } from '../../syntax/parse';
import { WILDCARD } from '../../syntax/tokens';
import type { GroupPlan } from './groupPlan';
import { isLifted, sidesOf } from './liftBlock';

type Target = Pick<GroupPlan, 'token' | 'newRules' | 'keptRules' | 'copiedFrom'>;

/** That `rules` are what the crawler should obey afterwards, given the interpretation before. */
export type Promised = (rules: RuleSet, before: Interpretation, plan: Target, budget: Budget) => Proof;

const sameAs =
  (wanted: (before: Interpretation, plan: Target) => RuleSet): Promised =>
  (rules, before, plan, budget) =>
    sameVerdicts(wanted(before, plan), rules, budget);

const compiled = (contents: readonly string[], { reading }: Interpretation): Rule[] =>
  contents.flatMap((content) => compileRule(parseLine(content), reading));

export const refusedEverything: Promised = ({ blocks }) =>
  blocks === 'unknown' ? blocks : proofOf(blocks === 'everything');

/** Where its group had no rule, it has those that the plan copies into it. */
export const asBefore = sameAs((before, { token, keptRules, copiedFrom }) => {
  const { via, groups } = before.groupsFor(token);
  if (via !== 'own' || copiedFrom === undefined) return before.rulesOf(groups);
  const copies = keptRules.filter((line) => isRule(roleUnder(before.reading, line)));
  return new RuleSet(copies.flatMap((line) => compileRule(line, before.reading)));
});

export const asBeforeWithNewRules = sameAs(
  (before, { token, newRules }) => new RuleSet([...before.rulesFor(token).rules, ...compiled(newRules, before)]),
);

export const asBeforeWithout = (patterns: readonly string[]): Promised =>
  sameAs((before, { token }) => {
    const closed = compiled(
      patterns.map((pattern) => `Disallow: ${pattern}`),
      before,
    );
    return RuleSet.union([before.rulesFor(token), new RuleSet(closed.map((rule) => ({ ...rule, rank: TOP_RANK })))]);
  });

/** It loses nothing, and gains those of the paths that neither a longer rule of its own nor one of `*` refuses. */
export const asBeforeWith =
  (patterns: readonly string[]): Promised =>
  (rules, before, { token }, budget) => {
    const paths = new RuleSet(
      compiled(
        patterns.map((pattern) => `Allow: ${pattern}`),
        before,
      ),
    );
    const own = before.rulesFor(token);
    const closers = before.rulesFor(WILDCARD).ofKind(false);
    // Where parsers disagree on whether a rule is longer than the path, either verdict will do.
    const longest = closers.map((rule) => ({ ...rule, rank: Math.max(rule.rank, rule.text.length * 2) }));
    const opening = (set: RuleSet): RuleSet => RuleSet.union([set, paths]);
    const [ownOpened, generalOpened] = [opening(own), opening(new RuleSet(closers))];
    const claims = [
      () => losesNothing(own, rules, budget),
      () => losesNothing(rules, ownOpened, budget),
      () =>
        losesNothing(rules, own, budget) === 'proved' ? 'proved' : staysWithinEither(rules, own, generalOpened, budget),
      () => allowsWhatBothDo(rules, ownOpened, opening(new RuleSet(longest)), budget),
    ];
    return forAll(claims, (prove) => prove());
  };

export const unblockedAsPromised: Promised = (rules, before, { token }, budget) => {
  // Where readings disagree on what * can crawl, the crawler's own decides.
  if (before.reading !== readingFor(token)) return 'proved';
  const sides = sidesOf(before, token);
  return sides.closed.closesSite ? isLifted(rules, sides, budget) : sameVerdicts(sides.closed, rules, budget);
};

export const asWildcard = sameAs((before) => before.rulesFor(WILDCARD));

/** Only the crawlers that have just the rules of `*` get what is promised. */
export const inWildcardOnly =
  (promised: Promised): Promised =>
  (rules, before, plan, budget) =>
    (before.rulesFor(plan.token) === before.rulesFor(WILDCARD) ? promised : asBefore)(rules, before, plan, budget);

/** It gains nothing, and loses only URLs that the rule matches. */
export const asBeforeOutside =
  (line: Line): Promised =>
  (rules, before, { token }, budget) => {
    const own = before.rulesFor(token);
    const closed = new RuleSet(compileRule(line, before.reading).map((rule) => ({ ...rule, rank: TOP_RANK })));
    return forAll(
      [
        [rules, own],
        [RuleSet.union([own, closed]), rules],
      ] as const,
      ([wider, narrower]) => losesNothing(wider, narrower, budget),
    );
  };

export function keepsPromise(before: Meaning, after: Meaning, plan: Target, promised: Promised): Proof {
  return forAll(before.readings, (reading) => {
    const is = after.under(reading);
    if (!is.canName(plan.token) || !concerns(reading, plan.token)) return 'proved';
    return promised(is.rulesFor(plan.token), before.under(reading), plan, new Budget('proof'));
  });
}

export function hasOneDelay(after: Meaning, { token, delay }: GroupPlan): boolean {
  const entry = after.standard.named(token);
  return secondsOf(entry) === Number(delay) && entry?.groups.flatMap(delayLines).length === 1;
}
