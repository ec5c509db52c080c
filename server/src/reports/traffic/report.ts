import type { Analysis } from '../../engine/analysis';
import { counted, dayOf, listed } from '../../english';
import type { Log } from '../../inputs/log/log';
import { type Tally } from '../../inputs/log/tally';
import { describeVerifying, type Verified } from '../../inputs/log/verify';
import type { TrafficOrder, TrafficReport } from '../../protocol';
import { caveatOf } from '../describe';
import type { Style } from '../style';
import { conductOf, isService } from './conduct';
import { findingsIn } from './findings';
import { costliest } from './patterns';
import { BARS, figuresOf, percentOf, rowOf, type Versions } from './row';
import { amountOf, savingOf, totalOf } from './saving';
import { patternOf } from './waste';

interface TrafficQuery extends Versions {
  readonly verified?: Verified | undefined;
  readonly order: TrafficOrder;
  readonly limit: number;
}

const MOST_GAPS = 5;
const MOST_PATTERNS = 10;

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
      `There are too many URLs to keep, so for ${listed(sampled)} the figures for blocked URLs, folders and parameters are estimates.`,
    tally.rareBots.requests > 0 &&
      `There are too many unknown names to keep. The rarest, with ${amountOf(tally.rareBots, tally)}, have no rows.`,
    analysis &&
      tally.hosts.size > 1 &&
      `The log has several hosts, such as ${listed([...tally.hosts].slice(0, 3))}, and this file is held against all of them.`,
    analysis && caveatOf(analysis),
  ];
  return warnings.filter((warning): warning is string => Boolean(warning));
}

const charts = new WeakMap<Tally, TrafficReport['chart']>();

function chartOf(tally: Tally): TrafficReport['chart'] {
  if (charts.has(tally)) return charts.get(tally)!;
  const others = tally.visitorTimeline.chart(tally.from, tally.to, BARS);
  const chart = { others, crawlers: others.map(() => 0) };
  for (const crawler of tally.crawlers.values()) {
    const bars = isService(crawler) ? others : chart.crawlers;
    crawler.timeline.chart(tally.from, tally.to, BARS).forEach((count, at) => (bars[at]! += count));
  }
  charts.set(tally, chart);
  return chart;
}

export function trafficReport(log: Log, query: TrafficQuery): TrafficReport {
  const { tally, lines, unreadable, label } = log;
  const { analysis, before = analysis, verified, order, limit } = query;
  const { requests, visitors, from, to } = tally;
  const sizeOf = (bytes: number): number | null => (tally.withBytes > 0 ? bytes : null);
  const all = [...tally.crawlers.values()].sort((a, b) => b[order] - a[order] || b.requests - a.requests);
  const crawlers = all.filter((crawler) => !isService(crawler));
  const continuing = crawlers.filter((crawler) => before && conductOf(before, crawler, tally)?.conduct === 'continues');
  const shown = new Set([...continuing, ...crawlers.slice(0, limit), ...all.filter(isService).slice(0, limit)]);
  const rows = all
    .filter((each) => shown.has(each))
    .map((each) => rowOf(each, tally, { before, analysis, order }, verified?.byToken.get(each.claim.token)));
  const total = totalOf([...crawlers, tally.rareBots]);
  const days = [...new Set([from, to].map(dayOf))].join(' to ');
  return {
    lines,
    unreadable,
    from: new Date(from).toISOString(),
    to: new Date(to).toISOString(),
    requests,
    bytes: sizeOf(tally.bytes),
    visitors: { requests: visitors.requests, bytes: sizeOf(visitors.bytes) },
    chart: chartOf(tally),
    findings: findingsIn(
      tally,
      total,
      rows.filter(({ conduct }) => conduct === 'continues'),
      { analysis },
    ),
    patterns: costliest(tally, order, MOST_PATTERNS).map((group) => patternOf(group, tally, tally, analysis)),
    crawlers: rows,
    remaining: all.length - rows.length,
    summary: `Crawlers cost ${amountOf(total, tally)}, which is ${percentOf(total.requests / requests)} of the requests in ${label}, ${days} ${new Date(to).getUTCFullYear()}.`,
    warnings: warningsOf(log, analysis),
    notes: [
      `Other visitors, which include bots that pose as browsers, cost ${amountOf(visitors, tally)}.`,
      ...(verified?.notes ?? ["Anyone can send any crawler's name."]),
    ],
    assumption:
      before && 'This assumes that the file was live for the whole log. Crawlers need a day to see a new rule.',
    verifying: verified ? undefined : describeVerifying(tally),
    saving: before && analysis && before.file.text !== analysis.file.text ? savingOf(before, analysis, log) : undefined,
  };
}

/** For a token's hover. */
export function trafficCard({ tally, label }: Log, token: string, style: Style): string {
  const crawler = tally.crawlers.get(token.toLowerCase());
  return `${style.strong(`In ${label}:`)} ${style.text(crawler ? figuresOf(crawler, tally) : 'no request is counted under this name')}`;
}
