import type { Budget } from '../budgets';
import { HIGHEST_RANK, mayOverlap, type Rule } from '../matching/rule';

/** Two rules can overlap only if their paths start with the same character, or one starts with a wildcard. */
const ANY_START = -1;
const startOf = ({ prefix }: Rule): number => (prefix.length > 1 ? prefix.charCodeAt(1) : ANY_START);

/** Fewer rules than this are quicker to go through than to sort. */
const FEW_RULES = 8;

/** The rules of one kind, as the opposite kind meets them. */
export class Rivals {
  private byRank: (Rule[] | undefined)[] | undefined;
  /** For each rank, the highest below it of a rule that may overlap any other. */
  private readonly floors: number[] = [];

  /** `rules` may hold the other kind too. */
  constructor(
    private readonly rules: readonly Rule[],
    private readonly allow: boolean,
  ) {
    if (rules.length <= FEW_RULES) return;
    const isFloor: boolean[] = [];
    rules.forEach((rule) => {
      if (this.counts(rule) && startOf(rule) === ANY_START) isFloor[rule.rank] = true;
    });
    for (let rank = 0, floor = 0; rank <= isFloor.length; rank++) {
      this.floors.push(floor);
      if (isFloor[rank]) floor = rank;
    }
  }

  private counts(rule: Rule): boolean {
    return rule.allow === this.allow && rule.rank <= HIGHEST_RANK;
  }

  private sortByRank(): (Rule[] | undefined)[] {
    const byRank: (Rule[] | undefined)[] = [];
    for (const rule of this.rules) if (this.counts(rule)) (byRank[rule.rank] ??= []).push(rule);
    return byRank;
  }

  /** The rank of some rival of `rule` that is weaker than it, or 0. It is quick, and need not find the strongest. */
  floorOf({ rank }: Rule): number {
    return this.floors.length === 0 ? 0 : this.floors[Math.min(rank, this.floors.length - 1)]!;
  }

  /** Whether one that may overlap `rule` is weaker than it, and stronger than `floor`. True once the budget is spent. */
  someAbove(floor: number, rule: Rule, budget: Budget): boolean {
    if (this.rules.length <= FEW_RULES) {
      for (const other of this.rules)
        if (other.allow === this.allow && other.rank > floor && other.rank < rule.rank && mayOverlap(other, rule))
          return true;
      return false;
    }
    if (this.floorOf(rule) > floor) return true;
    const start = startOf(rule);
    const byRank = (this.byRank ??= this.sortByRank());
    // The ranks of Allow are odd, and those of Disallow even.
    for (let rank = rule.rank - 1; rank > floor; rank -= 2) {
      const rivals = byRank[rank];
      if (!rivals) continue;
      if (start === ANY_START || !budget.spend(rivals.length >> 4)) return true;
      for (const other of rivals) if (startOf(other) === start && mayOverlap(other, rule)) return true;
    }
    return false;
  }
}
