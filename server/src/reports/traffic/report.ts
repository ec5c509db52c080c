import type { Analysis } from '../../engine/analysis';
import { counted, listed } from '../../english';
import type { Log } from '../../inputs/log/log';
import { describeVerifying, type Verified } from '../../inputs/log/verify';
import type { TrafficOrder, TrafficReport } from '../../protocol';
import { caveatOf } from '../describe';
import type { Style } from '../style';
import { figuresOf, percentOf, rowOf } from './row';
import { amountOf } from './saving';

interface TrafficQuery {
  readonly analysis?: Analysis | undefined;
  readonly verified?: Verified | undefined;
  readonly order: TrafficOrder;
  readonly limit: number;
}

const MOST_GAPS = 5;

const shownTime = (time: number): string => new Date(time).toISOString().slice(0, 16).replace('T', ' ');

function warningsOf(
  { tally, unreadable, firstUnreadable: first, gaps }: Log,
  analysis: Analysis | undefined,
): string[] {
  const crawlers = [...tally.crawlers.values()];
  const sampled = crawlers.filter(({ paths }) => paths.isSample).map(({ claim }) => claim.token);
  const warnings = [
    ...gaps.slice(0, MOST_GAPS),
    gaps.length > MOST_GAPS && `${counted(gaps.length - MOST_GAPS, 'more file')} could not be used in full.`,
    first &&
      `${counted(unreadable, 'line')} could not be read. The first is line ${first.line} of ${first.file}: ${first.text}`,
    tally.withBytes === 0 && 'The log has no sizes in a field that we know, such as body_bytes_sent or sc-bytes.',
    tally.withBytes > 0 &&
      tally.withBytes < tally.requests &&
      `${counted(tally.requests - tally.withBytes, 'line')} give no size, and count as 0 bytes.`,
    sampled.length > 0 &&
      `There are too many URLs to keep, so for ${listed(sampled)} the refused requests are estimates, and the counts of paths are lower bounds.`,
    tally.rareBots.requests > 0 &&
      `There are too many unknown names to keep. The rarest, with ${amountOf(tally.rareBots, tally)}, have no rows.`,
    analysis &&
      tally.hosts.size > 1 &&
      `The log has several hosts, such as ${listed([...tally.hosts].slice(0, 3))}, and this file is held against all of them.`,
    analysis && caveatOf(analysis),
  ];
  return warnings.filter((warning): warning is string => Boolean(warning));
}

export function trafficReport(log: Log, { analysis, verified, order, limit }: TrafficQuery): TrafficReport {
  const { tally, lines, unreadable, label } = log;
  const { requests, visitors, from, to } = tally;
  const sizeOf = (bytes: number): number | null => (tally.withBytes > 0 ? bytes : null);
  const all = [...tally.crawlers.values()].sort((a, b) => b[order] - a[order] || b.requests - a.requests);
  const crawlers = all
    .slice(0, limit)
    .map((each) => rowOf(each, tally, analysis, verified?.byToken.get(each.claim.token)));
  const bots = { requests: requests - visitors.requests, bytes: tally.bytes - visitors.bytes };
  return {
    lines,
    unreadable,
    from: new Date(from).toISOString(),
    to: new Date(to).toISOString(),
    requests,
    bytes: sizeOf(tally.bytes),
    visitors: { requests: visitors.requests, bytes: sizeOf(visitors.bytes) },
    crawlers,
    remaining: all.length - crawlers.length,
    summary: `${label}, ${shownTime(from)} to ${shownTime(to)} UTC: crawlers made ${amountOf(bots, tally)}, ${percentOf(bots.requests / requests)} of all requests. Other visitors made ${amountOf(visitors, tally)}.`,
    warnings: warningsOf(log, analysis),
    notes: verified?.notes ?? ['Names are as claimed, and anyone can send any name.'],
    verifying: verified ? undefined : describeVerifying(tally),
  };
}

/** For a token's hover. */
export function trafficCard({ tally, label }: Log, token: string, style: Style): string {
  const crawler = tally.crawlers.get(token.toLowerCase());
  return `${style.strong(`In ${label}:`)} ${style.text(crawler ? figuresOf(crawler, tally) : 'no request is counted under this name')}`;
}
