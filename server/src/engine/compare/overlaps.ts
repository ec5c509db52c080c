// How the rules of a group bear on each other.

import type { Line } from '../../syntax/line';
import { namedToken } from '../../syntax/tokens';
import type { Meaning } from '../analysis';
import type { Budget } from '../budgets';
import type { Group } from '../groups';
import type { Interpretation } from '../interpretation';
import { compileRule, TOP_RANK, type Rule } from '../matching/rule';
import { isStronger, type RuleSet } from '../matching/ruleSet';
import { covers, witnessesOf } from '../matching/witness';
import { concerns, READINGS, STANDARD } from '../readings';
import { Rivals } from './rivals';

/**
 * Text that every rule which covers this one matches. A pattern's own text will mostly do, and saves building a
 * witness: its `*` can no more be part of a pattern than a gap can.
 */
const probeOf = (rule: Rule): string =>
  rule.line.isSimple && rule.prefix !== '' && !rule.text.endsWith('$') ? rule.text : witnessesOf(rule)[0]!;

/** Whether a finding on `rule` may rest on `other`. */
export type Usable = (other: Rule, rule: Rule) => boolean;

/** Another rule matches all the URLs of this one: a stronger Allow, or a shorter rule that gives the same verdicts. */
export interface Needless {
  readonly kind: 'overridden' | 'covered';
  readonly by: Rule;
}

/** The overlaps under one reading, given the groups that merge with each other. */
export class Overlaps {
  private readonly repeated = new Set<Group>();
  private concerned: { group: Group; answer: boolean } | undefined;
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
    if (!this.repeated.has(group)) return own;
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
    const merged = this.repeated.has(group)
      ? (this.repeatedRules ??= this.interpretation.rulesOf([...this.repeated]))
      : this.interpretation.rulesOfGroup(group);
    const rules = merged.ofKind(allow);
    let rivals = this.rivals.get(rules);
    if (!rivals) this.rivals.set(rules, (rivals = new Rivals(rules)));
    return rivals;
  }

  /** Finds what makes a rule of the group needless. `isMerged` lets the other groups of its crawlers count. */
  finderFor(group: Group, isMerged: boolean, isUsable: Usable): (rule: Rule) => Needless | undefined {
    const { budget } = this;
    const own = this.interpretation.rulesOfGroup(group);
    const shared = isMerged ? this.sharedRules(group) : own;
    const allows = this.rivalsIn(group, true);
    let disallows: Rivals | undefined;
    const widest = (rule: Rule, among: RuleSet, floor: number, ceiling: number): Rule | undefined => {
      if (among.size === 0 || floor + 1 >= ceiling) return undefined;
      let best: Rule | undefined;
      for (const other of among.matchingAbove(probeOf(rule), floor, rule, budget))
        if (other.rank < ceiling && isStronger(other, best) && covers(other, rule) && isUsable(other, rule))
          best = other;
      return best;
    };

    return (rule) => {
      const winner = rule.allow ? undefined : widest(rule, shared.only(true), rule.rank, TOP_RANK);
      if (winner) return { kind: 'overridden', by: winner };
      const rivals = rule.allow ? (disallows ??= this.rivalsIn(group, false)) : allows;
      // No rule that is weaker than a rival can stand in for this one, which in a large file leaves little to search.
      const cover = widest(rule, own.only(rule.allow), rivals.floorOf(rule), rule.rank);
      return cover && !rivals.someAbove(cover.rank, rule, budget) ? { kind: 'covered', by: cover } : undefined;
    };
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
      const isShared = interpretation.rulesOfGroup(twin) === meaning.standard.rulesOfGroup(group);
      if (isShared && !overlaps.isRepeated(twin)) return false;
      const [rule] = compileRule(line, interpretation.reading);
      if (!rule) return false;
      const cover = compileRule(coverLine, interpretation.reading).find((each) => covers(each, rule));
      return !cover || cover.rank >= rule.rank || overlaps.mayBeNeeded(twin, rule, cover);
    });
  };
}
