// Checks with the engine that an edit gives the named crawler what was asked for.

import type { Meaning } from '../../engine/analysis';
import { Budget } from '../../engine/budgets';
import { losesNothing, sameVerdicts, staysWithinEither } from '../../engine/compare/difference';
import { delayLines } from '../../engine/groups';
import { secondsOf, type Interpretation } from '../../engine/interpretation';
import { forAll, proofOf, type Proof } from '../../engine/proof';
import { concerns, readingFor, roleUnder } from '../../engine/readings';
import { compileRule, TOP_RANK, type Rule } from '../../engine/matching/rule';
import { RuleSet } from '../../engine/matching/ruleSet';
import { isRule } from '../../syntax/line';
import { parseLine } from '../../syntax/parse';
import { WILDCARD } from '../../syntax/tokens';
import type { GroupPlan } from './groupPlan';

type Target = Pick<GroupPlan, 'token' | 'newRules' | 'keptRules' | 'copiedFrom'>;

/** That `rules` are what the crawler should obey afterwards, given the interpretation before. */
export type Expectation = (rules: RuleSet, before: Interpretation, plan: Target, budget: Budget) => Proof;

const sameAs =
  (wanted: (before: Interpretation, plan: Target) => RuleSet): Expectation =>
  (rules, before, plan, budget) =>
    sameVerdicts(wanted(before, plan), rules, budget);

const compiled = (contents: readonly string[], { reading }: Interpretation): Rule[] =>
  contents.flatMap((content) => compileRule(parseLine(content), reading));

export const refusedEverything: Expectation = ({ blocks }) =>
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

export const asBeforeWithout = (patterns: readonly string[]): Expectation =>
  sameAs((before, { token }) => {
    const closed = compiled(
      patterns.map((pattern) => `Disallow: ${pattern}`),
      before,
    );
    return new RuleSet([...before.rulesFor(token).rules, ...closed.map((rule) => ({ ...rule, rank: TOP_RANK }))]);
  });

/** It loses nothing, and gains what `*` may fetch; or everything, where the site is closed to both. */
export const unblockedAsPromised: Expectation = (rules, before, { token }, budget) => {
  // Where readings disagree on what * may fetch, the crawler's own decides.
  if (before.reading !== readingFor(token)) return 'proved';
  const [own, general] = [before.rulesFor(token), before.rulesFor(WILDCARD)];
  if (own.closesSite && general.closesSite) return proofOf(rules.blocks === 'nothing');
  const keepsAll = forAll([own, general], (set) => losesNothing(set, rules, budget));
  if (keepsAll !== 'proved') return keepsAll;
  const isWithinOne = [general, own].some((set) => losesNothing(rules, set, budget) === 'proved');
  return isWithinOne ? 'proved' : staysWithinEither(rules, own, general, budget);
};

export function keepsPromise(before: Meaning, after: Meaning, plan: Target, expectation: Expectation): Proof {
  return forAll(before.readings, (reading) => {
    const is = after.under(reading);
    if (!is.canName(plan.token) || !concerns(reading, plan.token)) return 'proved';
    return expectation(is.rulesFor(plan.token), before.under(reading), plan, new Budget('proof'));
  });
}

export function hasOneDelay(after: Meaning, { token, delay }: GroupPlan): boolean {
  const entry = after.standard.named(token);
  return secondsOf(entry) === Number(delay) && entry?.groups.flatMap(delayLines).length === 1;
}
