import type { Budget } from './budget';
import { isPlainPrefix, mayOverlap, type Rule } from './rule';
import type { RuleSet } from './ruleSet';
import { sharedWitnesses, witnessesOf } from './witness';

const identity = (rule: Rule): string =>
  `${rule.rank}${rule.anchored ? '$' : ''} ${rule.prefix}#${rule.parts.join('#')}`;

/** The rules that only one side has. Equal rules at both ends, as around an edit, cost no hashing. */
function changedRules(before: readonly Rule[], after: readonly Rule[]): Rule[] {
  const same = (a: Rule | undefined, b: Rule | undefined): boolean =>
    a!.rank === b!.rank && a!.anchored === b!.anchored && a!.line.value === b!.line.value;
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && same(before[head], after[head])) head++;
  while (head + tail < shorter && same(before.at(-1 - tail), after.at(-1 - tail))) tail++;
  const [old, current] = [before, after].map(
    (rules) => new Map(rules.slice(head, rules.length - tail).map((rule) => [identity(rule), rule])),
  ) as [Map<string, Rule>, Map<string, Rule>];
  const changed: Rule[] = [];
  for (const [key, rule] of old) if (!current.delete(key)) changed.push(rule);
  return changed.concat([...current.values()]);
}

/**
 * Witnesses on which two rule sets give different verdicts. Where there are none and the budget is not spent,
 * the sets agree on every URL.
 *
 * Where verdicts differ, the two winners are opposite and one of them is a changed rule. So it is enough to try
 * each changed rule alone and where it overlaps an opposite one.
 */
export function* differences(before: RuleSet, after: RuleSet, budget: Budget): Generator<string> {
  const differs = (witness: string): boolean => before.allows(witness, budget) !== after.allows(witness, budget);
  const changed = changedRules(before.rules, after.rules);
  if (changed.length === 0) return;
  for (const rule of changed) {
    if (budget.exhausted) return;
    yield* witnessesOf(rule).filter(differs);
  }

  const all = before.rules.concat(after.rules);
  const allows = all.filter((rule) => rule.allow);
  const disallows = all.filter((rule) => !rule.allow);
  const tried = new Set<string>();
  for (const rule of changed) {
    const opposites = rule.allow ? disallows : allows;
    if (!budget.spend(opposites.length >> 3)) return;
    for (const other of opposites) {
      if (!mayOverlap(rule, other)) continue;
      const nested = isPlainPrefix(rule) && isPlainPrefix(other);
      if (nested && other.prefix.length <= rule.prefix.length) continue;
      for (const witness of nested ? witnessesOf(other) : sharedWitnesses(rule, other, budget)) {
        if (!tried.has(witness) && differs(witness)) yield witness;
        tried.add(witness);
      }
      if (!budget.spend(1)) return;
    }
  }
}

export const differ = (before: RuleSet, after: RuleSet, budget: Budget): boolean =>
  !differences(before, after, budget).next().done;
