import { findCrawler } from '../crawlers/catalogue';

import { cutToken, WILDCARD } from '../syntax/tokens';
import type { Budget } from './budget';
import type { Entry, Group, Grouping } from './groups';
import type { Reading } from './reading';
import { compileRule, type Rule } from './rule';
import { RuleSet } from './ruleSet';
import { subjectOf } from './url';

/** The groups that a crawler obeys, and why. */
export interface Standing extends Entry {
  readonly via: 'own' | 'fallback' | 'wildcard' | 'none';
  /** The name that heads those groups. */
  readonly name: string;
}

export interface Verdict {
  readonly allowed: boolean;
  readonly rule: Rule | undefined;
}

const NO_STANDING: Standing = { via: 'none', name: '', agents: [], groups: [], delay: undefined };

/** What a file means under one reading. Rules are compiled and indexed only when asked about. */
export class Policy {
  private readonly ruleSets: (RuleSet | undefined)[];
  private readonly unions = new Map<string | readonly Group[], RuleSet>();

  constructor(
    readonly grouping: Grouping,
    readonly reading: Reading,
  ) {
    this.ruleSets = grouping.groups.map(() => undefined);
  }

  entry(token: string): Entry | undefined {
    return this.canName(token) ? this.grouping.entries.get(token.toLowerCase()) : undefined;
  }

  /** Google's parser can never match a name with a digit or a space. */
  canName(token: string): boolean {
    return this.reading.wholeTokens || cutToken(token) === token;
  }

  standing(token: string): Standing {
    const own = token === WILDCARD ? undefined : this.entry(token);
    return own ? { ...own, via: 'own', name: token } : this.standingWithoutOwnGroup(token);
  }

  standingWithoutOwnGroup(token: string): Standing {
    const crawler = findCrawler(token);
    for (const name of crawler?.fallsBackTo ?? []) {
      const fallback = this.entry(name);
      if (fallback) return { ...fallback, via: 'fallback', name };
    }
    const wildcard = crawler?.ignoresWildcardGroup ? undefined : this.entry(WILDCARD);
    return wildcard ? { ...wildcard, via: 'wildcard', name: WILDCARD } : NO_STANDING;
  }

  /** The same groups always give the same object. */
  rulesOf(groups: readonly Group[]): RuleSet {
    if (groups.length === 1) return this.rulesOfGroup(groups[0]!);
    let union = this.unions.get(groups);
    if (!union) {
      const key = groups.map((group) => group.index).join();
      union = this.unions.get(key) ?? RuleSet.union(groups.map((group) => this.rulesOfGroup(group)));
      this.unions.set(key, union).set(groups, union);
    }
    return union;
  }

  rulesOfGroup(group: Group): RuleSet {
    let ruleSet = this.ruleSets[group.index];
    if (!ruleSet) {
      const rules: Rule[] = [];
      for (const line of group.rules) compileRule(line, this.reading, rules);
      this.ruleSets[group.index] = ruleSet = new RuleSet(rules);
    }
    return ruleSet;
  }

  rulesFor(token: string): RuleSet {
    return this.rulesOf(this.standing(token).groups);
  }

  /** A function that gives one crawler's verdict on any URL or path. */
  judge(token: string, budget?: Budget): (url: string) => Verdict {
    const rules = this.rulesFor(token);
    return (url) => verdictOn(url, rules, this.reading, budget);
  }
}

export function verdictOn(url: string, rules: RuleSet, reading: Reading, budget?: Budget): Verdict {
  const subject = subjectOf(url, reading);
  const rule = reading.exemptsRobotsTxt && subject === '/robots.txt' ? undefined : rules.winner(subject, budget);
  return { allowed: rule?.allow ?? true, rule };
}

export const ruleCount = (groups: readonly Group[]): number =>
  groups.reduce((sum, group) => sum + group.rules.length, 0);

export const secondsOf = (entry: Entry | undefined): number | undefined => entry?.delay && Number(entry.delay.value);
