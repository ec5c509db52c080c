// What each action means for one crawler. Nothing here touches text.

import { findCrawler } from '../crawlers/catalogue';
import { whyNotSlowable } from '../crawlers/delay';
import { presentDelay, proposedDelay } from '../policy/access';
import type { Analysis } from '../policy/analysis';
import { Budget } from '../policy/budget';
import { differ, firstLoss } from '../policy/difference';
import type { Group } from '../policy/groups';
import { STANDARD } from '../policy/reading';
import { compileRule, mayOverlap } from '../policy/rule';
import { CRAWL_DELAY } from '../syntax/directives';
import { isRuleToAnyone, type Line } from '../syntax/line';
import { contentOf } from '../syntax/parse';
import { WILDCARD } from '../syntax/tokens';
import { closePaths } from './closePaths';
import { Refusal, type Goal } from './goal';
import { inheritedRules } from './inheritance';
import { ruleLines, scopedRecords } from './layout';
import { holdingsOf, isLineOf, isLineOfAny } from './ownership';
import { refusedByBoth } from './refusedByBoth';

const rulesIn = (groups: readonly Group[]): Line[] => groups.flatMap(ruleLines);

const recordsIn = ({ file }: Analysis, groups: readonly Group[]): Line[] =>
  groups
    .flatMap((group) => scopedRecords(file, group))
    .filter((line) => line.directive !== CRAWL_DELAY && !isRuleToAnyone(line));

const delayIn = (groups: readonly Group[], delay: Line | undefined): string | undefined =>
  delay && groups.some((group) => group.others.includes(delay)) ? delay.value : undefined;

function requireKnownRules({ file }: Analysis, token: string, source: string): void {
  if (file.controlLines.length === 0) return;
  throw new Refusal(
    `${token} needs a copy of the ${source} rules, and template expressions help to write those. Write its group by hand.`,
  );
}

/** One group of its own, with everything that it obeys now. */
export function unchanged(analysis: Analysis, token: string): Goal {
  const standing = analysis.standard.standing(token);
  const isOwn = standing.via === 'own';
  if (!isOwn) requireKnownRules(analysis, token, standing.name || WILDCARD);
  // Groups that reach it through someone else's line stay, and go on applying.
  const groups = isOwn ? holdingsOf(analysis, token).groups : standing.groups;
  const records = recordsIn(analysis, groups);
  return {
    token,
    keptRules: rulesIn(groups),
    newRules: [],
    keptRecords: isOwn ? records : records.filter((line) => line.directive?.status === 'extension'),
    delay: isOwn || findCrawler(token)?.crawlDelay !== 'no' ? delayIn(groups, standing.delay) : undefined,
    copiedFrom: isOwn ? undefined : standing.name,
  };
}

/** As `unchanged`, but a crawler whose group has no rule gets those that it had before that group was written. */
export function completed(analysis: Analysis, token: string): Goal {
  const goal = unchanged(analysis, token);
  const entry = analysis.standard.entry(token);
  if (!entry || entry.groups.some((group) => ruleLines(group).length > 0)) return goal;
  requireKnownRules(analysis, token, WILDCARD);
  const inherited = inheritedRules(
    analysis,
    entry.agents.filter((line) => isLineOf(line, token)),
  );
  const sharesWildcard = entry.groups.some((group) => analysis.standard.entry(WILDCARD)?.groups.includes(group));
  return inherited && !sharesWildcard ? { ...goal, keptRules: inherited.rules, copiedFrom: inherited.source } : goal;
}

/** Its own settings, without any rule. */
function withoutRules(analysis: Analysis, token: string, groups: readonly Group[]): Goal {
  const delay = delayIn(groups, analysis.standard.entry(token)?.delay);
  return { token, keptRules: [], newRules: [], keptRecords: recordsIn(analysis, groups), delay, copiedFrom: undefined };
}

/** `together` holds all the tokens of this edit. */
export function blocked(analysis: Analysis, token: string, together: readonly string[]): Goal {
  const { groups, home } = holdingsOf(analysis, token);
  // The settings of a group that stays behind are of no use to a blocked crawler; those of one that goes are kept.
  const goal = withoutRules(
    analysis,
    token,
    groups.filter((group) => group.agents.every((line) => isLineOfAny(line, together))),
  );
  const closed =
    home !== undefined &&
    analysis.readings.every((reading) => analysis.under(reading).rulesFor(token).refusal === 'everything');
  if (closed && groups.length === 1) return { ...goal, keptRules: ruleLines(home) };
  // An expression stays where it is, and a Disallow can do no harm there.
  const keptRules = rulesIn(home ? [home] : []).filter(
    (line) => line.role === 'disallow' && (line.templated || line.value === '/'),
  );
  return { ...goal, keptRules, newRules: keptRules.some((line) => line.value === '/') ? [] : ['Disallow: /'] };
}

export function blockedFrom(analysis: Analysis, token: string, paths: readonly string[]): Goal {
  const goal = unchanged(analysis, token);
  return { ...goal, ...closePaths(goal.keptRules, paths) };
}

/** Adds the rules and delay of `model`, without opening anything that is closed now. */
export function matching(analysis: Analysis, token: string, model: string): Goal {
  const [own, other] = [unchanged(analysis, token), unchanged(analysis, model)];
  const present = new Set(own.keptRules.map((line) => contentOf(analysis.file, line)));
  const closed = analysis.standard.rulesFor(token).rules.filter((rule) => !rule.allow);
  const reopens = (line: Line): boolean =>
    compileRule(line, STANDARD).some(
      (allow) => allow.allow && closed.some((rule) => rule.rank < allow.rank && mayOverlap(rule, allow)),
    );
  const rules = other.keptRules
    .filter((line) => line.value !== '' && !reopens(line))
    .map((line) => contentOf(analysis.file, line));
  const delay = Number(other.delay ?? 0) > Number(own.delay ?? 0) ? other.delay : own.delay;
  return { ...own, delay, newRules: [...new Set(rules)].filter((rule) => !present.has(rule)) };
}

/** No goal where the crawler is already as slow as we would suggest. */
export function slowed(analysis: Analysis, token: string, delay: number | undefined): Goal | undefined {
  const reason = whyNotSlowable(token);
  if (reason) throw new Refusal(`${reason}, so a delay would not slow it. Block it, or limit it on the server.`);
  const proposed = proposedDelay(analysis, token);
  if (delay === undefined && !analysis.standard.entry(token) && presentDelay(analysis, token) >= proposed)
    return undefined;
  return { ...completed(analysis, token), delay: String(delay ?? proposed) };
}

/** `together` holds all the tokens of this edit, since one may be another's fallback. */
export function unblocked(analysis: Analysis, token: string, together: readonly string[]): Goal | undefined {
  requireKnownRules(analysis, token, WILDCARD);
  const policy = analysis.readBy(token);
  const [own, general] = [policy.rulesFor(token), policy.rulesFor(WILDCARD)];
  if (own.closesSite && general.closesSite) return givenRulesOf(analysis, token, [], together);
  const budget = new Budget(1_000_000);
  const gains = firstLoss(general, own, budget) !== undefined;
  const hasMore = firstLoss(own, general, budget) !== undefined;
  if (!gains && !budget.exhausted) return undefined;
  if (!hasMore) return givenRulesOf(analysis, token, analysis.standard.standing(WILDCARD).groups, together);
  const goal = unchanged(analysis, token);
  // The rules are partly its own, so a note that they are copies would be false.
  return { ...goal, ...refusedByBoth(own, general), copiedFrom: undefined };
}

/** The crawler gets the rules of `source`: by having no group where that is enough, else as copies. */
function givenRulesOf(
  analysis: Analysis,
  token: string,
  source: readonly Group[],
  together: readonly string[],
): Goal | undefined {
  const policy = analysis.standard;
  const keptRules = rulesIn(source);
  const { groups } = holdingsOf(analysis, token);
  const goal = {
    ...withoutRules(analysis, token, groups),
    keptRules,
    copiedFrom: keptRules.some((line) => line.value !== '') ? WILDCARD : undefined,
  };

  const otherwise = policy.standingWithoutOwnGroup(token);
  const isFallbackFreedToo = otherwise.via === 'fallback' && together.includes(otherwise.name);
  if (isFallbackFreedToo && !policy.entry(token)) return undefined;
  const readsThemAnyway = !differ(policy.rulesOf(otherwise.groups), policy.rulesOf(source), new Budget(1_000_000));
  const fallbackGetsThem =
    isFallbackFreedToo && policy.rulesOf(otherwise.groups).refusal === 'everything' && source.length > 0;
  const hasSettings = goal.delay !== undefined || goal.keptRecords.length > 0;
  const reachedByOthers = policy.entry(token)?.agents.some((line) => !isLineOfAny(line, together));
  const needsGroup = policy.rulesFor(WILDCARD).closesSite || hasSettings || reachedByOthers;
  return { ...goal, ungrouped: (readsThemAnyway || fallbackGetsThem) && !needsGroup };
}
