// What the file says to a folder or parameter, and what blocking it would do.

import { findCrawler } from '../../crawlers/catalogue';
import { disallowing } from '../../edits/crawlers/patterns';
import { Analysis } from '../../engine/analysis';
import { witnessesOf } from '../../engine/matching/witness';
import { counted, listed } from '../../english';
import type { CrawlerTally, Sum, Tally } from '../../inputs/log/tally';
import type { Site } from '../../inputs/site/site';
import type { PatternChoice, TrafficPattern } from '../../protocol';
import { isName, WILDCARD } from '../../syntax/tokens';
import { crawlersOf } from './conduct';
import { refusalTest, sumOf } from './join';
import { groupsOf, isTrap, rulesOf, type Group } from './patterns';
import { amountOf, ignoresRobots, totalOf } from './saving';
import { bringsVisitors } from './steps';

const MOST_NAMED = 12;

const matcherOf = (rules: readonly string[]): ((path: string) => boolean) =>
  refusalTest(new Analysis(`User-agent: *\n${rules.map((rule) => `Disallow: ${rule}\n`).join('')}`), 'crawler');

/** Its requests for those URLs that the file lets it crawl. */
function stillAllowed(crawler: CrawlerTally, matches: (path: string) => boolean, analysis: Analysis | undefined): Sum {
  const isBlocked = analysis && refusalTest(analysis, crawler.claim.token);
  return sumOf(crawler, (path) => matches(path) && !isBlocked?.(path));
}

/** Wherever the pattern stands in a URL, and not only in the URLs of the log. */
function isBlockedFor(token: string, key: string, analysis: Analysis): boolean {
  const rules = analysis.readBy(token).rulesFor(token);
  const witnesses = rulesOf(key).map(disallowing).flatMap(witnessesOf);
  return !analysis.doubtAbout(token) && witnesses.every((witness) => !rules.allows(witness));
}

/** `source` is one crawler, or the log for all of them. */
export function patternOf(
  { key, requests, bytes }: Group,
  source: CrawlerTally | Tally,
  tally: Tally,
  analysis: Analysis | undefined,
): TrafficPattern {
  const crawlers = 'crawlers' in source ? crawlersOf(source) : [source];
  const asking = crawlers.filter((crawler) => groupsOf(crawler).has(key)).map(({ claim }) => claim.token);
  const tokens = source === tally ? [WILDCARD, ...asking] : asking;
  return {
    label: key,
    rules: rulesOf(key),
    requests,
    bytes: tally.withBytes > 0 ? Math.round(bytes) : null,
    share: requests / crawlers.reduce((sum, crawler) => sum + crawler.requests, 0),
    isBlocked: analysis !== undefined && tokens.every((token) => isBlockedFor(token, key, analysis)),
  };
}

interface Wish {
  readonly rules: readonly string[];
  readonly token?: string | undefined;
  readonly analysis?: Analysis | undefined;
  readonly site?: Site | undefined;
}

/** Search engines are among them only for a trap that holds none of the site's known pages and files. */
export function choicesFor(tally: Tally, { rules, token: first, analysis, site }: Wish): PatternChoice[] {
  const matches = matcherOf(rules);
  const pages = site?.pages.items.filter(({ url }) => matches(url)) ?? [];
  const inSitemap = pages.filter(({ sitemap }) => sitemap !== undefined).map(({ url }) => url);
  const group = [...groupsOf(tally).values()].find(({ key }) => rulesOf(key)[0] === rules[0]);
  const isForAll =
    group && isTrap(group) && pages.length === 0 && !site?.resources.items.some(({ url }) => matches(url));
  const shares = crawlersOf(tally)
    .filter((crawler) => group && groupsOf(crawler).has(group.key) && !ignoresRobots(crawler, tally, analysis))
    .map((crawler) => ({ token: crawler.claim.token, ...stillAllowed(crawler, matches, analysis) }))
    .filter(({ requests }) => requests > 0)
    .sort((a, b) => b.requests - a.requests);

  const choice = (title: string, who: typeof shares, tokens = who.map(({ token }) => token)): PatternChoice => {
    const lost =
      inSitemap.length > 0
        ? ` Blocks ${counted(inSitemap.length, 'page')} of your sitemap: ${listed(inSitemap, 2)}.`
        : '';
    const amount = amountOf(totalOf(who), tally);
    return { title, tokens, effect: `Would have saved ${amount}.${lost}` };
  };
  const named = shares.filter(({ token }) => isName(token) && (isForAll || !bringsVisitors(token)));
  const own = named.filter(({ token }) => token === first);
  const others = named.filter(({ token }) => findCrawler(token) && !bringsVisitors(token)).slice(0, MOST_NAMED);
  const choices = [
    own.length > 0 && choice(`For ${first}`, own),
    isForAll && choice('For all crawlers', shares, ['*']),
    others.some(({ token }) => token !== first) &&
      choice(
        `For ${listed(
          others.map(({ token }) => token),
          4,
        )}`,
        others,
      ),
  ];
  return choices.flatMap((each) => each || []);
}
