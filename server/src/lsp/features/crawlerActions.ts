// The block, slow and unblock actions that a User-agent line offers. They need no finding.

import { candidatesFor, whyPointless, wouldSlowDown } from '../../reports/selection';
import { crawlersOfOperator, findCrawler, reachesMainSearch, spelling, tokensOf } from '../../crawlers/catalogue';
import { whyNotSlowable } from '../../crawlers/delay';
import { planEdit } from '../../edits/crawlers/crawlerEdit';
import { followersIn, proposedDelay } from '../../engine/access';
import type { Analysis } from '../../engine/analysis';
import type { Action } from '../../protocol';
import { withConsequences, type OfferedFix } from '../../lint/consequence';
import { provenFix } from '../../lint/commonFixes';
import { attempt, UserError } from '../../userError';
import { listed } from '../../english';

interface Wish {
  readonly action: Action;
  readonly tokens: readonly string[];
  readonly title: string;
}

export interface CrawlerActions {
  readonly fixes: readonly OfferedFix[];
  /** Each distinct reason, with a title that says what it stops. */
  readonly refusals: readonly { readonly title: string; readonly reason: UserError }[];
}

const SAYS = { block: 'loss', slow: 'delay', unblock: 'gain', allow: 'gain' } as const;

export function crawlerActions(analysis: Analysis, typed: string): CrawlerActions {
  const token = spelling(typed);
  const fixes: OfferedFix[] = [];
  const refusals = new Map<unknown, { reason: UserError; actions: Action[]; who: string }>();
  for (const wish of wishesFor(analysis, token)) {
    const result = attempt(() => planEdit(analysis, wish));
    if (!(result instanceof UserError)) {
      fixes.push(...withConsequences(analysis, provenFix(result, wish, wish.title, SAYS[wish.action])));
      continue;
    }
    const who = listed(wish.tokens);
    const same = refusals.get(result.obstacle?.line ?? result.message);
    if (!same) refusals.set(result.obstacle?.line ?? result.message, { reason: result, actions: [wish.action], who });
    else if (same.who === who) same.actions.push(wish.action);
  }
  return {
    fixes,
    refusals: [...refusals.values()].map(({ actions, who, reason }) => ({
      reason,
      title: `Cannot ${actions.join(' or ')} ${who}`,
    })),
  };
}

function wishesFor(analysis: Analysis, token: string): Wish[] {
  const followers = tokensOf(followersIn(analysis, token));
  const along = followers.length > 0 ? ` (and with it ${listed(followers, Infinity)})` : '';
  const wish = (action: Action, isWanted: boolean, title: string): Wish[] =>
    isWanted ? [{ action, tokens: [token], title: title + along }] : [];
  return [
    ...wish('block', !whyPointless(analysis, 'block', token), `Block ${token}`),
    ...wish('slow', wouldSlowDown(analysis, token), `Slow ${token} (Crawl-delay: ${proposedDelay(analysis, token)})`),
    ...operatorWishes(analysis, token),
    ...wish('unblock', !whyPointless(analysis, 'unblock', token), `Unblock ${token}`),
  ];
}

function operatorWishes(analysis: Analysis, token: string): Wish[] {
  const operator = findCrawler(token)?.operator ?? '';
  const crawlers = crawlersOfOperator(operator);
  const all = tokensOf(crawlers);
  if (all.length < 2 || all.some(reachesMainSearch)) return [];
  const wishes: Wish[] = [];

  if (all.some((each) => !whyPointless(analysis, 'block', each))) {
    // Companions end up with one group each, even where one of them is blocked already.
    const unblocked = candidatesFor(analysis, { action: 'block', operator }).candidates.map(
      (candidate) => candidate.token,
    );
    const tokens = crawlers.some((crawler) => crawler.companion) ? all : unblocked;
    wishes.push({ action: 'block', tokens, title: `Block all ${operator} agents` });
  }
  const faster = all.filter((each) => wouldSlowDown(analysis, each));
  if (faster.length > 0 && !all.some(whyNotSlowable))
    wishes.push({ action: 'slow', tokens: faster, title: `Slow all ${operator} agents` });
  return wishes;
}
