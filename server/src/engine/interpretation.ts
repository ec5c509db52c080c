import { fallbacksOf, findCrawler } from '../crawlers/catalogue';
import type { Line } from '../syntax/line';
import { cutToken, WILDCARD } from '../syntax/tokens';
import type { Budget } from './budgets';
import type { NamedGroups, Group, Grouping } from './groups';
import type { Reading } from './readings';
import { compileRule, isReadAsStandard, type Rule } from './matching/rule';
import { RuleSet } from './matching/ruleSet';
import { subjectOf } from './matching/url';

/** The groups that a crawler obeys, and why. */
export interface ChosenGroups extends NamedGroups {
  readonly via: 'own' | 'fallback' | 'wildcard' | 'none';
  /** The name that heads those groups. */
  readonly name: string;
}

export interface Verdict {
  readonly allowed: boolean;
  readonly rule: Rule | undefined;
}

const NO_GROUPS: ChosenGroups = { via: 'none', name: '', agents: [], groups: [], delay: undefined };

const chosen = ({ agents, groups, delay }: NamedGroups, via: ChosenGroups['via'], name: string): ChosenGroups => ({
  via,
  name,
  agents,
  groups,
  delay,
});

/** What a file means under one reading. Rules are compiled and indexed only when asked about. */
export class Interpretation {
  private readonly ruleSets: (RuleSet | undefined)[];
  private readonly alike: (boolean | undefined)[];
  private unions: Map<string | readonly Group[], RuleSet> | undefined;
  private readonly twins = new Map<Group, Group | undefined>();
  private byFirstRule: Map<Line | undefined, Group> | undefined;

  constructor(
    readonly grouping: Grouping,
    readonly reading: Reading,
    /** The standard interpretation, whose rule sets this one shares where it would build the same. */
    private readonly standard?: Interpretation,
  ) {
    this.ruleSets = grouping.groups.map(() => undefined);
    this.alike = grouping.groups.map(() => undefined);
  }

  named(token: string): NamedGroups | undefined {
    return this.canName(token) ? this.grouping.byName.get(token.toLowerCase()) : undefined;
  }

  /** A parser that cuts tokens can never match a name with a digit or a space. */
  canName(token: string): boolean {
    return this.reading.tokens !== 'cut' || cutToken(token) === token;
  }

  groupsFor(token: string): ChosenGroups {
    const own = token === WILDCARD ? undefined : this.named(token);
    return own ? chosen(own, 'own', token) : this.groupsWithoutOwn(token);
  }

  groupsWithoutOwn(token: string): ChosenGroups {
    const crawler = findCrawler(token);
    for (const name of fallbacksOf(token)) {
      const fallback = this.named(name);
      if (fallback) return chosen(fallback, 'fallback', name);
    }
    const wildcard = crawler?.ignoresWildcardGroup ? undefined : this.named(WILDCARD);
    return wildcard ? chosen(wildcard, 'wildcard', WILDCARD) : NO_GROUPS;
  }

  /** The same groups always give the same object. */
  rulesOf(groups: readonly Group[]): RuleSet {
    if (groups.length === 1) return this.rulesOfGroup(groups[0]!);
    this.unions ??= new Map();
    let union = this.unions.get(groups);
    if (!union) {
      const key = groups.map((group) => group.index).join();
      union = this.unions.get(key) ?? RuleSet.union(groups.map((group) => this.rulesOfGroup(group)));
      this.unions.set(key, union).set(groups, union);
    }
    return union;
  }

  rulesOfGroup(group: Group): RuleSet {
    return (this.ruleSets[group.index] ??= this.compile(group));
  }

  /** At least a group's Allow or Disallow rules. It may have thousands of the other kind, which are not compiled for this. */
  rulesWithKind(group: Group, allow: boolean): readonly Rule[] {
    const compiled = this.ruleSets[group.index];
    if (compiled) return compiled.rules;
    const rules: Rule[] = [];
    for (const line of group.rules)
      if ((line.prefixRole === 'allow') === allow || line.value === '') compileRule(line, this.reading, rules);
    return rules;
  }

  /** Whether the standard reading has this group too, with just the same rules. */
  readsAsStandard(group: Group): boolean {
    return (this.alike[group.index] ??=
      this.standard?.twinOf(group) !== undefined && group.rules.every((line) => isReadAsStandard(line, this.reading)));
  }

  private compile(group: Group): RuleSet {
    const { standard, reading } = this;
    const twin = standard?.twinOf(group);
    const theirs = twin && standard!.rulesOfGroup(twin);
    if (theirs && this.readsAsStandard(group)) return theirs;
    // Even so, most lines read alike, and share their rules.
    const shared = theirs?.rules ?? [];
    const rules: Rule[] = [];
    let next = 0;
    for (const line of group.rules) {
      const isAlike = theirs !== undefined && isReadAsStandard(line, reading);
      for (; next < shared.length && shared[next]!.line === line; next++) if (isAlike) rules.push(shared[next]!);
      if (!isAlike) compileRule(line, reading, rules);
    }
    return new RuleSet(rules);
  }

  /** The group with the same rule lines as this one of another interpretation. */
  twinOf(other: Group): Group | undefined {
    const { groups } = this.grouping;
    if (groups[other.index] === other) return other;
    if (!this.twins.has(other)) {
      this.byFirstRule ??= new Map(groups.map((group) => [group.rules[0], group]));
      const group = this.byFirstRule.get(other.rules[0]);
      const isSame =
        group?.rules.length === other.rules.length && group.rules.every((line, at) => line === other.rules[at]);
      this.twins.set(other, isSame ? group : undefined);
    }
    return this.twins.get(other);
  }

  rulesFor(token: string): RuleSet {
    return this.rulesOf(this.groupsFor(token).groups);
  }

  /** A quick test that compiles no rule, and is never wrongly false. */
  mayCloseSite(token: string): boolean {
    const isForAll = ({ value, prefixRole }: Line): boolean =>
      prefixRole === 'disallow' &&
      (value.length === 1 || value[1] === '*' || value[1] === '/' || value[1] === '$') &&
      /^[/*]+\$?$/.test(value);
    return this.groupsFor(token).groups.some((group) => group.rules.some(isForAll));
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

export const secondsOf = (entry: NamedGroups | undefined): number | undefined =>
  entry?.delay && Number(entry.delay.value);
