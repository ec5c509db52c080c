import { findCrawler, followersOf } from '../crawlers/catalogue';
import type { Crawler } from '../crawlers/crawler';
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

/** The longest delay that the crawler may be keeping now: parsers differ on repeats, and some still read that of `*`. */
export function presentDelay(policies: Policies, token: string): number {
  const policy = policies.standard;
  const standing = policy.standing(token);
  const entry = standing.delay ? standing : policy.entry(WILDCARD);
  if (!entry?.delay) return 0;
  // In a split run, the delays below later User-agent lines are theirs.
  const lines = entry.groups.filter((group) => !splitterOf(group)).flatMap(delayLines);
  return lines.reduce((longest, line) => Math.max(longest, parseDelay(line.value) ?? 0), secondsOf(entry)!);
}

/** The crawlers that have no group in this file and so read the one that names `token`. */
export function followersIn(policies: Policies, token: string): Crawler[] {
  return followersOf(token).filter((follower) => !follower.retired && !policies.standard.entry(follower.token));
}
