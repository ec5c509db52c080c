// What a file says to the requests of a log.

import { findCrawler } from '../../crawlers/catalogue';
import { accessOf } from '../../engine/access';
import type { Analysis } from '../../engine/analysis';
import type { RuleSet } from '../../engine/matching/ruleSet';
import { type Visits } from '../../inputs/log/pathCounts';
import { isRobotsTxt, type CrawlerTally, type Sum } from '../../inputs/log/tally';
import { attempt, UserError } from '../../userError';
import { boundedJudges } from '../urlTest';

export interface Refused extends Sum, Readonly<Visits> {
  /** The busiest. */
  readonly examples: readonly string[];
  readonly isEstimate: boolean;
}

const MOST_EXAMPLES = 3;

/** The sums of the URLs that pass a test. */
export function sumOf({ paths, bytes: allBytes }: CrawlerTally, isCounted: (path: string) => boolean): Refused {
  let [requests, bytes, sampledBytes, last, lastServed] = [0, 0, 0, 0, 0];
  const busiest: [path: string, seen: number][] = [];
  for (const [path, count] of paths.byPath) {
    sampledBytes += count.bytes;
    if (isRobotsTxt(path) || !isCounted(path)) continue;
    requests += count.requests;
    bytes += count.bytes;
    last = Math.max(last, count.last);
    lastServed = Math.max(lastServed, count.lastServed);
    if (count.seen <= (busiest[MOST_EXAMPLES - 1]?.[1] ?? 0)) continue;
    busiest.push([path, count.seen]);
    busiest.sort((a, b) => b[1] - a[1]).splice(MOST_EXAMPLES);
  }
  if (paths.isSample && sampledBytes > 0) bytes = Math.round((bytes * allBytes) / sampledBytes);
  return { requests, bytes, last, lastServed, examples: busiest.map(([path]) => path), isEstimate: paths.isSample };
}

const texts = new WeakMap<RuleSet, string>();

/** The same for the same rules in any version of a file. */
export function rulesKey(analysis: Analysis, token: string): string {
  const rules = analysis.readBy(token).rulesFor(token);
  if (!texts.has(rules))
    texts.set(rules, rules.rules.map(({ allow, line }) => `${Number(allow)}${line.value}`).join('\n'));
  return texts.get(rules)!;
}

export function refusalTest(analysis: Analysis, token: string): (path: string) => boolean {
  const judge = boundedJudges()(analysis.readBy(token), token);
  return (path) => !judge(path).allowed;
}

function countRefused(analysis: Analysis, crawler: CrawlerTally): Refused | undefined {
  const { token } = crawler.claim;
  const sum = attempt(() => sumOf(crawler, refusalTest(analysis, token)));
  if (sum instanceof UserError) return undefined;
  // Without a Disallow, even a sample tells exactly.
  return analysis.readBy(token).rulesFor(token).blocks === 'nothing' ? { ...sum, isEstimate: false } : sum;
}

/** The last two: for the file as it was, and as it is. An edit leaves most crawlers' rules alone. */
const lastCounts = new WeakMap<CrawlerTally, { key: string; refused: Refused | undefined }[]>();

/** Absent where the crawler's rules are not known, or too complex to try on so many URLs. */
export function refusedOf(analysis: Analysis, crawler: CrawlerTally): Refused | undefined {
  const { token } = crawler.claim;
  if (analysis.doubtAbout(token)) return undefined;
  const [key, earlier] = [rulesKey(analysis, token), lastCounts.get(crawler) ?? []];
  const entry = earlier.find((each) => each.key === key) ?? { key, refused: countRefused(analysis, crawler) };
  lastCounts.set(crawler, [entry, ...earlier.filter((each) => each !== entry)].slice(0, 2));
  return entry.refused;
}

export interface Pace {
  readonly delay: number;
  /** Absent where there are too few requests to tell. */
  readonly isKept: boolean | undefined;
  readonly minutes: number;
  readonly peak: number;
  readonly allowed: number;
}

/** The stretch that a delay is judged over, and the requests that it lets through. A long one needs several minutes. */
function stretchFor(delay: number): Pick<Pace, 'minutes' | 'allowed'> {
  const minutes = Math.ceil(delay / 30);
  return { minutes, allowed: Math.ceil((minutes * 60) / delay) };
}

/** How its busiest stretch compares with its Crawl-delay, if it has one. */
export function paceOf(analysis: Analysis, { claim, timeline, requests }: CrawlerTally): Pace | undefined {
  const { delay } = accessOf(analysis, claim.token);
  if (delay === undefined || findCrawler(claim.token)?.controlOnly) return undefined;
  const { minutes, allowed } = stretchFor(delay);
  const peak = timeline.peak(minutes);
  // One more is for robots.txt itself, or for a clock that rounds.
  const isUnsure = requests <= allowed + 1 || timeline.isPeakUnsure || (minutes > 1 && timeline.isFolded);
  return { delay, minutes, peak, allowed, isKept: peak > allowed + 1 ? false : isUnsure ? undefined : true };
}

/** The requests that came faster than a delay lets them. */
export function tooFast({ timeline }: CrawlerTally, delay: number): number {
  const { minutes, allowed } = stretchFor(delay);
  const counts = new Map<number, number>();
  for (const [minute, count] of timeline.minutes) {
    const stretch = Math.floor(minute / minutes);
    counts.set(stretch, (counts.get(stretch) ?? 0) + count);
  }
  return [...counts.values()].reduce((sum, count) => sum + Math.max(0, count - allowed), 0);
}
