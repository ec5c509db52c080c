// How the rules of a group bear on each other.

import type { Line } from '../../syntax/line';
import { namedToken } from '../../syntax/tokens';
import type { Meaning } from '../analysis';
import type { Budget } from '../budgets';
import type { Group } from '../groups';
import type { Interpretation } from '../interpretation';
import { compileRule, TOP_RANK, type Rule } from '../matching/rule';
import { isStronger, RuleSet } from '../matching/ruleSet';
import { covers, probeOf } from '../matching/witness';
import { concerns, READINGS, STANDARD } from '../readings';
import { Rivals } from './rivals';

/** The overlaps under one reading, given the groups that merge with each other. */
export class Overlaps {
  private readonly repeated = new Set<Group>();
  private concerned: { group: Group; answer: boolean } | undefined;
  /** These two have one map for Disallow, and one for Allow. */
  private readonly kinds = [new Map<RuleSet, RuleSet>(), new Map<RuleSet, RuleSet>()];
  private readonly rivals = [new Map<unknown, Rivals>(), new Map<unknown, Rivals>()];

  constructor(
    readonly interpretation: Interpretation,
    private readonly budget: Budget,
    /** Whether a finding on the second rule may rest on the first. */
    private readonly isUsable: (other: Rule, rule: Rule) => boolean = () => true,
  ) {
    for (const { groups } of interpretation.grouping.byName.values()) {
      if (groups.length > 1) for (const group of groups) this.repeated.add(group);
    }
  }

  /** Whether some crawler of the group may read files this way. */
  concerns(group: Group): boolean {
    if (this.concerned?.group !== group) {
      const answer = group.agents.some((line) => concerns(this.interpretation.reading, namedToken(line.value)));
      this.concerned = { group, answer };
    }
    return this.concerned.answer;
  }

  isRepeated(group: Group): boolean {
    return this.repeated.has(group);
  }

  /** The rules that every crawler of the group obeys. */
  private sharedRules(group: Group): RuleSet {
    const { interpretation } = this;
    const own = interpretation.rulesOfGroup(group);

    const sets = new Set(
      group.agents.map((line) =>
        interpretation.rulesOf(interpretation.named(namedToken(line.value))?.groups ?? [group]),
      ),
    );
    return sets.size === 1 ? [...sets][0]! : own;
  }

  /** The Allow or Disallow rules that the group's may meet. */
  private rivalsIn(group: Group, allow: boolean): Rivals {
    // Counting all repeated groups as merged errs on the safe side, and stays linear.
    const key = this.repeated.has(group) ? this.repeated : group;
    const known = this.rivals[Number(allow)]!;
    let rivals = known.get(key);
    if (!rivals) {
      const rulesIn = (each: Group): readonly Rule[] => this.interpretation.rulesWithKind(each, allow);
      const all = key === group ? rulesIn(group) : [...this.repeated].flatMap(rulesIn);
      known.set(key, (rivals = new Rivals(all.filter((rule) => rule.allow === allow))));
    }
    return rivals;
  }

  /** Only the Allow or only the Disallow rules, which have an index of their own. */
  private kindOf(set: RuleSet, allow: boolean): RuleSet {
    const known = this.kinds[Number(allow)]!;
    if (!known.has(set)) {
      const own = set.own.filter((rule) => rule.allow === allow);
      known.set(
        set,
        new RuleSet(
          own,
          set.borrowed.map((each) => this.kindOf(each, allow)),
        ),
      );
    }
    return known.get(set)!;
  }

  /** The strongest rule between the two ranks that matches all the URLs of `rule`. */
  private strongestCover(set: RuleSet, rule: Rule, floor: number, ceiling: number): Rule | undefined {
    let best: Rule | undefined;
    for (const other of set.matchingAbove(probeOf(rule), floor, rule, this.budget))
      if (other.rank < ceiling && isStronger(other, best) && covers(other, rule) && this.isUsable(other, rule))
        best = other;
    return best;
  }

  /** Finds the Allow that wins on all URLs of a Disallow. `isMerged` lets the other groups of its crawlers count. */
  overriderFor(group: Group, isMerged: boolean): (rule: Rule) => Rule | undefined {
    const allows =
      isMerged && this.repeated.has(group)
        ? this.kindOf(this.sharedRules(group), true)
        : new RuleSet(this.interpretation.rulesWithKind(group, true).filter((rule) => rule.allow));
    return (rule) =>
      rule.allow || allows.size === 0 ? undefined : this.strongestCover(allows, rule, rule.rank, TOP_RANK);
  }

  /** A shorter rule of the group that gives the same results without this one. */
  coverOf(group: Group, rule: Rule): Rule | undefined {
    const cover = this.strongestCover(
      this.kindOf(this.interpretation.rulesOfGroup(group), rule.allow),
      rule,
      0,
      rule.rank,
    );
    return cover && !this.mayBeNeeded(group, rule, cover) ? cover : undefined;
  }

  /** Whether an opposite rule may win somewhere once `rule` has gone and only `cover` is left. */
  mayBeNeeded(group: Group, rule: Rule, cover: Rule): boolean {
    return this.rivalsIn(group, !rule.allow).someAbove(cover.rank, rule, this.budget);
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
      if (!overlaps.concerns(group)) return false;
      const twin = interpretation.twinOf(group);
      if (!twin) return true;
      if (interpretation.readsAsStandard(twin) && !overlaps.isRepeated(twin)) return false;
      const [rule] = compileRule(line, interpretation.reading);
      if (!rule) return false;
      const cover = compileRule(coverLine, interpretation.reading).find((each) => covers(each, rule));
      return !cover || cover.rank >= rule.rank || overlaps.mayBeNeeded(twin, rule, cover);
    });
  };
}
