import { findCrawler, followersOf } from '../crawlers/catalogue';
import type { Crawler } from '../crawlers/crawler';
import { longestDelay, suggestedDelay } from '../crawlers/delay';
import type { Status } from '../protocol';
import { WILDCARD } from '../syntax/tokens';
import { parseDelay } from '../syntax/values';
import type { Policies } from './analysis';
import { delayLines, splitterOf } from './groups';
import { secondsOf, type Standing } from './policy';
import type { RuleSet } from './ruleSet';

/** What a file does to one crawler. */
export interface Access {
  readonly status: Status;
  readonly standing: Standing;
  readonly rules: RuleSet;
  /** Absent where the crawler is blocked, or documented to ignore Crawl-delay. */
  readonly delay: number | undefined;
}

export function accessOf(policies: Policies, token: string): Access {
  const policy = policies.readBy(token);
  const standing = policy.standing(token);
  const rules = policy.rulesOf(standing.groups);
  if (rules.refusal === 'everything') return { status: 'blocked', standing, rules, delay: undefined };
  const delay = (findCrawler(token)?.crawlDelay !== 'no' && secondsOf(standing)) || undefined;
  const status = rules.refusal === 'some' ? 'limited' : delay ? 'slowed' : 'free';
  return { status, standing, rules, delay };
}

/** The longest delay that the crawler may be keeping now, since parsers differ on repeats. */
export function presentDelay(policies: Policies, token: string): number {
  const standing = policies.standard.standing(token);
  if (!standing.delay) return 0;
  // In a split run, the delays below later User-agent lines are theirs.
  const lines = standing.groups.filter((group) => !splitterOf(group)).flatMap(delayLines);
  return lines.reduce((longest, line) => Math.max(longest, parseDelay(line.value) ?? 0), secondsOf(standing)!);
}

/** The delay to write where none is given. Some crawlers keep that of `*` beside their own group, so it is no shorter. */
export function proposedDelay(policies: Policies, token: string): number {
  const present = presentDelay(policies, token);
  const inherited = Math.min(presentDelay(policies, WILDCARD), longestDelay(token));
  return Math.max(suggestedDelay(token), present || inherited);
}

/** The crawlers that have no group in this file and so read the one that names `token`. */
export function followersIn(policies: Policies, token: string): Crawler[] {
  return followersOf(token).filter((follower) => !follower.retired && !policies.standard.entry(follower.token));
}
