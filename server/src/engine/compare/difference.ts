import type { Budget } from '../budgets';
import { forAll, unlessFound, type Proof } from '../proof';
import { isPlainPrefix, isSameRule, mayOverlap, type Pattern, type Rule } from '../matching/rule';
import type { RuleSet } from '../matching/ruleSet';
import { patternOf, sharedWitnesses, witnessesOf } from '../matching/witness';

/** Trying this many rules is cheaper than finding out which of them changed. */
const FEW_RULES = 8;

/** At least those of `rules` that `others` lacks. Equal rules at both ends, as around an edit, cost no hashing. */
function missingFrom(others: readonly Rule[], rules: readonly Rule[]): readonly Rule[] {
  const shorter = Math.min(others.length, rules.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && isSameRule(others[head]!, rules[head]!)) head++;
  while (head + tail < shorter && isSameRule(others.at(-1 - tail)!, rules.at(-1 - tail)!)) tail++;
  const middle = rules.slice(head, rules.length - tail);
  if (middle.length === 0) return middle;
  const byValue = new Map(others.slice(head, others.length - tail).map((rule) => [rule.line.value, rule]));
  return middle.filter((rule) => !byValue.has(rule.line.value) || !isSameRule(byValue.get(rule.line.value)!, rule));
}

/** A URL is lost only through a new Disallow or an Allow that has gone. */
export const rulesThatMayLose = (before: RuleSet, after: RuleSet): Rule[] =>
  before === after || after.disallowCount === 0
    ? []
    : [
        ...missingFrom(before.ofKind(false), after.ofKind(false)),
        ...missingFrom(after.ofKind(true), before.ofKind(true)),
      ];

const isLost = (witness: string, before: RuleSet, after: RuleSet, budget: Budget): boolean =>
  !after.allows(witness, budget) && before.allows(witness, budget);

/** The lost witnesses where such a rule overlaps an opposite rule of the other side. */
function* lossesInOverlaps(rule: Rule, before: RuleSet, after: RuleSet, budget: Budget): Generator<string> {
  const opposites = rule.allow ? after.ofKind(false) : before.ofKind(true);
  if (!budget.spend(opposites.length >> 3)) return;
  for (const other of opposites) {
    if (!mayOverlap(rule, other)) continue;
    const nested = isPlainPrefix(rule) && isPlainPrefix(other);
    if (nested && other.prefix.length <= rule.prefix.length) continue;
    for (const witness of nested ? witnessesOf(other) : sharedWitnesses(rule, other, budget))
      if (isLost(witness, before, after, budget)) yield witness;
    if (!budget.spend(1)) return;
  }
}

/** The lost witnesses that one of `rulesThatMayLose` matches. It is enough to try it alone, and in its overlaps. */
export function* lossesThrough(rule: Rule, before: RuleSet, after: RuleSet, budget: Budget): Generator<string> {
  yield* witnessesOf(rule).filter((witness) => isLost(witness, before, after, budget));
  yield* lossesInOverlaps(rule, before, after, budget);
}

/** Witnesses that `before` allows and `after` refuses, the cheapest to find first. Incomplete once the budget is spent. */
export function* losses(before: RuleSet, after: RuleSet, budget: Budget): Generator<string> {
  const lost = (rule: Rule): string[] => witnessesOf(rule).filter((witness) => isLost(witness, before, after, budget));
  if (after.size <= FEW_RULES && after.size !== before.size) yield* after.ofKind(false).flatMap(lost);
  const changed = rulesThatMayLose(before, after);
  for (const rule of changed) if (!budget.exhausted) yield* lost(rule);
  for (const rule of changed) if (!budget.exhausted) yield* lossesInOverlaps(rule, before, after, budget);
}

/** That `after` allows every URL that `before` does. */
export const losesNothing = (before: RuleSet, after: RuleSet, budget: Budget): Proof =>
  before === after || after.disallowCount === 0 ? 'proved' : unlessFound(losses(before, after, budget), budget);

export const sameVerdicts = (a: RuleSet, b: RuleSet, budget: Budget): Proof =>
  forAll([a, b], (first) => losesNothing(first, first === a ? b : a, budget));

/** That `combined` allows only URLs that `a` or `b` allows. */
export const staysWithinEither = (combined: RuleSet, a: RuleSet, b: RuleSet, budget: Budget): Proof =>
  unlessFound(excesses(combined, a, b, budget), budget);

function* excesses(combined: RuleSet, a: RuleSet, b: RuleSet, budget: Budget): Generator<string> {
  const isExcess = (witness: string): boolean =>
    combined.allows(witness, budget) && !a.allows(witness, budget) && !b.allows(witness, budget);
  // Such a URL matches a Disallow of each, and either no rule of `combined` or one of its Allow rules.
  for (const { overlap } of overlapsOf(a.ofKind(false), b.ofKind(false), budget)) {
    if (isExcess(overlap)) yield overlap;
    for (const inner of overlapsOf([patternOf(overlap)], combined.ofKind(true), budget))
      if (isExcess(inner.overlap)) yield inner.overlap;
  }
}

/** A witness for each way in which a pattern of the first list overlaps one of the second. */
export function* overlapsOf<First extends Pattern, Second extends Pattern>(
  firsts: readonly First[],
  seconds: readonly Second[],
  budget: Budget,
): Generator<{ first: First; second: Second; overlap: string }> {
  for (const first of firsts) {
    if (!budget.spend(1 + (seconds.length >> 3))) return;
    for (const second of seconds) {
      if (!mayOverlap(first, second)) continue;
      for (const overlap of sharedWitnesses(first, second, budget)) yield { first, second, overlap };
    }
  }
}
