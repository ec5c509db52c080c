// Whether a crawler does what the file says, and whether it is a crawler at all.

import { findCrawler } from '../../crawlers/catalogue';
import { isServiceName, isServicePath } from '../../crawlers/services';
import { accessOf } from '../../engine/access';
import type { Analysis } from '../../engine/analysis';
import type { CrawlerTally, Tally } from '../../inputs/log/tally';
import { minuteOf } from '../../inputs/log/timeline';
import type { Conduct } from '../../protocol';
import { refusedOf, sumOf } from './join';

/** Crawlers may keep an old robots.txt for this long. */
const DAY_MINUTES = 24 * 60;
const SERVICE_SHARE = 0.9;

const services = new WeakMap<CrawlerTally, boolean>();

export function isService(crawler: CrawlerTally): boolean {
  const { claim, requests, readsRobots } = crawler;
  const actsAsOne = (): boolean =>
    claim.tier !== 'documented' && !readsRobots && sumOf(crawler, isServicePath).requests >= requests * SERVICE_SHARE;
  if (!services.has(crawler)) services.set(crawler, isServiceName(claim.token) || actsAsOne());
  return services.get(crawler)!;
}

export const crawlersOf = ({ crawlers }: Tally): CrawlerTally[] =>
  [...crawlers.values()].filter((crawler) => !isService(crawler));

export interface Judged {
  readonly conduct: Conduct;
  /** When it last requested a blocked URL, as `Date.now` counts. */
  readonly last: number;
}

/** Absent where the log can't tell. */
export function conductOf(analysis: Analysis, crawler: CrawlerTally, { to, lacksRobots }: Tally): Judged | undefined {
  const { token } = crawler.claim;
  const refused = refusedOf(analysis, crawler);
  if (!refused || lacksRobots || isService(crawler) || findCrawler(token)?.controlOnly) return undefined;
  const isBlocked = accessOf(analysis, token).status === 'blocked';
  const { last, lastServed } = isBlocked ? crawler.visits : refused;
  const since = minuteOf(to) - DAY_MINUTES;
  const as = (conduct: Conduct): Judged => ({ conduct, last: last * 60_000 });
  if (lastServed > since) return as('continues');
  // A sample can show that a crawler still comes, but not that it has stopped.
  if (refused.isEstimate && !isBlocked) return undefined;
  return as(last > since ? 'turned-away' : last > 0 ? 'stopped' : 'keeps-out');
}
