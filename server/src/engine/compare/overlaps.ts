// How the rules of a group bear on each other.

import type { Line } from '../../syntax/line';
import { namedToken } from '../../syntax/tokens';
import type { Meaning } from '../analysis';
import type { Budget } from '../budgets';
import type { Group } from '../groups';
import type { Interpretation } from '../interpretation';
import { compileRule, TOP_RANK, type Rule } from '../matching/rule';
import type { RuleSet } from '../matching/ruleSet';
import { covers } from '../matching/witness';
import { concerns, READINGS, STANDARD } from '../readings';
import { Covers } from './covers';
import type { RuleTest } from './ruleLadder';
import { Rivals } from './rivals';
import type { Sketch } from './sketch';

/** Another rule matches all the URLs of this one: a stronger Allow, or a shorter rule that gives the same verdicts. */
export interface Needless {
  readonly kind: 'overridden' | 'covered';
  readonly by: Rule;
}

/** The overlaps under one reading, given the groups that merge with each other. */
export class Overlaps {
  private readonly repeated = new Set<Group>();
  private concerned: { group: Group; answer: boolean } | undefined;
  private readonly covers = new Map<RuleSet, Covers>();
  /** For Disallow and for Allow. */
  private readonly rivals = [new Map<unknown, Rivals>(), new Map<unknown, Rivals>()];

  constructor(
    readonly interpretation: Interpretation,
    private readonly budget: Budget,
    /** Whether a finding on the second rule may rest on the first. */
    private readonly isUsable: RuleTest = () => true,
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
    const key = this.repeated.has(group) ? this.repeated : group;
    const known = this.rivals[Number(allow)]!;
    let rivals = known.get(key);
    if (!rivals) {
      const rulesIn = (each: Group): readonly Rule[] => this.interpretation.rulesWithKind(each, allow);
      known.set(
        key,
        (rivals = new Rivals(key === group ? rulesIn(group) : [...this.repeated].flatMap(rulesIn), allow)),
      );
    }
    return rivals;
  }

  private coversIn(set: RuleSet): Covers {
    let known = this.covers.get(set);
    if (!known) {
      const borrowed = set.borrowed.map((each) => this.coversIn(each));
      this.covers.set(set, (known = new Covers(set, borrowed, this.isUsable, this.budget)));
    }
    return known;
  }

  /** In the order of the file. */
  sketchesOf(group: Group): readonly Sketch[] {
    return this.coversIn(this.interpretation.rulesOfGroup(group)).sketches;
  }

  /** Finds what makes a rule of the group needless. `isMerged` lets the other groups of its crawlers count. */
  finderFor(group: Group, isMerged: boolean): (sketch: Sketch) => Needless | undefined {
    const ownRules = this.interpretation.rulesOfGroup(group);
    const sharedRules = isMerged ? this.sharedRules(group) : ownRules;
    const own = this.coversIn(ownRules);
    const shared = sharedRules.disallowCount < sharedRules.size ? this.coversIn(sharedRules) : undefined;
    const allows = this.rivalsIn(group, true);
    let disallows: Rivals | undefined;

    return (sketch) => {
      const { rule } = sketch;
      const winner = !rule.allow && shared?.strongest(sketch, true, rule.rank, TOP_RANK);
      if (winner) return { kind: 'overridden', by: winner };
      const rivals = rule.allow ? (disallows ??= this.rivalsIn(group, false)) : allows;
      // No rule that is weaker than a rival can stand in for this one, which in a large file leaves little to search.
      const floor = rivals.floorOf(rule);
      const cover = floor + 1 < rule.rank && own.strongest(sketch, rule.allow, floor, rule.rank);
      return cover && !rivals.someAbove(cover.rank, rule, this.budget) ? { kind: 'covered', by: cover } : undefined;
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
      if (interpretation.readsAsStandard(twin) && !overlaps.isRepeated(twin)) return false;
      const [rule] = compileRule(line, interpretation.reading);
      if (!rule) return false;
      const cover = compileRule(coverLine, interpretation.reading).find((each) => covers(each, rule));
      return !cover || cover.rank >= rule.rank || overlaps.mayBeNeeded(twin, rule, cover);
    });
  };
}
