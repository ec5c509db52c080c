// Block or allow paths for every crawler: in `*`, and in each named group that needs it.

import { findCrawler, spelling } from '../../crawlers/catalogue';
import type { Analysis, Meaning } from '../../engine/analysis';
import { Budget } from '../../engine/budgets';
import { losesNothing } from '../../engine/compare/difference';
import { lastLineOf, type Group } from '../../engine/groups';
import type { Interpretation } from '../../engine/interpretation';
import { compileRule, TOP_RANK, type Rule } from '../../engine/matching/rule';
import { RuleSet } from '../../engine/matching/ruleSet';
import { covers, witnessesOf } from '../../engine/matching/witness';
import { concerns, STANDARD, type Reading } from '../../engine/readings';
import type { Line } from '../../syntax/line';
import { namedToken, WILDCARD } from '../../syntax/tokens';
import { isInMarkedBlock } from '../text/comments';
import { LinePatch } from '../text/linePatch';
import { closePaths } from './closePaths';
import { GroupChanges } from './inGroups';
import { appendGroups, ruleLines } from './layout';
import { openPaths } from './openPaths';
import type { Promised } from './outcome';
import { disallowing } from './patterns';

/** Names that obey the same groups. */
interface Audience {
  readonly names: string[];
  readonly groups: readonly Group[];
  readonly rules: RuleSet;
}

/** The `MJ` that some parsers see in `MJ12bot` is no crawler, and needs no rule of its own. */
function audiencesOf(interpretation: Interpretation): Audience[] {
  const audiences = new Map<RuleSet, Audience>();
  for (const [name, entry] of interpretation.grouping.byName) {
    const isOwn = ({ value }: Line): boolean => namedToken(value).toLowerCase() === name;
    const line = entry.agents.find(isOwn);
    // Only some parsers give foo the group of foo2 as well, so foo must not depend on it.
    const groups =
      line && !entry.agents.every(isOwn) ? entry.groups.filter(({ agents }) => agents.some(isOwn)) : entry.groups;
    const token = line ? spelling(namedToken(line.value)) : findCrawler(name)?.token;
    if (!token || !interpretation.canName(token) || !concerns(interpretation.reading, token)) continue;
    const rules = interpretation.rulesOf(groups);
    if (!audiences.get(rules)?.names.push(token)) audiences.set(rules, { names: [token], groups, rules });
  }
  return [...audiences.values()];
}

const audiencesToEdit = ({ standard }: Analysis, wildcardOnly: boolean): Audience[] =>
  audiencesOf(standard).filter(({ names }) => !wildcardOnly || names.includes(WILDCARD));

const fetchesAny = (rules: RuleSet, closing: readonly Rule[], budget: Budget): boolean =>
  losesNothing(rules, RuleSet.union([rules, new RuleSet(closing)]), budget) !== 'proved';

export function blockForEveryone(analysis: Analysis, patterns: readonly string[], wildcardOnly: boolean): LinePatch {
  const budget = new Budget('comparison');
  const changes = new GroupChanges();
  const closing = patterns.map((pattern) => ({ ...disallowing(pattern), rank: TOP_RANK }));
  const { groups } = analysis.standard.grouping;
  const splitting = analysis.readings.filter(
    (reading) => analysis.under(reading).grouping.groups.length > groups.length,
  );
  const needsIt = (name: string, reading: Reading): boolean =>
    concerns(reading, name) &&
    analysis.under(reading).canName(name) &&
    fetchesAny(analysis.under(reading).rulesFor(name), closing, budget);
  const alike = analysis.readings.filter((reading) => !splitting.includes(reading));
  const apart: string[] = [];
  for (const audience of audiencesToEdit(analysis, wildcardOnly)) {
    const last =
      audience.groups.findLast(({ agents }) => !isInMarkedBlock(analysis.file, agents[0]!)) ?? audience.groups.at(-1)!;
    const isNeeded =
      fetchesAny(audience.rules, closing, budget) ||
      audience.names.some((name) => alike.some((reading) => needsIt(name, reading)));
    // Some parsers end a group at its Crawl-delay, so the names above that get the rule only from a further group.
    const missesIt = (name: string, reading: Reading): boolean =>
      needsIt(name, reading) &&
      !(
        isNeeded &&
        analysis
          .under(reading)
          .named(name)
          ?.groups.some((group) => lastLineOf(group) === lastLineOf(last))
      );
    apart.push(...audience.names.filter((name) => splitting.some((reading) => missesIt(name, reading))));
    if (!isNeeded) continue;
    const rules = audience.groups.flatMap(ruleLines);
    const { keptRules, newRules } = closePaths(rules, patterns);
    changes.keepOnly(rules, keptRules);
    changes.add(last, newRules);
  }
  const patch = changes.writeTo(new LinePatch(analysis.file), analysis);
  if (!analysis.standard.named(WILDCARD)) apart.push(WILDCARD);
  const rules = patterns.map((pattern) => `Disallow: ${pattern}`);
  appendGroups(analysis, patch, apart.length > 0 ? [[...apart.map((name) => `User-agent: ${name}`), ...rules]] : []);
  return patch;
}

export function allowForEveryone(analysis: Analysis, patterns: readonly string[], wildcardOnly: boolean): LinePatch {
  const general = analysis.standard.rulesFor(WILDCARD);
  const changes = new GroupChanges();
  const additions = audiencesToEdit(analysis, wildcardOnly).map((audience) => {
    const rules = audience.groups.flatMap(ruleLines);
    const { keptRules, newRules } = openPaths(rules, patterns, general, audience.names);
    changes.keepOnly(rules, keptRules);
    return { audience, newRules };
  });
  return withAdditions(analysis, changes, additions);
}

/** Gives a Disallow of `*`, with the exceptions that it has there, to each named group that lacks it. */
export function spreadRule(analysis: Analysis, line: Line): LinePatch {
  const budget = new Budget('comparison');
  const closing = compileRule(line, STANDARD);
  const exceptions = analysis.standard
    .rulesFor(WILDCARD)
    .ofKind(true)
    .filter((allow) => closing.some((rule) => allow.rank > rule.rank && covers(rule, allow)));
  const additions = audiencesOf(analysis.standard)
    .filter(
      ({ names, rules }) =>
        names.some((name) => !findCrawler(name)?.isPreference) && fetchesAny(rules, closing, budget),
    )
    .map((audience) => {
      const isHarmless = (allow: Rule): boolean =>
        witnessesOf(allow).every((each) => audience.rules.allows(each, budget));
      const lines = [line, ...exceptions.filter(isHarmless).map((allow) => allow.line)];
      // Only some crawlers read a misspelt name.
      return { audience, newRules: [...new Set(lines.map(({ directive, value }) => `${directive!.name}: ${value}`))] };
    });
  return withAdditions(analysis, new GroupChanges(), additions);
}

/** New rules go into a group all of whose crawlers need them, or else into a new one that merges with theirs. */
function withAdditions(
  analysis: Analysis,
  changes: GroupChanges,
  additions: readonly { audience: Audience; newRules: readonly string[] }[],
): LinePatch {
  const needs = new Map<Group, Set<string>>();
  const wanted = new Map(additions.map(({ audience, newRules }) => [audience.rules, newRules.join('\n')]));
  for (const { groups, rules } of audiencesOf(analysis.standard))
    for (const group of groups) needs.set(group, (needs.get(group) ?? new Set<string>()).add(wanted.get(rules) ?? ''));
  const newGroups: string[][] = [];
  for (const { audience, newRules } of additions.filter((each) => each.newRules.length > 0)) {
    const group = audience.groups.findLast((each) => needs.get(each)!.size === 1);
    if (group) changes.add(group, newRules);
    else newGroups.push([...audience.names.map((name) => `User-agent: ${name}`), ...newRules]);
  }
  const patch = changes.writeTo(new LinePatch(analysis.file), analysis);
  appendGroups(analysis, patch, newGroups);
  return patch;
}

/** The first name for which the promise cannot be proved, under some reading. */
export function findLetDown(before: Meaning, after: Meaning, promised: Promised): string | undefined {
  for (const reading of new Set([...before.readings, ...after.readings])) {
    const [was, is] = [before.under(reading), after.under(reading)];
    const budget = new Budget('everyone');
    const proved = new Set<string>();
    for (const token of [WILDCARD, ...audiencesOf(was).flatMap(({ names }) => names)]) {
      const key = `${was.rulesFor(token).id} ${is.rulesFor(token).id}`;
      const target = { token, newRules: [], keptRules: [], copiedFrom: undefined };
      if (!proved.has(key) && promised(is.rulesFor(token), was, target, budget) !== 'proved') return token;
      proved.add(key);
    }
  }
  return undefined;
}
