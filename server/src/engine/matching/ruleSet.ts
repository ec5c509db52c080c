import { Budget } from '../budgets';
import { LONGEST_PATTERN, matches, matchesEverything, type Rule } from './rule';
import { RuleIndex } from './ruleIndex';
import { ANY_URL, witnessesOf } from './witness';

/** How much of a site is refused. */
export type Extent = 'nothing' | 'some' | 'everything' | 'unknown';

/** Up to this many rules, trying each is quicker than an index. */
const FEW_RULES = 12;

/** Building an index costs about as much as trying every rule this many times. */
const SCANS_BEFORE_INDEX = 6;

/** From this many rules on, a set keeps its own index when it joins others. */
const MANY_RULES = 50;

let nextId = 0;

/** All the rules that one crawler obeys. */
export class RuleSet {
  /** Tells sets apart in the keys of caches. */
  readonly id = nextId++;
  readonly size: number;
  private all: readonly Rule[] | undefined;
  private readonly kinds: (readonly Rule[] | undefined)[] = [];
  private scans = 0;
  private index: RuleIndex | undefined;
  private knownDisallowCount: number | undefined;
  private knownExtent: Extent | undefined;

  constructor(
    readonly own: readonly Rule[],
    readonly borrowed: readonly RuleSet[] = [],
  ) {
    this.size = borrowed.reduce((sum, set) => sum + set.size, own.length);
  }

  /** Thousands of crawlers may share one long group and add a line each; that group is indexed once. */
  static union(sets: readonly RuleSet[]): RuleSet {
    const small = sets.filter((set) => set.size < MANY_RULES);
    return new RuleSet(
      small.flatMap((set) => set.rules),
      sets.filter((set) => set.size >= MANY_RULES),
    );
  }

  /** In the order of the file. */
  get rules(): readonly Rule[] {
    if (this.borrowed.length === 0) return this.own;
    return (this.all ??= this.own
      .concat(...this.borrowed.map((set) => set.rules))
      .sort((a, b) => a.line.index - b.line.index));
  }

  /** The Allow rules, or the Disallow rules. */
  ofKind(allow: boolean): readonly Rule[] {
    return (this.kinds[Number(allow)] ??= this.rules.filter((rule) => rule.allow === allow));
  }

  /** The rules that match a normalised path and outrank `floor`, in no order. Of identical rules, the first is there. */
  matchingAbove(subject: string, floor: number, except: Rule | undefined, budget?: Budget, into: Rule[] = []): Rule[] {
    if (this.own.length > FEW_RULES) {
      (this.index ??= new RuleIndex(this.own)).collect(subject, floor, except, into, budget);
    } else {
      budget?.spend(1 + (subject.length >> 4));
      for (const rule of this.own) if (rule.rank > floor && rule !== except && matches(rule, subject)) into.push(rule);
    }
    for (const set of this.borrowed) set.matchingAbove(subject, floor, except, budget, into);
    return into;
  }

  winner(subject: string, budget?: Budget): Rule | undefined {
    // A search always uses the index, so that what it costs, and so where it gives up, never depends on earlier calls.
    const scans =
      !budget &&
      subject.length < LONGEST_PATTERN &&
      !this.index &&
      this.borrowed.length === 0 &&
      this.scans++ < SCANS_BEFORE_INDEX;
    return strongest(
      scans ? this.own.filter((rule) => matches(rule, subject)) : this.matchingAbove(subject, 0, undefined, budget),
    );
  }

  allows(subject: string, budget?: Budget): boolean {
    return this.winner(subject, budget)?.allow ?? true;
  }

  get disallowCount(): number {
    this.knownDisallowCount ??= this.borrowed.reduce(
      (count, set) => count + set.disallowCount,
      this.own.reduce((count, rule) => count + (rule.allow ? 0 : 1), 0),
    );
    return this.knownDisallowCount;
  }

  /** `Disallow: /` decides, with or without Allow exceptions. */
  get closesSite(): boolean {
    return this.some((rule) => !rule.allow && matchesEverything(rule)) && !this.allows(ANY_URL);
  }

  get blocks(): Extent {
    return (this.knownExtent ??= this.findExtent());
  }

  private some(test: (rule: Rule) => boolean): boolean {
    return this.own.some(test) || this.borrowed.some((set) => set.some(test));
  }

  private findExtent(): Extent {
    if (this.disallowCount === 0) return 'nothing';
    const { closesSite } = this;
    if (this.disallowCount === this.size) return closesSite ? 'everything' : 'some';
    // A closed site has an exception if some Allow wins somewhere, and an open one if some Disallow does.
    const wins = (rule: Rule, budget?: Budget): boolean =>
      witnessesOf(rule).some((witness) => this.allows(witness, budget) === rule.allow);
    const likeliest = this.own.reduce<Rule | undefined>(
      (best, rule) => (rule.allow === closesSite && isStronger(rule, best) ? rule : best),
      undefined,
    );
    if (likeliest && likeliest.text.length < LONGEST_PATTERN && wins(likeliest)) return 'some';
    const budget = new Budget('status');
    if (this.some((rule) => rule.allow === closesSite && !budget.exhausted && wins(rule, budget))) return 'some';
    if (budget.exhausted) return 'unknown';
    return closesSite ? 'everything' : 'nothing';
  }
}

/** Of equal ranks, the first in the file wins. */
export const isStronger = (rule: Rule, other: Rule | undefined): boolean =>
  !other || rule.rank > other.rank || (rule.rank === other.rank && rule.line.index < other.line.index);

function strongest(rules: readonly Rule[]): Rule | undefined {
  let best: Rule | undefined;
  for (const rule of rules) if (isStronger(rule, best)) best = rule;
  return best;
}
