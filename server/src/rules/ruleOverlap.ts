import type { Analysis } from '../policy/analysis';
import type { Budget } from '../policy/budget';
import type { Group } from '../policy/groups';
import type { Policy } from '../policy/policy';
import { GOOGLE } from '../policy/reading';
import { compileRule, mayOverlap, type Rule } from '../policy/rule';
import type { RuleSet } from '../policy/ruleSet';
import { readsAlike } from '../policy/url';
import { covers, witnessesOf } from '../policy/witness';
import type { Line } from '../syntax/line';
import { namedToken } from '../syntax/tokens';

const NO_RULES: readonly Rule[] = [];

/** How the rules of a group bear on each other under one reading, given the groups that merge with it. */
export class Overlaps {
  private readonly repeated = new Set<Group>();
  private repeatedRules: RuleSet | undefined;

  constructor(
    readonly policy: Policy,
    private readonly budget: Budget,
  ) {
    for (const { groups } of policy.grouping.entries.values()) {
      if (groups.length > 1) for (const group of groups) this.repeated.add(group);
    }
  }

  isRepeated(group: Group): boolean {
    return this.repeated.has(group);
  }

  /** The rules that every crawler of the group obeys. */
  sharedRules(group: Group): RuleSet {
    const own = this.policy.rulesOfGroup(group);
    if (!this.repeated.has(group)) return own;
    const sets = new Set(
      group.agents.map((line) => this.policy.rulesOf(this.policy.entry(namedToken(line.value))?.groups ?? [group])),
    );
    return sets.size === 1 ? [...sets][0]! : own;
  }

  /** The rules of other lines that match every URL that `rule` does. */
  widerThan(rule: Rule, among: RuleSet): readonly Rule[] {
    // A plain prefix needs no witness to be built; what it finds in excess is dropped below.
    const matching = among.matching(
      rule.parts.length === 0 && rule.prefix ? rule.prefix : witnessesOf(rule)[0]!,
      this.budget,
    );
    if (matching.length === 1 && matching[0] === rule) return NO_RULES;
    return matching.filter(
      (other) => other.line !== rule.line && ((rule.prefix !== '' && !other.anchored) || covers(other, rule)),
    );
  }

  /** Whether an opposite rule could win somewhere once `rule` has gone and only `cover` is left. */
  isShield(group: Group, rule: Rule, cover: Rule): boolean {
    // Counting all repeated groups as merged errs on the safe side, and stays linear.
    const merged = this.repeated.has(group)
      ? (this.repeatedRules ??= this.policy.rulesOf([...this.repeated]))
      : this.policy.rulesOfGroup(group);
    const opposites = merged.ofKind(!rule.allow);
    if (!this.budget.spend(opposites.length >> 3)) return true;
    return opposites.some((other) => other.rank > cover.rank && other.rank < rule.rank && mayOverlap(other, rule));
  }
}

function whatGoogleReadsOtherwise(records: readonly Line[]): 'nothing' | 'patterns' | 'groups' {
  if (records.some((line) => line.role !== line.googleRole || line.value !== line.googleValue)) return 'groups';
  return records.every((line) => !line.role || line.role === 'user-agent' || readsAlike(line.value))
    ? 'nothing'
    : 'patterns';
}

/** Google measures and compares some patterns differently, so it may need a rule that `cover` makes redundant for others. */
export function neededByGoogle(analysis: Analysis, budget: Budget): (group: Group, line: Line, cover: Line) => boolean {
  let overlaps: Overlaps | undefined;
  let difference: ReturnType<typeof whatGoogleReadsOtherwise> | undefined;
  return (group, line, coverLine) => {
    difference ??= whatGoogleReadsOtherwise(analysis.records);
    if (difference !== 'patterns') return difference === 'groups';
    overlaps ??= new Overlaps(analysis.under(GOOGLE), budget);
    const [rule] = compileRule(line, GOOGLE);
    if (!rule) return false;
    const cover = compileRule(coverLine, GOOGLE).find((each) => covers(each, rule));
    return (
      !cover || cover.rank >= rule.rank || overlaps.isShield(overlaps.policy.grouping.groups[group.index]!, rule, cover)
    );
  };
}
