// Real URLs that show how two sets of rules differ.

import type { Line } from '../../syntax/line';
import type { Meaning } from '../analysis';
import { Budget, type Job } from '../budgets';
import { verdictOn } from '../interpretation';
import { matchesEverything, type Rule } from '../matching/rule';
import type { RuleSet } from '../matching/ruleSet';
import { examplesOf } from '../matching/witness';
import { readingFor, type Reading } from '../readings';
import { losses, lossesThrough, rulesThatMayLose } from './difference';

export interface Example {
  readonly gains: boolean;
  readonly url: string;
  /** `whole`: the crawler could fetch nothing before, or can fetch nothing now. `most`: nothing but some exceptions. */
  readonly extent: 'whole' | 'most' | 'some';
  /** The rule behind it: one of the new file, or else one of the old that no longer applies. */
  readonly cause: Line;
  readonly isGone: boolean;
}

/** The rule's own path, which a person knows better than any example. */
export const pathOfChange = ({ cause: { value } }: Example): string => (/^[/*]*$/.test(value) ? 'other URLs' : value);

/** Looks for examples, once for all the crawlers that obey the same rules in the same way. */
export class ExampleSearch {
  private readonly done = new Map<string, readonly Example[]>();
  private readonly budgets = new Map<Reading, Budget>();
  private unconfirmed = false;

  constructor(
    private readonly before: Meaning,
    private readonly after: Meaning,
    private readonly job: Job,
    /** One example for each rule that changes something, and not just one loss and one gain. */
    private readonly eachRule: boolean,
  ) {}

  get isComplete(): boolean {
    return !this.unconfirmed && [...this.budgets.values()].every((budget) => !budget.exhausted);
  }

  examplesFor(token: string): readonly Example[] {
    const reading = readingFor(token);
    const [was, is] = [this.before.under(reading).rulesFor(token), this.after.under(reading).rulesFor(token)];
    const key = `${was.id} ${is.id} ${reading.decodes} ${reading.exemptsRobotsTxt}`;
    let examples = this.done.get(key);
    if (!examples) {
      const budget = this.budgets.get(reading) ?? new Budget(this.job);
      this.budgets.set(reading, budget);
      examples = budget.spend(was.size + is.size)
        ? [...this.find(was, is, false, reading, budget), ...this.find(is, was, true, reading, budget)]
        : [];
      this.done.set(key, examples);
    }
    return examples;
  }

  /** URLs that `open` allows and `closed` refuses, as the engine confirms. */
  private find(open: RuleSet, closed: RuleSet, gains: boolean, reading: Reading, budget: Budget): Example[] {
    if (open.blocks === 'everything' || closed.disallowCount === 0) return [];
    const isWhole = closed.blocks === 'everything';
    const firstOf = (witnesses: Iterable<string>, given?: Rule): Example[] => {
      let hasWitness = false;
      for (const witness of witnesses) {
        for (const url of examplesOf(witness)) {
          const refusal = verdictOn(url, closed, reading);
          if (refusal.allowed || !verdictOn(url, open, reading).allowed) continue;
          const rule = given ?? refusal.rule!;
          const isMost = !rule.allow && matchesEverything(rule) && closed.closesSite && !open.closesSite;
          // An Allow beside `Disallow: /` opens a path, and the site stays blocked.
          const extent = isWhole && !(gains && open.closesSite) ? 'whole' : isMost ? 'most' : 'some';
          return [{ gains, url, extent, cause: rule.line, isGone: rule.allow !== gains }];
        }
        hasWitness = true;
        budget.spend(100);
      }
      this.unconfirmed ||= hasWitness;
      return [];
    };
    if (!this.eachRule) return firstOf(losses(open, closed, budget));

    const byLine = new Map<Line, Example>();
    const changed = rulesThatMayLose(open, closed);
    // Beside a new `Disallow: /` that leaves nothing open, the other changes say no more.
    const closing = isWhole ? changed.find((rule) => !rule.allow && matchesEverything(rule)) : undefined;
    for (const rule of closing ? [closing, ...changed] : changed) {
      if (budget.exhausted || (closing && byLine.size > 0)) break;
      const [example] = byLine.has(rule.line) ? [] : firstOf(lossesThrough(rule, open, closed, budget), rule);
      if (example) byLine.set(rule.line, example);
    }
    return [...byLine.values()];
  }
}
