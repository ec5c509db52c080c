import type { Budget } from '../budgets';
import { matches, type Rule } from '../matching/rule';
import { isStronger, type RuleSet } from '../matching/ruleSet';
import { covers, probeOf } from '../matching/witness';
import { RuleLadder, TOO_MANY, type RuleTest } from './ruleLadder';
import { mayCover, sketchOf, type Sketch } from './sketch';

/** Up to this many rules, trying each is quicker than sorting them. */
const FEW_RULES = 40;

const stronger = (a: Rule | undefined, b: Rule | undefined): Rule | undefined => (b && isStronger(b, a) ? b : a);

/** Finds the rules of a set that match all the URLs of another rule. */
export class Covers {
  /** Of the rules that the set has not borrowed, which in a single group are all. */
  readonly sketches: readonly Sketch[];
  /** For Disallow and for Allow. */
  private readonly ladders: (readonly RuleLadder[] | undefined)[] = [undefined, undefined];
  private readonly isCover: RuleTest;

  constructor(
    private readonly set: RuleSet,
    private readonly borrowed: readonly Covers[],
    isUsable: RuleTest,
    private readonly budget: Budget,
  ) {
    this.sketches = set.own.map(sketchOf);
    budget.spend(this.sketches.reduce((sum, { size }) => sum + size, 0) >> 7);
    this.isCover = (other, rule) => {
      budget.spend(1 + (rule.text.length >> 7));
      return matches(other, probeOf(rule)) && covers(other, rule) && isUsable(other, rule);
    };
  }

  /** The strongest Allow or Disallow between the two ranks that covers the rule of `sketch`. */
  strongest(sketch: Sketch, allow: boolean, floor: number, ceiling: number): Rule | undefined {
    let best: Rule | undefined;
    this.budget.spend(1);
    if (this.sketches.length <= FEW_RULES) {
      for (const other of this.sketches) {
        const { rule } = other;
        if (!mayCover(other, sketch) || rule.allow !== allow || rule.rank <= floor || rule.rank >= ceiling) continue;
        if (isStronger(rule, best) && this.isCover(rule, sketch.rule)) best = rule;
      }
    } else {
      for (const ladder of (this.ladders[allow ? 1 : 0] ??= this.laddersOf(allow))) {
        const found = ladder.search(sketch, floor, ceiling, this.isCover);
        if (found === TOO_MANY) return this.fromIndex(sketch.rule, allow, floor, ceiling);
        best = stronger(best, found);
      }
    }
    for (const other of this.borrowed) best = stronger(best, other.strongest(sketch, allow, floor, ceiling));
    return best;
  }

  private fromIndex(rule: Rule, allow: boolean, floor: number, ceiling: number): Rule | undefined {
    let best: Rule | undefined;
    for (const other of this.set.matchingAbove(probeOf(rule), floor, rule, this.budget))
      if (other.allow === allow && other.rank < ceiling && isStronger(other, best) && this.isCover(other, rule))
        best = other;
    return best;
  }

  /** The rank of a rule without wildcards follows from its size, so on a ladder of their own few of them are tried. */
  private laddersOf(allow: boolean): RuleLadder[] {
    return [true, false].map((isPlain) => {
      const isWanted = ({ rule, size }: Sketch): boolean =>
        rule.allow === allow && (rule.rank >> 1 === size) === isPlain;
      return new RuleLadder(this.sketches, isWanted, this.budget);
    });
  }
}
