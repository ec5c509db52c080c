// What an edit would have saved in a log.

import { findCrawler } from '../../crawlers/catalogue';
import { accessOf } from '../../engine/access';
import type { Analysis } from '../../engine/analysis';
import { agreeing, counted, formatBytes, formatNumber, listed } from '../../english';
import type { Log } from '../../inputs/log/log';
import type { CrawlerTally, Sum, Tally } from '../../inputs/log/tally';
import { attempt, UserError } from '../../userError';
import { conductOf, crawlersOf } from './conduct';
import { refusalTest, refusedOf, rulesKey, sumOf, tooFast } from './join';

export const totalOf = (parts: readonly Sum[]): Sum =>
  parts.reduce((sum, part) => ({ requests: sum.requests + part.requests, bytes: sum.bytes + part.bytes }), {
    requests: 0,
    bytes: 0,
  });

/** "12,400 requests and 1.3 GB" */
export const amountOf = ({ requests, bytes }: Sum, { withBytes }: Tally): string =>
  counted(requests, 'request') + (withBytes > 0 ? ` and ${formatBytes(bytes)}` : '');

/** By its operator's word, or by what it did in this log. */
export function ignoresRobots(crawler: CrawlerTally, tally: Tally, analysis: Analysis | undefined): boolean {
  const known = findCrawler(crawler.claim.token);
  if (known?.obeysRobots === 'no' || known?.controlOnly) return true;
  const conduct = analysis && !known?.obeysRobots && conductOf(analysis, crawler, tally)?.conduct;
  return conduct === 'continues' || conduct === 'turned-away';
}

interface Share extends Sum {
  readonly token: string;
  readonly isEstimate: boolean;
}

function blockedNow(before: Analysis, after: Analysis, crawler: CrawlerTally): Share | undefined {
  const { token } = crawler.claim;
  if (rulesKey(before, token) === rulesKey(after, token)) return undefined;
  const [was, is] = [refusalTest(before, token), refusalTest(after, token)];
  return { token, ...sumOf(crawler, (path) => is(path) && !was(path)) };
}

function slowedNow(before: Analysis, after: Analysis, crawler: CrawlerTally): Share | undefined {
  const { token } = crawler.claim;
  const [was, is] = [accessOf(before, token).delay, accessOf(after, token).delay];
  if (is === undefined || is <= (was ?? 0) || findCrawler(token)?.crawlDelay !== 'yes') return undefined;
  const allowedShare = 1 - (refusedOf(after, crawler)?.requests ?? 0) / crawler.requests;
  const requests = Math.round((tooFast(crawler, is) - (was ? tooFast(crawler, was) : 0)) * allowedShare);
  return { token, requests, bytes: (crawler.bytes * requests) / crawler.requests, isEstimate: true };
}

export function savingOf(before: Analysis, after: Analysis, log: Log): string {
  const saving = attempt(() => describeSaving(before, after, log));
  return saving instanceof UserError
    ? `The rules are too complex to tell what this would have saved in ${log.label}.`
    : saving;
}

function describeSaving(before: Analysis, after: Analysis, { tally, label }: Log): string {
  const crawlers = crawlersOf(tally).filter(
    ({ claim: { token } }) => !before.doubtAbout(token) && !after.doubtAbout(token),
  );
  const sharesBy = (find: typeof blockedNow): Share[] =>
    crawlers
      .flatMap((crawler) => find(before, after, crawler) ?? [])
      .filter(({ requests }) => requests > 0)
      .sort((a, b) => b.requests - a.requests);
  const total = (shares: readonly Share[]): string =>
    (shares.some(({ isEstimate }) => isEstimate) ? 'about ' : '') + amountOf(totalOf(shares), tally);
  const who = (shares: readonly Share[]): string =>
    listed(shares.map(({ token, requests }) => (shares.length > 1 ? `${token} (${formatNumber(requests)})` : token)));
  const ignores = ({ token }: Share): boolean => ignoresRobots(tally.crawlers.get(token.toLowerCase())!, tally, before);
  const refused = sharesBy(blockedNow);
  const [blocked, ignoring, slowed] = [
    refused.filter((share) => !ignores(share)),
    refused.filter(ignores),
    sharesBy(slowedNow),
  ];
  const sentences = [
    blocked.length > 0 &&
      `this would have saved ${total(blocked)} from ${who(blocked)}, if ${agreeing(blocked, 'it obeys', 'they obey')}.`,
    slowed.length > 0 && `the delay would have saved or put off ${total(slowed)} from ${who(slowed)}.`,
  ].filter(Boolean);
  const lost = ignoring.length > 0 ? ` Not counted: ${who(ignoring)}, which robots.txt does not stop.` : '';
  return `In ${label}, ${sentences.join(' Besides, ') || 'no request is newly blocked or slowed.'}${lost}`;
}
