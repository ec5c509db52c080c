import type { Budget } from '../budgets';
import { isPlainPrefix, type Rule } from '../matching/rule';

/** The rules of one kind, as the opposite kind meets them. Two rules can overlap only if one's prefix starts the other's. */
export class Rivals {
  private readonly ranksByPrefix = new Map<string, Set<number>>();
  private readonly lengths = new Set<number>();

  constructor(private readonly rules: readonly Rule[]) {
    for (const { prefix, rank } of rules) {
      this.ranksByPrefix.set(prefix, (this.ranksByPrefix.get(prefix) ?? new Set<number>()).add(rank));
      this.lengths.add(prefix.length);
    }
  }

  /** Whether one that may overlap `rule` is weaker than it, and stronger than `floor`. True once the budget is spent. */
  someAbove(floor: number, rule: Rule, budget: Budget): boolean {
    const { prefix } = rule;
    const isBetween = (rank: number): boolean => rank > floor && rank < rule.rank;
    for (let length = 0; length <= prefix.length; length++) {
      const ranks = this.lengths.has(length) && this.ranksByPrefix.get(prefix.slice(0, length));
      if (!ranks) continue;
      if (!budget.spend(ranks.size >> 4)) return true;
      for (const rank of ranks) if (isBetween(rank)) return true;
    }
    // A rival with a longer prefix is weaker only if wildcards add to this rule's length.
    if (isPlainPrefix(rule) && rule.rank >> 1 === prefix.length) return false;
    return (
      !budget.spend(this.rules.length >> 6) ||
      this.rules.some((other) => isBetween(other.rank) && other.prefix.startsWith(prefix))
    );
  }
}
