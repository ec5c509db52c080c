// Checks with the policy engine that an edit gives the named crawler what was asked for.

import type { Policies } from '../policy/analysis';
import { Budget } from '../policy/budget';
import { differ, exceedsBoth, firstLoss } from '../policy/difference';
import { delayLines } from '../policy/groups';
import { secondsOf, type Policy } from '../policy/policy';
import { readingFor } from '../policy/reading';
import { compileRule, type Rule } from '../policy/rule';
import { RuleSet } from '../policy/ruleSet';
import { isRule } from '../syntax/line';
import { parseLine } from '../syntax/parse';
import { WILDCARD } from '../syntax/tokens';
import type { Goal } from './goal';

type Target = Pick<Goal, 'token' | 'newRules' | 'keptRules' | 'copiedFrom'>;

/** Whether `rules` are what the crawler should obey afterwards, given the policy before. */
export type Expectation = (rules: RuleSet, before: Policy, goal: Target, budget: Budget) => boolean;

const sameAs =
  (wanted: (before: Policy, goal: Target) => RuleSet): Expectation =>
  (rules, before, goal, budget) =>
    !differ(wanted(before, goal), rules, budget);

const compiled = (contents: readonly string[], { reading }: Policy): Rule[] =>
  contents.flatMap((content) => compileRule(parseLine(content), reading));

export const refusedEverything: Expectation = (rules) => rules.refusal === 'everything';

/** Where its group had no rule, it has those that the goal copies into it. */
export const asBefore = sameAs((before, { token, keptRules, copiedFrom }) => {
  const { via, groups } = before.standing(token);
  if (via !== 'own' || copiedFrom === undefined) return before.rulesOf(groups);
  const copies = keptRules.filter((line) => isRule(before.reading.googleLines ? line.googleRole : line.role));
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
    return new RuleSet([...before.rulesFor(token).rules, ...closed.map((rule) => ({ ...rule, rank: Infinity }))]);
  });

/** It loses nothing, and gains what `*` may fetch; or everything, where the site is closed to both. */
export const unblockedAsPromised: Expectation = (rules, before, { token }, budget) => {
  // Where readings disagree on what * may fetch, the crawler's own decides.
  if (before.reading !== readingFor(token)) return true;
  const [own, general] = [before.rulesFor(token), before.rulesFor(WILDCARD)];
  if (own.closesSite && general.closesSite) return rules.refusal === 'nothing';
  if (firstLoss(own, rules, budget) !== undefined || firstLoss(general, rules, budget) !== undefined) return false;
  const staysWithin = (set: RuleSet): boolean => firstLoss(rules, set, budget) === undefined;
  return staysWithin(general) || staysWithin(own) || !exceedsBoth(rules, own, general, budget);
};

export function reachesGoal(before: Policies, after: Policies, goal: Target, expectation: Expectation): boolean {
  return before.readings.every((reading) => {
    const is = after.under(reading);
    if (!is.canName(goal.token)) return true;
    const budget = new Budget(2_000_000);
    return expectation(is.rulesFor(goal.token), before.under(reading), goal, budget) && !budget.exhausted;
  });
}

export function hasOneDelay(after: Policies, { token, delay }: Goal): boolean {
  const entry = after.standard.entry(token);
  return secondsOf(entry) === Number(delay) && entry?.groups.flatMap(delayLines).length === 1;
}
