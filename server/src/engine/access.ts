import { findCrawler, followersOf } from '../crawlers/catalogue';
import type { Crawler } from '../crawlers/crawler';
import { longestDelay, suggestedDelay } from '../crawlers/delay';
import type { Status } from '../protocol';
import { WILDCARD } from '../syntax/tokens';
import { parseDelay } from '../syntax/values';
import type { Meaning } from './analysis';
import { delayLines, splitterOf } from './groups';
import { secondsOf, type ChosenGroups } from './interpretation';
import type { RuleSet } from './matching/ruleSet';
import type { Line } from '../syntax/line';

/** What a file does to one crawler. */
export interface Access {
  readonly status: Status;
  /** It is limited, but `Disallow: /` decides for all except a few paths. */
  readonly mostlyClosed: boolean;
  readonly chosen: ChosenGroups;
  readonly rules: RuleSet;
  /** Absent where the crawler is blocked, or documented to ignore Crawl-delay. */
  readonly delay: number | undefined;
  /** Set where the status is unknown because this line is. */
  readonly doubt?: Line;
}

export function accessOf(meaning: Meaning, token: string): Access {
  const interpretation = meaning.readBy(token);
  const chosen = interpretation.groupsFor(token);
  const rules = interpretation.rulesOf(chosen.groups);
  const doubt = meaning.doubtAbout(token);
  if (doubt) return { status: 'unknown', mostlyClosed: false, chosen, rules, delay: undefined, doubt };
  if (rules.blocks === 'everything') return { status: 'blocked', mostlyClosed: false, chosen, rules, delay: undefined };
  const delay = (findCrawler(token)?.crawlDelay !== 'no' && secondsOf(chosen)) || undefined;
  const open = delay ? 'slowed' : 'free';
  const status = ({ nothing: open, some: 'limited', unknown: 'unknown' } as const)[rules.blocks];
  return { status, mostlyClosed: status === 'limited' && rules.closesSite, chosen, rules, delay };
}

/** The longest delay that the crawler may be keeping now, since parsers differ on repeats. */
export function presentDelay(meaning: Meaning, token: string): number {
  const chosen = meaning.standard.groupsFor(token);
  if (!chosen.delay) return 0;
  // In a split run, the delays below later User-agent lines are theirs.
  const lines = chosen.groups.filter((group) => !splitterOf(group)).flatMap(delayLines);
  return lines.reduce((longest, line) => Math.max(longest, parseDelay(line.value) ?? 0), secondsOf(chosen)!);
}

/** The delay to write where none is given. Some crawlers keep that of `*` beside their own group, so it is no shorter. */
export function proposedDelay(meaning: Meaning, token: string): number {
  const present = presentDelay(meaning, token);
  const inherited = Math.min(presentDelay(meaning, WILDCARD), longestDelay(token));
  return Math.max(suggestedDelay(token), present || inherited);
}

/** The crawlers that have no group in this file and so read the one that names `token`. */
export function followersIn(meaning: Meaning, token: string): Crawler[] {
  return followersOf(token).filter((follower) => !follower.retired && !meaning.standard.named(follower.token));
}
