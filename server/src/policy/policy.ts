import { findCrawler } from '../crawlers/catalogue';
import type { Line } from '../syntax/line';
import { WILDCARD } from '../syntax/tokens';
import { formGroups, type Entry, type Group, type Grouping } from './groups';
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
  readonly grouping: Grouping;
  private readonly ruleSets = new Map<string | number, RuleSet>();

  constructor(
    records: readonly Line[],
    readonly reading: Reading,
  ) {
    this.grouping = formGroups(records, reading);
  }

  entry(token: string): Entry | undefined {
    return this.grouping.entries.get(token.toLowerCase());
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

  rulesOf(groups: readonly Group[]): RuleSet {
    const key = groupsKey(groups);
    let ruleSet = this.ruleSets.get(key);
    if (!ruleSet) {
      let rules: Rule[] = [];
      if (groups.length === 1) for (const line of groups[0]!.rules) compileRule(line, this.reading, rules);
      else rules = groups.flatMap((group) => this.rulesOf([group]).rules);
      this.ruleSets.set(key, (ruleSet = new RuleSet(rules)));
    }
    return ruleSet;
  }

  rulesFor(token: string): RuleSet {
    return this.rulesOf(this.standing(token).groups);
  }

  /** A function that gives one crawler's verdict on any URL or path. */
  judge(token: string): (url: string) => Verdict {
    const rules = this.rulesFor(token);
    return (url) => verdictOn(url, rules, this.reading);
  }
}

export function verdictOn(url: string, rules: RuleSet, reading: Reading): Verdict {
  const subject = subjectOf(url, reading);
  const rule = reading.exemptsRobotsTxt && subject === '/robots.txt' ? undefined : rules.winner(subject);
  return { allowed: rule?.allow ?? true, rule };
}

/** Equal for equal lists of one policy's groups. */
export const groupsKey = (groups: readonly Group[]): string | number =>
  groups.length === 1 ? groups[0]!.index : groups.map((group) => group.index).join();

export const ruleCount = (groups: readonly Group[]): number =>
  groups.reduce((sum, group) => sum + group.rules.length, 0);

export const secondsOf = (entry: Entry | undefined): number | undefined => entry?.delay && Number(entry.delay.value);
