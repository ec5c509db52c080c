import { Budget } from './budget';
import { matches, matchesEverything, type Rule } from './rule';
import { RuleIndex } from './ruleIndex';
import { ANY_URL, witnessesOf } from './witness';

/** How much of a site is refused. */
export type Refusal = 'nothing' | 'some' | 'everything';

/** Up to this many rules, trying each is quicker than an index. */
const FEW_RULES = 4;

/** All the rules that one crawler obeys. */
export class RuleSet {
  private index: RuleIndex | undefined;
  private knownDisallowCount: number | undefined;
  private knownRefusal: Refusal | undefined;

  constructor(readonly rules: readonly Rule[]) {}

  /** The rules that match a normalised path, in no order. Of identical rules only the first is certain to be there. */
  matching(subject: string, budget?: Budget): Rule[] {
    if (this.rules.length <= FEW_RULES) {
      budget?.spend(1 + (subject.length >> 4));
      return this.rules.filter((rule) => matches(rule, subject));
    }
    return (this.index ??= new RuleIndex(this.rules)).matching(subject, budget);
  }

  winner(subject: string, budget?: Budget): Rule | undefined {
    return strongest(this.matching(subject, budget));
  }

  allows(subject: string, budget?: Budget): boolean {
    return this.winner(subject, budget)?.allow ?? true;
  }

  get disallowCount(): number {
    return (this.knownDisallowCount ??= this.rules.reduce((count, rule) => count + (rule.allow ? 0 : 1), 0));
  }

  /** Exact, except that a set too tangled to search counts as refusing some URLs. */
  get refusal(): Refusal {
    return (this.knownRefusal ??= this.findRefusal());
  }

  private findRefusal(): Refusal {
    const budget = new Budget(1_000_000);
    const someRuleGets = (allow: boolean): boolean =>
      this.rules.some(
        (rule) =>
          rule.allow === allow &&
          (budget.exhausted || witnessesOf(rule).some((witness) => this.allows(witness, budget) === allow)),
      );
    const closesSite = this.rules.some((rule) => !rule.allow && matchesEverything(rule)) && !this.allows(ANY_URL);
    if (closesSite) return someRuleGets(true) ? 'some' : 'everything';
    if (this.disallowCount === this.rules.length) return this.rules.length > 0 ? 'some' : 'nothing';
    return someRuleGets(false) ? 'some' : 'nothing';
  }
}

/** The rule of highest rank; of equals, the first in the file. */
export function strongest(rules: readonly Rule[]): Rule | undefined {
  let best: Rule | undefined;
  for (const rule of rules) {
    if (!best || rule.rank > best.rank || (rule.rank === best.rank && rule.line.index < best.line.index)) best = rule;
  }
  return best;
}
