// One crawler of a log, as figures and words.

import { findCrawler, labelsOf } from '../../crawlers/catalogue';
import { accessOf } from '../../engine/access';
import type { Analysis } from '../../engine/analysis';
import { clipped, counted, dayOf, formatNumber, listed } from '../../english';
import type { CrawlerTally, Tally } from '../../inputs/log/tally';
import type { Conduct, TrafficOrder, TrafficRow, Verification } from '../../protocol';
import { costOfBlock } from '../selection';
import { conductOf, isService, type Judged } from './conduct';
import { paceOf, refusedOf, tooFast, type Pace, type Refused } from './join';
import { costliest } from './patterns';
import { amountOf } from './saving';
import { isSuggested, servesMainSearch, stepsFor, type Evidence } from './steps';
import { patternOf } from './waste';

export const BARS = 50;
const MOST_PATTERNS = 3;
/** A delay is worth it where it holds back this share of the requests, and more than a few. */
const WORTH_SLOWING = { share: 0.1, requests: 100 };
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

function standingOf(judged: Judged | undefined, before: Analysis | undefined, token: string): string {
  if (!before) return '';
  if (!judged) return "Can't tell";
  const words: Record<Conduct, string> = {
    'keeps-out': accessOf(before, token).rules.blocks === 'nothing' ? 'No rule for it' : 'Obeys it',
    stopped: `Stopped on ${dayOf(judged.last)}`,
    continues: 'Still crawls blocked URLs',
    'turned-away': 'Rejected by your server',
  };
  return words[judged.conduct];
}

function describeRefused({ requests, isEstimate, examples }: Refused): string {
  const some = listed(examples.map((path) => clipped(path, 70)));
  return `It made ${isEstimate ? 'about ' : ''}${counted(requests, 'request')} for blocked URLs, such as ${some}.`;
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
    [notFromOperator, `forged (not from ${operator})`],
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

export interface Versions {
  /** The file when the log was opened, by which crawlers are judged. */
  readonly before?: Analysis | undefined;
  /** The file as it is now, which steps would change. */
  readonly analysis?: Analysis | undefined;
}

export function rowOf(
  crawler: CrawlerTally,
  tally: Tally,
  { before, analysis, order }: Versions & { readonly order: TrafficOrder },
  verification?: Verification,
): TrafficRow {
  const { claim, requests, clientErrors, serverErrors, mayLackSome, paths, timeline, readsRobots } = crawler;
  const { token, tier } = claim;
  const known = tier === 'documented' ? findCrawler(token) : undefined;
  const refused = before && refusedOf(before, crawler);
  const pace = before && paceOf(before, crawler);
  const judged = before && conductOf(before, crawler, tally);
  const isCrawler = !isService(crawler);
  const evidence: Evidence = {
    continues: judged?.conduct === 'continues',
    isFasterThan: (delay) => tooFast(crawler, delay) > Math.max(WORTH_SLOWING.requests, requests * WORTH_SLOWING.share),
  };
  const steps = isCrawler && judged?.conduct !== 'turned-away' ? stepsFor(token, analysis, evidence) : [];
  const cost = steps.some(({ action }) => action !== 'slow') && costOfBlock(token);
  const unsure = {
    requests: mayLackSome,
    bytes: mayLackSome,
    peakPerMinute: mayLackSome || timeline.isPeakUnsure,
    paths: mayLackSome || paths.isSample,
    disallowed: refused !== undefined && (mayLackSome || refused.isEstimate),
  };
  const remarks = [
    known?.about,
    isCrawler && refused && refused.requests > 0 && describeRefused(refused),
    isCrawler && `It ${readsRobots ? 'read' : 'never read'} /robots.txt under this name.`,
    isCrawler && pace && describePace(pace),
    verification && describeVerification(verification, known!.operator),
    cautionOn(token),
    cost && `If blocked: ${cost}`,
  ];
  return {
    token,
    tier,
    about: known
      ? labelsOf(known).join(' · ')
      : tier === 'recognised'
        ? 'a known name, with no official documentation'
        : 'unknown bot',
    isService: !isCrawler,
    requests,
    bytes: tally.withBytes > 0 ? crawler.bytes : null,
    share: requests / tally.requests,
    ...fixedPartOf(crawler, tally),
    clientErrors,
    serverErrors,
    patterns: isCrawler
      ? costliest(crawler, order, MOST_PATTERNS).map((group) => patternOf(group, crawler, tally, analysis))
      : [],
    conduct: judged?.conduct ?? null,
    standing: isCrawler ? standingOf(judged, before, token) : '',
    readsRobots,
    disallowed: refused?.requests ?? null,
    examples: refused?.examples ?? [],
    keepsDelay: pace?.isKept ?? null,
    verification: verification ?? null,
    approximate: (Object.keys(unsure) as (keyof typeof unsure)[]).filter((field) => unsure[field]),
    figures: figuresOf(crawler, tally),
    remarks: remarks.filter((remark): remark is string => Boolean(remark)),
    steps: steps.filter(isSuggested),
    otherSteps: steps.filter((step) => !isSuggested(step)),
  };
}
