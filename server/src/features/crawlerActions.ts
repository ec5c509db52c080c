// The block, slow and unblock actions that a User-agent line offers. They need no finding.

import { candidatesFor, whyPointless, wouldSlowDown } from '../answers/selection';
import { crawlersOfOperator, findCrawler, reachesMainSearch, spelling, tokensOf } from '../crawlers/catalogue';
import { suggestedDelay, whyNotSlowable } from '../crawlers/delay';
import { followersIn } from '../policy/access';
import type { Analysis } from '../policy/analysis';
import type { Fix } from '../rules/check';
import { crawlerFix } from '../rules/fixes';
import { listed } from '../words';

export function crawlerActions(analysis: Analysis, typed: string): Fix[] {
  const token = spelling(typed);
  const tokens = [token];
  const followers = tokensOf(followersIn(analysis, token));
  const along = followers.length > 0 ? ` (and with it ${listed(followers, Infinity)})` : '';
  const fixes: Fix[][] = [];
  if (!whyPointless(analysis, 'block', token))
    fixes.push(crawlerFix(analysis, { action: 'block', tokens }, `Block ${token}${along}`));
  if (wouldSlowDown(analysis, token)) {
    fixes.push(
      crawlerFix(analysis, { action: 'slow', tokens }, `Slow ${token} (Crawl-delay: ${suggestedDelay(token)})${along}`),
    );
  }
  fixes.push(operatorActions(analysis, token));
  if (!whyPointless(analysis, 'unblock', token))
    fixes.push(crawlerFix(analysis, { action: 'unblock', tokens }, `Unblock ${token}${along}`));
  return fixes.flat();
}

function operatorActions(analysis: Analysis, token: string): Fix[] {
  const operator = findCrawler(token)?.operator ?? '';
  const crawlers = crawlersOfOperator(operator);
  const all = tokensOf(crawlers);
  if (all.length < 2 || all.some(reachesMainSearch)) return [];
  const fixes: Fix[][] = [];

  if (all.some((each) => !whyPointless(analysis, 'block', each))) {
    // Companions end up with one group each, even where one of them is blocked already.
    const unblocked = candidatesFor(analysis, { action: 'block', operator }).candidates.map(
      (candidate) => candidate.token,
    );
    const tokens = crawlers.some((crawler) => crawler.companion) ? all : unblocked;
    fixes.push(crawlerFix(analysis, { action: 'block', tokens }, `Block all ${operator} agents`));
  }
  const faster = all.filter((each) => wouldSlowDown(analysis, each));
  if (faster.length > 0 && !all.some(whyNotSlowable)) {
    fixes.push(crawlerFix(analysis, { action: 'slow', tokens: faster }, `Slow all ${operator} agents`));
  }
  return fixes.flat();
}
