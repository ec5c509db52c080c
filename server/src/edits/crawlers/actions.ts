// What each action means for one crawler. Nothing here touches text.

import { findCrawler } from '../../crawlers/catalogue';
import { whyNotSlowable } from '../../crawlers/delay';
import { presentDelay, proposedDelay } from '../../engine/access';
import type { Analysis } from '../../engine/analysis';
import { Budget } from '../../engine/budgets';
import { sameVerdicts } from '../../engine/compare/difference';
import type { Group } from '../../engine/groups';
import { scopedRecords } from '../../engine/groups';
import { compileRule, mayOverlap } from '../../engine/matching/rule';
import { STANDARD } from '../../engine/readings';
import { CRAWL_DELAY } from '../../syntax/directives';
import { isRuleToAnyone, type Line } from '../../syntax/line';
import { contentOf } from '../../syntax/parse';
import { WILDCARD } from '../../syntax/tokens';
import { UserError } from '../../userError';
import { closePaths } from './closePaths';
import type { GroupPlan } from './groupPlan';
import { inheritedRules } from './inheritance';
import { ruleLines } from './layout';
import { isLifted, liftBlock, sidesOf, withoutSiteBlock } from './liftBlock';
import { openPaths, setOf } from './openPaths';
import { holdingsOf, isLineOf, isLineOfAny } from './ownership';

const rulesIn = (groups: readonly Group[]): Line[] => groups.flatMap(ruleLines);

const recordsIn = ({ file }: Analysis, groups: readonly Group[]): Line[] =>
  groups
    .flatMap((group) => scopedRecords(file, group))
    .filter((line) => line.directive !== CRAWL_DELAY && !isRuleToAnyone(line));

const delayIn = (groups: readonly Group[], delay: Line | undefined): string | undefined =>
  delay && groups.some((group) => group.others.includes(delay)) ? delay.value : undefined;

function requireKnownRules({ file }: Analysis, token: string, source: string): void {
  if (file.controlLines.length === 0) return;
  throw new UserError(
    `${token} needs a copy of the ${source} rules, and template expressions help to write those. Write its group by hand.`,
  );
}

/** One group of its own, with everything that it obeys now. */
export function unchanged(analysis: Analysis, token: string): GroupPlan {
  const chosen = analysis.standard.groupsFor(token);
  const isOwn = chosen.via === 'own';
  if (!isOwn) requireKnownRules(analysis, token, chosen.name || WILDCARD);
  // `User-agent: foo, bar` reaches foo too. That group stays and goes on applying, so it needs no copy.
  const groups = isOwn ? holdingsOf(analysis, token).groups : chosen.groups;
  const records = recordsIn(analysis, groups);
  return {
    token,
    keptRules: rulesIn(groups),
    newRules: [],
    keptRecords: isOwn ? records : records.filter((line) => line.directive?.status === 'extension'),
    delay: isOwn || findCrawler(token)?.crawlDelay !== 'no' ? delayIn(groups, chosen.delay) : undefined,
    copiedFrom: isOwn ? undefined : chosen.name,
  };
}

/**
 * As `unchanged`, but a group without rules gets those that its crawler had before it was written.
 *
 *     User-agent: *
 *     Disallow: /admin/
 *
 *     User-agent: dotbot     gets Disallow: /admin/
 */
export function completed(analysis: Analysis, token: string): GroupPlan {
  const plan = unchanged(analysis, token);
  const entry = analysis.standard.named(token);
  if (!entry || entry.groups.some((group) => ruleLines(group).length > 0)) return plan;
  requireKnownRules(analysis, token, WILDCARD);
  const inherited = inheritedRules(
    analysis,
    entry.agents.filter((line) => isLineOf(line, token)),
  );
  const sharesWildcard = entry.groups.some((group) => analysis.standard.named(WILDCARD)?.groups.includes(group));
  return inherited && !sharesWildcard ? { ...plan, keptRules: inherited.rules, copiedFrom: inherited.source } : plan;
}

/** Its own settings, without any rule. */
function withoutRules(analysis: Analysis, token: string, groups: readonly Group[]): GroupPlan {
  const delay = delayIn(groups, analysis.standard.named(token)?.delay);
  return { token, keptRules: [], newRules: [], keptRecords: recordsIn(analysis, groups), delay, copiedFrom: undefined };
}

/** `together` holds all the crawlers that this edit blocks. */
export function blocked(analysis: Analysis, token: string, together: readonly string[]): GroupPlan {
  const { groups, home } = holdingsOf(analysis, token);
  // It keeps the Crawl-delay of `User-agent: dotbot` alone, but takes no copy of one that it shares with CCBot.
  const plan = withoutRules(
    analysis,
    token,
    groups.filter((group) => group.agents.every((line) => isLineOfAny(line, together))),
  );
  const closed =
    home !== undefined &&
    analysis.readings.every((reading) => analysis.under(reading).rulesFor(token).blocks === 'everything');
  if (closed && groups.length === 1) return { ...plan, keptRules: ruleLines(home) };
  // `Disallow: {{ path }}` is not ours to remove, and beside `Disallow: /` it does no harm.
  const keptRules = rulesIn(home ? [home] : []).filter(
    (line) => line.role === 'disallow' && (line.templated || line.value === '/'),
  );
  return { ...plan, keptRules, newRules: keptRules.some((line) => line.value === '/') ? [] : ['Disallow: /'] };
}

export function blockedFrom(analysis: Analysis, token: string, paths: readonly string[]): GroupPlan {
  const plan = unchanged(analysis, token);
  return { ...plan, ...closePaths(plan.keptRules, paths) };
}

/** No plan where the crawler can crawl those paths already. */
export function allowedOn(analysis: Analysis, token: string, paths: readonly string[]): GroupPlan | undefined {
  requireKnownRules(analysis, token, WILDCARD);
  const plan = unchanged(analysis, token);
  const change = openPaths(plan.keptRules, paths, analysis.standard.rulesFor(WILDCARD), [token]);
  return change.keptRules === plan.keptRules ? undefined : { ...plan, ...change };
}

/** Adds the rules and delay of `model`, without opening anything that is closed now. */
export function matching(analysis: Analysis, token: string, model: string): GroupPlan {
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

/** No plan where the crawler is already as slow as we would suggest. */
export function slowed(analysis: Analysis, token: string, delay: number | undefined): GroupPlan | undefined {
  const reason = whyNotSlowable(token);
  if (reason) throw new UserError(`${reason}, so a delay would not slow it. Block it, or limit it on the server.`);
  const proposed = proposedDelay(analysis, token);
  if (delay === undefined && !analysis.standard.named(token) && presentDelay(analysis, token) >= proposed)
    return undefined;
  return { ...completed(analysis, token), delay: String(delay ?? proposed) };
}

/** `together` holds all the crawlers that this edit unblocks: bingbot needs no group if msnbot is among them. */
export function unblocked(analysis: Analysis, token: string, together: readonly string[]): GroupPlan | undefined {
  requireKnownRules(analysis, token, WILDCARD);
  const interpretation = analysis.readBy(token);
  const sides = sidesOf(interpretation, token);
  if (!sides.closed.closesSite) return undefined;
  const hasOwnRules = interpretation.groupsFor(token).via === 'own' && sides.own.disallowCount > 0;
  if (findCrawler(token)?.isPreference && !hasOwnRules)
    return { ...withoutRules(analysis, token, []), ungrouped: true };
  if (!hasOwnRules && isLifted(sides.general, sides, new Budget('proof')) === 'proved')
    return givenGeneralRules(analysis, token, together);
  const plan = unchanged(analysis, token);
  return { ...plan, ...liftBlock(interpretation, token) };
}

/** It follows `*` again, and so loses its own rules. */
export function reset(analysis: Analysis, token: string): GroupPlan | undefined {
  requireKnownRules(analysis, token, WILDCARD);
  return givenGeneralRules(analysis, token, [token]);
}

/** ClaudeBot and Google-Extended leave the opt-out from AI training by having a group. `plan` is what else happens. */
export function exempted(analysis: Analysis, token: string, plan: GroupPlan | undefined): GroupPlan | undefined {
  if (!plan && analysis.standard.named(token)) return undefined;
  return { ...(plan ?? unchanged(analysis, token)), ungrouped: false, isExempt: true };
}

/**
 * The crawler gets the rules of `*`, less any block on the whole site. Its group is removed if it would then read those anyway. It stays, with
 * copies, if it holds a Crawl-delay, or if the crawler would fall back to other rules, as Applebot does to Googlebot's.
 */
function givenGeneralRules(analysis: Analysis, token: string, together: readonly string[]): GroupPlan | undefined {
  const interpretation = analysis.standard;
  const general = withoutSiteBlock(interpretation.rulesFor(WILDCARD));
  const isOpen = general.disallowCount === 0 && interpretation.rulesFor(WILDCARD).closesSite;
  const keptRules = isOpen
    ? []
    : rulesIn(interpretation.groupsFor(WILDCARD).groups).filter((line) => !setOf([line]).closesSite);
  const { groups } = holdingsOf(analysis, token);
  const plan = {
    ...withoutRules(analysis, token, groups),
    keptRules,
    copiedFrom: keptRules.some((line) => line.value !== '') ? WILDCARD : undefined,
  };

  const otherwise = interpretation.groupsWithoutOwn(token);
  const isFallbackFreedToo = otherwise.via === 'fallback' && together.includes(otherwise.name);
  if (isFallbackFreedToo && !interpretation.named(token)) return undefined;
  const readsThemAnyway =
    sameVerdicts(interpretation.rulesOf(otherwise.groups), general, new Budget('plan')) === 'proved';
  const fallbackGetsThem =
    isFallbackFreedToo &&
    interpretation.rulesOf(otherwise.groups).blocks === 'everything' &&
    interpretation.named(WILDCARD) !== undefined;
  const hasSettings = plan.delay !== undefined || plan.keptRecords.length > 0;
  const reachedByOthers = interpretation.named(token)?.agents.some((line) => !isLineOfAny(line, together));
  const needsGroup = interpretation.rulesFor(WILDCARD).closesSite || hasSettings || reachedByOthers;
  return { ...plan, ungrouped: (readsThemAnyway || fallbackGetsThem) && !needsGroup };
}
