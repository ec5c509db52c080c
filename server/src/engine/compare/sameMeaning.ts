import type { Meaning } from '../analysis';
import { Budget } from '../budgets';
import type { Group, NamedGroups } from '../groups';
import { secondsOf, type Interpretation } from '../interpretation';
import type { Rule } from '../matching/rule';
import { forAll, type Proof } from '../proof';
import { sameVerdicts } from './difference';

/** That the same names have the same verdicts and delays, under every reading. */
export function meansTheSame(before: Meaning, after: Meaning): Proof {
  const budget = new Budget('comparison');
  return forAll(new Set([...before.readings, ...after.readings]), (reading) =>
    sameUnder(before.under(reading), after.under(reading), budget),
  );
}

const textOf = ({ allow, rank, prefix, parts, anchored }: Rule): string =>
  [allow, rank, anchored, prefix, ...parts].join('#');

function sameUnder(before: Interpretation, after: Interpretation, budget: Budget): Proof {
  if (before.grouping.byName.size !== after.grouping.byName.size) return 'disproved';
  const compared = new Map<Group, { other: Group; isSame: boolean }>();
  /** Thousands of names may share a group, so each group's rules are read once. */
  const hasSameRules = (was: Group, is: Group): boolean => {
    if (!compared.has(was)) {
      const [old, current] = [before.rulesOfGroup(was), after.rulesOfGroup(is)].map(
        ({ rules }) => new Set(rules.map(textOf)),
      ) as [Set<string>, Set<string>];
      compared.set(was, {
        other: is,
        isSame: old.size === current.size && [...old].every((rule) => current.has(rule)),
      });
    }
    const { other, isSame } = compared.get(was)!;
    return isSame && other === is;
  };
  const hasSameGroups = (was: NamedGroups, is: NamedGroups): boolean =>
    was.groups.length === is.groups.length && was.groups.every((group, at) => hasSameRules(group, is.groups[at]!));

  return forAll(before.grouping.byName, ([name, was]) => {
    const is = after.grouping.byName.get(name);
    if (!is || secondsOf(was) !== secondsOf(is)) return 'disproved';
    if (hasSameGroups(was, is)) return 'proved';
    const [oldRules, newRules] = [before.rulesOf(was.groups), after.rulesOf(is.groups)];
    return budget.spend(oldRules.size + newRules.size) ? sameVerdicts(oldRules, newRules, budget) : 'unknown';
  });
}
