// The verdicts on tens of thousands of URLs, again after every edit. The URLs stay and few rules change, so it
// goes by rule: the URLs that a pattern matches are found once, and kept.

import type { Reading } from '../readings';
import { matches, type Pattern, type Rule } from './rule';
import { isStronger, RuleSet } from './ruleSet';
import { subjectOf } from './url';

/** With more new wildcard rules than this, one pass through an index is quicker than a pass for each. */
const MOST_PASSES = 30;

/** Each key that is typed leaves a pattern behind. Past this many matches, they are forgotten. */
const MOST_REMEMBERED = 5_000_000;

const keyOf = ({ prefix, parts, anchored }: Pattern): string => `${prefix}#${parts.join('#')}${anchored ? '' : '#'}`;

class Subjects {
  /** Positions, in the order of their subjects, so that those with one prefix stand together. */
  private readonly order: Int32Array;
  private readonly matched = new Map<string, ArrayLike<number>>();
  private remembered = 0;

  constructor(readonly all: readonly string[]) {
    this.order = Int32Array.from(all.map((_, at) => at).sort((a, b) => (all[a]! < all[b]! ? -1 : 1)));
  }

  private firstFrom(text: string): number {
    let [low, high] = [0, this.order.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.all[this.order[middle]!]! < text) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private startingWith(prefix: string): Int32Array {
    return this.order.subarray(this.firstFrom(prefix), this.firstFrom(`${prefix}\uFFFF`));
  }

  /** The positions of /robots.txt, which some readings always allow. */
  ofRobotsTxt(): Int32Array {
    return this.startingWith('/robots.txt').filter((at) => this.all[at] === '/robots.txt');
  }

  private remember(rule: Rule, positions: ArrayLike<number>): void {
    this.matched.set(keyOf(rule), positions);
    this.remembered += positions.length + 10;
  }

  /** For each rule, the positions of the subjects that it matches. */
  matchesOf(rules: readonly Rule[]): ArrayLike<number>[] {
    if (this.remembered > MOST_REMEMBERED) {
      this.matched.clear();
      this.remembered = 0;
    }
    const isPlain = ({ parts, anchored }: Rule): boolean => parts.length === 0 && !anchored;
    const fresh = [
      ...new Map(
        rules.flatMap((rule) => (isPlain(rule) || this.matched.has(keyOf(rule)) ? [] : [[keyOf(rule), rule] as const])),
      ).values(),
    ];
    if (fresh.length > MOST_PASSES) {
      const found = new Map(fresh.map((rule): [Rule, number[]] => [rule, []]));
      const set = new RuleSet(fresh);
      this.all.forEach((subject, at) =>
        set.matchingAbove(subject, 0, undefined).forEach((rule) => found.get(rule)!.push(at)),
      );
      for (const [rule, positions] of found) this.remember(rule, Int32Array.from(positions));
    } else {
      for (const rule of fresh)
        this.remember(
          rule,
          this.startingWith(rule.prefix).filter((at) => matches(rule, this.all[at]!)),
        );
    }
    return rules.map((rule) => (isPlain(rule) ? this.startingWith(rule.prefix) : this.matched.get(keyOf(rule))!));
  }
}

/** For each URL, by its position, the rule that decides it. Where none does there is a hole, which `forEach` skips. */
export type Winners = readonly (Rule | undefined)[];

export class UrlSet {
  private readonly subjects = new Map<boolean, Subjects>();
  /** The latest only. A WeakMap would hold every edit's array until a full collection. */
  private recent: { set: RuleSet; subjects: Subjects; winners: Winners }[] = [];

  constructor(private readonly urls: readonly string[]) {}

  private subjectsUnder(reading: Reading): Subjects {
    let subjects = this.subjects.get(reading.decodes);
    if (!subjects) {
      const all = this.urls.map((url) => subjectOf(url, reading));
      const other = this.subjects.get(!reading.decodes);
      subjects = other?.all.every((subject, at) => subject === all[at]) ? other : new Subjects(all);
      this.subjects.set(reading.decodes, subjects);
    }
    return subjects;
  }

  winners(set: RuleSet, reading: Reading): Winners {
    const subjects = this.subjectsUnder(reading);
    const winners = this.decide(set, subjects);
    const exempt = reading.exemptsRobotsTxt ? subjects.ofRobotsTxt() : [];
    if (exempt.length === 0) return winners;
    const mended = winners.slice();
    for (const at of exempt) mended[at] = undefined;
    return mended;
  }

  private decide(set: RuleSet, subjects: Subjects): Winners {
    const known = this.recent.find((each) => each.set === set && each.subjects === subjects);
    if (known) return known.winners;
    const winners = new Array<Rule | undefined>(this.urls.length);
    const { rules } = set;
    subjects.matchesOf(rules).forEach((positions, index) => {
      const rule = rules[index]!;
      for (let each = 0; each < positions.length; each++) {
        const at = positions[each]!;
        if (isStronger(rule, winners[at])) winners[at] = rule;
      }
    });
    this.recent = [{ set, subjects, winners }, ...this.recent.slice(0, 1)];
    return winners;
  }
}

export const isRefused = (winner: Rule | undefined): winner is Rule & { allow: false } => winner?.allow === false;
