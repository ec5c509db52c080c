// Whether requests come from the operator that they name. This is the only part of Traffic that uses the network.

import { findCrawler } from '../../crawlers/catalogue';
import type { Crawler } from '../../crawlers/crawler';
import { counted, listed } from '../../english';
import type { Verification } from '../../protocol';
import type { Host } from '../host';
import { Ranges, senderOf } from './addresses';
import type { Progress } from './log';
import type { CrawlerTally, Tally } from './tally';
import { listsOf, Verifier, type SenderStatus } from './verifier';

const AT_ONCE = 16;

export interface Verified {
  readonly byToken: ReadonlyMap<string, Verification>;
  readonly notes: readonly string[];
}

const documented = ({ crawlers }: Tally): [Crawler, CrawlerTally][] =>
  [...crawlers.values()]
    .sort((a, b) => b.requests - a.requests)
    .flatMap((tally): [Crawler, CrawlerTally][] =>
      tally.claim.tier === 'documented' ? [[findCrawler(tally.claim.token)!, tally]] : [],
    );

/** What verifying would send, and where. */
export function describeVerifying(tally: Tally): string {
  const crawlers = documented(tally).map(([crawler]) => crawler);
  const hosts = [...new Set(crawlers.flatMap(listsOf).map((url) => new URL(url).host))];
  const steps = [
    hosts.length > 0 && `fetches address lists from ${listed(hosts, Infinity)}`,
    crawlers.some(({ reverseDns }) => reverseDns) && 'asks your DNS server about addresses that claim to be a crawler',
  ].filter(Boolean);
  return steps.length > 0
    ? `It ${steps.join(', and ')}. No visitor's address leaves this machine.`
    : 'It needs no network for these crawlers.';
}

/** Where nearly all requests say whom they are forwarded for, a proxy says so, and no forger. */
function isBehindProxy(crawlers: readonly CrawlerTally[]): boolean {
  const senders = crawlers.flatMap((crawler) => [...crawler.senders]);
  const sum = (some: typeof senders): number => some.reduce((total, [, count]) => total + count, 0);
  const operators = new Set(crawlers.map(({ claim }) => findCrawler(claim.token)!.operator));
  return operators.size > 1 && sum(senders.filter(([sender]) => sender.includes(' '))) >= sum(senders) * 0.95;
}

export async function verify(host: Host, tally: Tally, progress: Progress = () => undefined): Promise<Verified> {
  const crawlers = documented(tally);
  const verifier = new Verifier(host);
  const { notes } = verifier;
  await progress(0, 0);
  await Promise.all(
    [...new Set(crawlers.flatMap(([crawler]) => listsOf(crawler)))].map((url) => verifier.fetchList(url)),
  );
  const peerIsProxy = isBehindProxy(crawlers.map(([, each]) => each));
  const byToken = new Map<string, Record<SenderStatus, number>>();
  const [accused, confirmed] = [new Set<string>(), new Set<string>()];
  let hidden = 0;
  for (const [position, [crawler, { senders, requests }]] of crawlers.entries()) {
    const forged = crawler.controlOnly ? requests : 0;
    const counts = { verified: 0, notFromOperator: forged, unchecked: requests - forged };
    byToken.set(crawler.token, counts);
    const shipped = new Ranges(crawler.ipRanges ?? []);
    const queue = (crawler.controlOnly ? [] : [...senders].sort((a, b) => b[1] - a[1])).values();
    const work = async (): Promise<void> => {
      for (const [key, count] of queue) {
        const [peer, ...rest] = key.split(' ');
        const sender = senderOf({ peer, forwarded: rest.join(' ') }, peerIsProxy);
        const judged = sender && (await verifier.judge(crawler, shipped, sender));
        const isHidden =
          !judged || (judged === 'notFromOperator' && rest.length === 0 && tally.visitorNetworks.isCrowded(peer!));
        if (isHidden) hidden += count;
        const outcome = isHidden ? 'unchecked' : judged;
        counts.unchecked -= count;
        counts[outcome] += count;
        if (outcome !== 'unchecked') (outcome === 'verified' ? confirmed : accused).add(crawler.operator);
        await progress(position / crawlers.length, 0);
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
  }
  if (hidden > 0)
    notes.add(
      `Nothing can be told of ${counted(hidden, 'request')}: the log has no forwarded address, and only that of a proxy, a CDN or a network that many visitors share. Log X-Forwarded-For.`,
    );
  if (confirmed.size === 0 && accused.size >= 3) {
    notes.add(
      'Not one request of several operators has their address, as happens behind a proxy or CDN. So nothing can be told. Log X-Forwarded-For.',
    );
    for (const [token, counts] of byToken)
      if (!findCrawler(token)!.controlOnly)
        byToken.set(token, { verified: 0, notFromOperator: 0, unchecked: counts.unchecked + counts.notFromOperator });
  } else if (accused.size > 0)
    notes.add('Address lists and DNS are those of today, and an old log may have had others.');
  return { byToken, notes: [...notes] };
}
