// The block, slow and unblock actions that a User-agent line offers. They need no finding.

import { crawlersOfOperator, findCrawler, reachesMainSearch, spelling, tokensOf } from '../../crawlers/catalogue';
import { whyNotSlowable } from '../../crawlers/delay';
import { TRAINING_TOKEN } from '../../crawlers/training';
import { planEdit, type CrawlerEdit } from '../../edits/crawlers/crawlerEdit';
import { holdingsOf } from '../../edits/crawlers/ownership';
import { accessOf, followersIn, proposedDelay } from '../../engine/access';
import type { Analysis } from '../../engine/analysis';
import { Budget } from '../../engine/budgets';
import { losesNothing } from '../../engine/compare/difference';
import { ruleCount } from '../../engine/interpretation';
import { followsOptOut, optOutFor, OVERRIDERS } from '../../engine/optOut';
import { capitalised, counted, listed } from '../../english';
import { provenFix } from '../../lint/commonFixes';
import { withConsequences, type OfferedFix } from '../../lint/consequence';
import type { Action } from '../../protocol';
import { rulesLostToBlock } from '../../reports/cautions';
import { candidatesFor, whyPointless, wouldSlowDown } from '../../reports/selection';
import { WILDCARD } from '../../syntax/tokens';
import { attempt, UserError } from '../../userError';

interface Wish extends CrawlerEdit {
  readonly action: Action | 'reset';
  readonly title: string;
  readonly siteTitle?: string;
}

export interface CrawlerActions {
  readonly fixes: readonly (OfferedFix & { readonly request: CrawlerEdit })[];
  /** Each distinct reason, with a title that says what it stops. */
  readonly refusals: readonly { readonly title: string; readonly reason: UserError }[];
}

const SAYS = { block: 'loss', slow: 'delay', unblock: 'gain', allow: 'gain', reset: undefined } as const;

export function crawlerActions(analysis: Analysis, typed: string): CrawlerActions {
  const token = spelling(typed);
  const fixes: CrawlerActions['fixes'][number][] = [];
  const refusals = new Map<unknown, { reason: UserError; actions: Action[]; who: string }>();
  for (const wish of wishesFor(analysis, token)) {
    const result = attempt(() => planEdit(analysis, wish));
    if (!(result instanceof UserError)) {
      fixes.push(
        ...withConsequences(
          analysis,
          provenFix(result, wish, wish.title, SAYS[wish.action]).map((fix) => ({ ...fix, siteTitle: wish.siteTitle })),
        ).map((fix) => ({ ...fix, request: wish })),
      );
      continue;
    }
    if (wish.action === 'reset') continue;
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
  const followers = tokensOf(followersIn(analysis, token)).sort(
    (a, b) => Number(reachesMainSearch(b)) - Number(reachesMainSearch(a)),
  );
  const along =
    followers.length > 1
      ? ` and ${followers.length} related crawlers`
      : followers.length > 0
        ? ` and ${followers[0]}`
        : '';
  const wish = (action: Wish['action'], isWanted: boolean, title: string, more = ''): Wish[] =>
    isWanted
      ? [
          {
            action,
            tokens: [token],
            title: title + along + more,
            siteTitle: `${capitalised(action)} the whole site for ${token}${along}${more}`,
          },
        ]
      : [];
  const lost = rulesLostToBlock(analysis, [token]);
  return [
    ...wish(
      'block',
      !whyPointless(analysis, 'block', token),
      `Block ${token}`,
      lost ? `, in place of its ${lost} rules` : '',
    ),
    ...wish(
      'slow',
      wouldSlowDown(analysis, token),
      `Slow ${token}`,
      ` (Crawl-delay: ${proposedDelay(analysis, token)})`,
    ),
    ...operatorWishes(analysis, token),
    ...wish('unblock', !whyPointless(analysis, 'unblock', token), `Unblock ${token}`),
    ...resetWishes(analysis, token),
    ...exemptionWishes(analysis, token),
  ];
}

/** For a crawler that its own rules keep out of something that `*` allows. */
function resetWishes(analysis: Analysis, token: string): Wish[] {
  const interpretation = analysis.readBy(token);
  const [own, general] = [interpretation.rulesFor(token), interpretation.rulesFor(WILDCARD)];
  const { groups } = holdingsOf(analysis, token);
  if (groups.length === 0 || own.closesSite || general.closesSite || findCrawler(token)?.ignoresWildcardGroup)
    return [];
  if (losesNothing(general, own, new Budget('offer')) === 'proved') return [];
  const title = `Remove the ${counted(ruleCount(groups), 'rule')} of ${token} and follow *`;
  return [{ action: 'reset', tokens: [token], title }];
}

function exemptionWishes(analysis: Analysis, token: string): Wish[] {
  const isShared = token === TRAINING_TOKEN.token;
  return OVERRIDERS.filter((each) =>
    isShared
      ? followsOptOut(analysis, each)
      : each === token && accessOf(analysis, each).rules.closesSite && optOutFor(analysis, each).blocks !== 'nothing',
  ).map((each) => ({
    action: 'unblock',
    tokens: [each],
    exempt: true,
    title: `Let ${each} use the site for AI training`,
  }));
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
