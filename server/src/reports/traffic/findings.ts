// The few things in a log that deserve a look.

import { findCrawler } from '../../crawlers/catalogue';
import { counted } from '../../english';
import type { CrawlerTally, Sum, Tally } from '../../inputs/log/tally';
import type { TrafficFinding, TrafficOrder, TrafficRow } from '../../protocol';
import { isService } from './conduct';
import { costliest, isTrap, type Group } from './patterns';
import { percentOf, type Versions } from './row';
import { amountOf } from './saving';
import { servesMainSearch } from './steps';
import { patternOf } from './waste';

const MOST_CRAWLERS = 3;
const CANDIDATES = 20;
const TRAP_SHARE = 0.1;
/** Most sites have one folder with most of their pages, so an ordinary one is news only if it is also vast or heavy. */
const OUTSIZED = { share: 0.5, urls: 5000, bytes: 1e9 };

/** A monitor or a feed reader asks for the same few URLs, however often. */
const SCRAPER = { share: 0.1, urls: 200 };

const pagesOf = ({ paths }: CrawlerTally): number =>
  paths.byPath.size < SCRAPER.urls ? 0 : new Set([...paths.byPath.keys()].map((url) => url.split('?', 1)[0])).size;

function describeIgnoring({ token, disallowed, verification }: TrafficRow): string {
  const amount = counted(disallowed ?? 0, 'request');
  if (verification?.notFromOperator) return `Someone still crawls blocked URLs in the name of ${token} (${amount})`;
  return servesMainSearch(token)
    ? `${token}, or someone using its name, still crawls blocked URLs (${amount})`
    : `${token} still crawls blocked URLs (${amount})`;
}

/** `continuing` are the rows of all crawlers that still request blocked URLs. */
export function findingsIn(
  tally: Tally,
  total: Sum,
  continuing: readonly TrafficRow[],
  { analysis }: Versions,
): TrafficFinding[] {
  const worst = [...continuing].sort((a, b) => b.disallowed! - a.disallowed!);
  // When crawlers that are known to obey all seem not to, the file is the likelier cause.
  const obeys = ({ token }: TrafficRow): boolean => findCrawler(token)?.obeysRobots === 'yes';
  const isDoubtful = worst.filter(obeys).length >= 2;
  const findings: TrafficFinding[] = [
    ...(tally.lacksRobots ? [{ text: 'Your server answers 404 for /robots.txt, so crawlers get no rules' }] : []),
    ...(isDoubtful
      ? [{ text: 'Several crawlers that say they obey request blocked URLs. Were these rules live yet?' }]
      : []),
    ...worst.slice(0, MOST_CRAWLERS).map((row) => ({
      text: describeIgnoring(row),
      step: isDoubtful && obeys(row) ? undefined : row.steps.find(({ action }) => action === 'server-block'),
    })),
  ];
  const rest = worst.length - MOST_CRAWLERS;
  if (rest > 0) findings.push({ text: `${counted(rest, 'more crawler')} with fewer such requests` });

  const standsOut = (order: TrafficOrder): Group | undefined => {
    const [groups, shareOf] = [
      costliest(tally, order, CANDIDATES),
      (group: Group): number => group[order] / total[order],
    ];
    return (
      groups.find((group) => isTrap(group) && shareOf(group) >= TRAP_SHARE) ??
      groups.find(
        (group) => shareOf(group) >= OUTSIZED.share && (group.urls >= OUTSIZED.urls || group.bytes >= OUTSIZED.bytes),
      )
    );
  };
  const [byRequests, byBytes] = [standsOut('requests'), standsOut('bytes')];
  const add = (group: Group, order: TrafficOrder): unknown =>
    findings.push({
      text: `${group.key} takes ${percentOf(group[order] / total[order])} of crawlers' ${order === 'bytes' ? 'data' : order}`,
      pattern: patternOf(group, tally, tally, analysis),
    });
  if (byRequests) add(byRequests, 'requests');
  // Two traps are mostly two parameters of the same URLs.
  if (byBytes && byBytes !== byRequests && !(byRequests && isTrap(byBytes))) add(byBytes, 'bytes');
  for (const service of tally.crawlers.values()) {
    const share = Math.max(service.requests / tally.requests, service.bytes / tally.bytes || 0);
    if (share >= SCRAPER.share && isService(service) && pagesOf(service) >= SCRAPER.urls)
      findings.push({
        text: `A script that calls itself ${service.claim.token} fetched many pages: ${amountOf(service, tally)}. If it isn't yours, only your server can stop it`,
      });
  }
  return findings;
}
