// The few things in a log that deserve a look.

import { counted } from '../../english';
import type { Sum, Tally } from '../../inputs/log/tally';
import type { TrafficFinding, TrafficOrder, TrafficRow } from '../../protocol';
import { crawlersOf } from './conduct';
import { costliest, isTrap, type Group } from './patterns';
import { percentOf, type Versions } from './row';
import { servesMainSearch } from './steps';
import { patternOf } from './waste';

const MOST_CRAWLERS = 3;
const CANDIDATES = 20;
const TRAP_SHARE = 0.1;
/** Most sites have one folder with most of their pages, so an ordinary one is news only if it is also vast or heavy. */
const OUTSIZED = { share: 0.5, urls: 5000, bytes: 1e9 };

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
  const worst = continuing.toSorted((a, b) => b.disallowed! - a.disallowed!);
  const findings: TrafficFinding[] = worst.slice(0, MOST_CRAWLERS).map((row) => ({
    text: describeIgnoring(row),
    step: row.steps.find(({ action }) => action === 'server-block'),
  }));
  const rest = worst.length - MOST_CRAWLERS;
  if (rest > 0) findings.push({ text: `${counted(rest, 'more crawler')} with fewer such requests` });

  const standsOut = (order: TrafficOrder): Group | undefined =>
    costliest(tally, order, CANDIDATES).find((group) => {
      const share = group[order] / total[order];
      const isOutsized = share >= OUTSIZED.share && (group.urls >= OUTSIZED.urls || group.bytes >= OUTSIZED.bytes);
      return isOutsized || (isTrap(group) && share >= TRAP_SHARE);
    });
  const [byRequests, byBytes] = [standsOut('requests'), standsOut('bytes')];
  const add = (group: Group, order: TrafficOrder): unknown =>
    findings.push({
      text: `${group.key} takes ${percentOf(group[order] / total[order])} of crawlers' ${order === 'bytes' ? 'data' : order}`,
      pattern: patternOf(group, crawlersOf(tally), tally, analysis),
    });
  if (byRequests) add(byRequests, 'requests');
  // Two traps are mostly two parameters of the same URLs.
  if (byBytes && byBytes !== byRequests && !(byRequests && isTrap(byBytes))) add(byBytes, 'bytes');
  return findings;
}
