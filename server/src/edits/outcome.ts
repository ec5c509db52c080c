// Checks with the policy engine that an edit gives the named crawler what was asked for.

import type { Policies } from '../policy/analysis';
import { Budget } from '../policy/budget';
import { differ } from '../policy/difference';
import { delayLines } from '../policy/groups';
import { secondsOf, type Policy } from '../policy/policy';
import { compileRule } from '../policy/rule';
import { RuleSet } from '../policy/ruleSet';
import { parseLine } from '../syntax/parse';
import { WILDCARD } from '../syntax/tokens';
import type { Goal } from './goal';

type Target = Pick<Goal, 'token' | 'newRules'>;

/** The rules that a crawler should in effect obey afterwards, given the policy before. */
export type Expectation = (before: Policy, goal: Target) => RuleSet;

export const asBefore: Expectation = (before, { token }) => before.rulesFor(token);

export const asBeforeWithNewRules: Expectation = (before, { token, newRules }) => {
  const added = newRules.flatMap((text) => compileRule(parseLine(text), before.reading));
  return new RuleSet([...before.rulesFor(token).rules, ...added]);
};

export const asEveryone: Expectation = (before) => {
  const general = before.rulesFor(WILDCARD);
  return general.refusal === 'everything' ? new RuleSet([]) : general;
};

export const asBeforeWithout =
  (patterns: readonly string[]): Expectation =>
  (before, { token }) => {
    const closed = patterns.flatMap((pattern) => compileRule(parseLine(`Disallow: ${pattern}`), before.reading));
    const unbeatable = closed.map((rule) => ({ ...rule, rank: Infinity }));
    return new RuleSet([...before.rulesFor(token).rules, ...unbeatable]);
  };

/** With no expectation, the crawler has to be refused everything. */
export function reachesGoal(
  before: Policies,
  after: Policies,
  goal: Target,
  expectation: Expectation | undefined,
): boolean {
  const { token } = goal;
  const own = before.readBy(token).reading;
  return before.readings.every((reading) => {
    const [was, is] = [before.under(reading), after.under(reading)];
    if (!is.canName(token)) return true;
    if (!expectation) return is.rulesFor(token).refusal === 'everything';
    // Where readings disagree on whether `*` closes the site, the crawler's own decides.
    if (expectation === asEveryone && reading !== own) return true;
    const budget = new Budget(2_000_000);
    return !differ(expectation(was, goal), is.rulesFor(token), budget) && !budget.exhausted;
  });
}

export function hasOneDelay(after: Policies, { token, delay }: Goal): boolean {
  const entry = after.standard.entry(token);
  return secondsOf(entry) === Number(delay) && entry?.groups.flatMap(delayLines).length === 1;
}
