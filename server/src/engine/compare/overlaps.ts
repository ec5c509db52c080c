// How the rules of a group bear on each other.

import type { Line } from '../../syntax/line';
import { namedToken } from '../../syntax/tokens';
import type { Meaning } from '../analysis';
import type { Budget } from '../budgets';
import type { Group } from '../groups';
import type { Interpretation } from '../interpretation';
import { compileRule, mayOverlap, type Rule } from '../matching/rule';
import type { RuleSet } from '../matching/ruleSet';
import { covers, witnessesOf } from '../matching/witness';
import { READINGS, STANDARD } from '../readings';

const NO_RULES: readonly Rule[] = [];

/** Two rules can overlap only if their paths start with the same character, or one starts with a wildcard. */
const ANY_START = -1;
const startOf = ({ prefix }: Rule): number => (prefix.length > 1 ? prefix.charCodeAt(1) : ANY_START);

/** Rules of one kind by their start, each list from the lowest rank up. */
class Rivals {
  private readonly all: readonly Rule[];
  private readonly byStart = new Map<number, Rule[]>();

  constructor(rules: readonly Rule[]) {
    this.all = rules.toSorted((a, b) => a.rank - b.rank);
    for (const rule of this.all) {
      if (!this.byStart.get(startOf(rule))?.push(rule)) this.byStart.set(startOf(rule), [rule]);
    }
  }

  /** Whether one of them may overlap `rule`, and is weaker than it but stronger than `cover`. */
  standBetween(cover: Rule, rule: Rule, budget: Budget): boolean {
    const isIn = (rivals: readonly Rule[] = NO_RULES): boolean => {
      let [low, high] = [0, rivals.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (rivals[middle]!.rank > cover.rank) high = middle;
        else low = middle + 1;
      }
      for (let at = low; at < rivals.length && rivals[at]!.rank < rule.rank; at++)
        if (mayOverlap(rivals[at]!, rule) || !budget.spend(0.125)) return true;
      return false;
    };
    const start = startOf(rule);
    return start === ANY_START ? isIn(this.all) : isIn(this.byStart.get(ANY_START)) || isIn(this.byStart.get(start));
  }
}

/** The overlaps under one reading, given the groups that merge with each other. */
export class Overlaps {
  private readonly repeated = new Set<Group>();
  private repeatedRules: RuleSet | undefined;
  private readonly rivals = new Map<readonly Rule[], Rivals>();

  constructor(
    readonly interpretation: Interpretation,
    private readonly budget: Budget,
  ) {
    for (const { groups } of interpretation.grouping.byName.values()) {
      if (groups.length > 1) for (const group of groups) this.repeated.add(group);
    }
  }

  isRepeated(group: Group): boolean {
    return this.repeated.has(group);
  }

  /** The rules that every crawler of the group obeys. */
  sharedRules(group: Group): RuleSet {
    const { interpretation } = this;
    const own = interpretation.rulesOfGroup(group);
    if (!this.repeated.has(group)) return own;
    const sets = new Set(
      group.agents.map((line) =>
        interpretation.rulesOf(interpretation.named(namedToken(line.value))?.groups ?? [group]),
      ),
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

  /** Whether an opposite rule may win somewhere once `rule` has gone and only `cover` is left. */
  mayBeNeeded(group: Group, rule: Rule, cover: Rule): boolean {
    // Counting all repeated groups as merged errs on the safe side, and stays linear.
    const merged = this.repeated.has(group)
      ? (this.repeatedRules ??= this.interpretation.rulesOf([...this.repeated]))
      : this.interpretation.rulesOfGroup(group);
    const opposites = merged.ofKind(!rule.allow);
    if (opposites.length === 0) return false;
    let rivals = this.rivals.get(opposites);
    if (!rivals) this.rivals.set(opposites, (rivals = new Rivals(opposites)));
    return rivals.standBetween(cover, rule, this.budget);
  }
}

/** Parsers measure and compare some patterns differently, so one may need a rule that `cover` makes needless for others. */
export function otherReadingsNeed(
  meaning: Meaning,
  budget: Budget,
): (group: Group, line: Line, cover: Line) => boolean {
  let others: Overlaps[] | undefined;
  return (group, line, coverLine) => {
    others ??= READINGS.filter((each) => each !== STANDARD).map((each) => new Overlaps(meaning.under(each), budget));
    return others.some((overlaps) => {
      const { interpretation } = overlaps;
      const twin = interpretation.twinOf(group);
      if (!twin) return true;
      const isShared = interpretation.rulesOfGroup(twin) === meaning.standard.rulesOfGroup(group);
      if (isShared && !overlaps.isRepeated(twin)) return false;
      const [rule] = compileRule(line, interpretation.reading);
      if (!rule) return false;
      const cover = compileRule(coverLine, interpretation.reading).find((each) => covers(each, rule));
      return !cover || cover.rank >= rule.rank || overlaps.mayBeNeeded(twin, rule, cover);
    });
  };
}
