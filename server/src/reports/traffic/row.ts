// One crawler of a log, as figures and words.

import { findCrawler, labelsOf } from '../../crawlers/catalogue';
import type { Analysis } from '../../engine/analysis';
import { clipped, counted, formatNumber, listed } from '../../english';
import type { CrawlerTally, Tally } from '../../inputs/log/tally';
import type { TrafficRow, Verification } from '../../protocol';
import { paceOf, refusedOf, type Pace, type Refused } from './join';
import { amountOf } from './saving';
import { costOf, servesMainSearch, stepsFor } from './steps';

const BARS = 50;
const MOST_PATHS = 5;

type Fixed = Pick<TrafficRow, 'peakPerMinute' | 'chart' | 'paths'>;

/** These do not change with the file. */
const worked = new WeakMap<CrawlerTally, Fixed>();

function fixedPartOf(crawler: CrawlerTally, { from, to }: Tally): Fixed {
  if (!worked.has(crawler)) {
    const { timeline, paths } = crawler;
    const busiest = [...paths.byPath].sort((a, b) => b[1].seen - a[1].seen).slice(0, MOST_PATHS);
    worked.set(crawler, {
      peakPerMinute: timeline.peak(),
      chart: timeline.chart(from, to, BARS),
      paths: busiest.map(([path, { seen }]) => ({ path: clipped(path, 200), requests: seen })),
    });
  }
  return worked.get(crawler)!;
}

export const percentOf = (share: number): string =>
  share > 0 && share < 0.001 ? 'under 0.1%' : `${(share * 100).toFixed(share < 0.0995 ? 1 : 0)}%`;

export function figuresOf(crawler: CrawlerTally, tally: Tally): string {
  const errors = crawler.clientErrors + crawler.serverErrors;
  const parts = [
    (crawler.mayLackSome ? 'at least ' : '') + amountOf(crawler, tally),
    `${percentOf(crawler.requests / tally.requests)} of all requests`,
    `peak ${crawler.timeline.isPeakUnsure ? 'at least ' : ''}${formatNumber(fixedPartOf(crawler, tally).peakPerMinute)} a minute`,
    errors > 0 &&
      counted(errors, 'error') +
        (crawler.serverErrors > 0 ? ` (${formatNumber(crawler.serverErrors)} of the server)` : ''),
  ];
  return parts.filter(Boolean).join(' · ');
}

function describeRefused(refused: Refused, tally: Tally): string {
  const examples = listed(refused.examples.map((path) => clipped(path, 70)));
  return `This file refuses ${refused.isEstimate ? 'about ' : ''}${amountOf(refused, tally)}, such as ${examples}.`;
}

function describePace({ delay, isKept, minutes, peak, allowed }: Pace): string {
  const stretch = minutes === 1 ? 'a minute' : `${minutes} minutes`;
  if (isKept === undefined) return `The log does not show whether it keeps its Crawl-delay of ${delay} s.`;
  return isKept
    ? `Its pace fits its Crawl-delay of ${delay} s.`
    : `It is faster than its Crawl-delay of ${delay} s: ${counted(peak, 'request')} in ${stretch}, where that allows ${formatNumber(allowed)}.`;
}

function describeVerification({ verified, notFromOperator, unchecked }: Verification, operator: string): string {
  const counts = [
    [verified, 'verified'],
    [notFromOperator, `not from ${operator}`],
    [unchecked, 'unchecked'],
  ] as const;
  return `${counts.flatMap(([count, words]) => (count > 0 ? `${formatNumber(count)} ${words}` : [])).join(', ')}.`;
}

/** What to know before taking a step. */
function cautionOn(token: string): string | undefined {
  const crawler = findCrawler(token);
  if (crawler?.controlOnly) return `No real request carries this name, so these are not from its operator.`;
  if (crawler?.obeysRobots === 'no') return 'It does not obey robots.txt.';
  return servesMainSearch(token) ? 'It serves a main search engine, so no block is suggested.' : undefined;
}

export function rowOf(
  crawler: CrawlerTally,
  tally: Tally,
  analysis?: Analysis,
  verification?: Verification,
): TrafficRow {
  const { claim, requests, clientErrors, serverErrors, mayLackSome, paths, timeline } = crawler;
  const { token, tier } = claim;
  const known = tier === 'documented' ? findCrawler(token) : undefined;
  const refused = analysis && refusedOf(analysis, crawler);
  const pace = analysis && paceOf(analysis, crawler);
  const steps = stepsFor(token, analysis);
  const unsure = {
    requests: mayLackSome,
    bytes: mayLackSome,
    peakPerMinute: mayLackSome || timeline.isPeakUnsure,
    paths: mayLackSome || paths.isSample,
    disallowed: refused !== undefined && (mayLackSome || refused.isEstimate),
  };
  const remarks = [
    refused && refused.requests > 0 && describeRefused(refused, tally),
    pace && describePace(pace),
    (refused?.requests || pace?.isKept === false) && 'The log may be older than the rule.',
    verification && describeVerification(verification, known!.operator),
    cautionOn(token),
    costOf(steps),
  ];
  return {
    token,
    tier,
    about: known ? labelsOf(known).join(' · ') : tier === 'recognised' ? 'recognised, not documented' : 'unknown bot',
    requests,
    bytes: tally.withBytes > 0 ? crawler.bytes : null,
    share: requests / tally.requests,
    ...fixedPartOf(crawler, tally),
    clientErrors,
    serverErrors,
    disallowed: refused?.requests ?? null,
    examples: refused?.examples ?? [],
    keepsDelay: pace?.isKept ?? null,
    verification: verification ?? null,
    approximate: (Object.keys(unsure) as (keyof typeof unsure)[]).filter((field) => unsure[field]),
    figures: figuresOf(crawler, tally),
    remarks: remarks.filter((remark): remark is string => Boolean(remark)),
    steps,
  };
}
