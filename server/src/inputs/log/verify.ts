// Whether requests come from the operator that they name. This is the only part of Traffic that uses the network.

import { crawlersOfOperator, findCrawler } from '../../crawlers/catalogue';
import type { Crawler } from '../../crawlers/crawler';
import { counted, listed } from '../../english';
import type { Verification } from '../../protocol';
import { messageOf } from '../../userError';
import { asText, type Host } from '../host';
import { get } from '../web';
import { Ranges, senderOf, type Address, type Sender } from './addresses';
import type { Progress } from './log';
import type { CrawlerTally, Tally } from './tally';

const MOST_LOOKUPS = 2000;
const AT_ONCE = 16;
/** A server that fails so often would take minutes more. */
const MOST_FAILURES = 100;
const LIST = { login: undefined, limit: 10 * 1024 * 1024, timeoutMs: 10_000 };

export interface Verified {
  readonly byToken: ReadonlyMap<string, Verification>;
  readonly notes: readonly string[];
}

type Outcome = keyof Verification;

interface AddressList {
  readonly ranges: Ranges;
  /** It has the usual shape, so we have read all of it and what it lacks is not the crawler's. */
  readonly isWhole: boolean;
}

const listsOf = ({ ipRangesUrl, secondIpRangesUrl, controlOnly }: Crawler): string[] =>
  controlOnly ? [] : [ipRangesUrl ?? [], secondIpRangesUrl ?? []].flat();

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

function parseList(text: string): AddressList {
  const ranges = new Ranges(
    [...text.matchAll(/(?<=^|")[\da-f]*[.:][\da-f.:]{2,45}(\/\d+)?(?=$|[",])/gim)].map(([range]) => range),
  );
  return {
    ranges,
    isWhole: !ranges.isEmpty && /^\s*\{[^]*"prefixes"[^]*\}\s*$/.test(text) && /"ipv[46]Prefix"/.test(text),
  };
}

const isUnder = (name: string, domains: readonly string[] = []): boolean =>
  domains.some((domain) => `.${name.toLowerCase().replace(/\.$/, '')}`.endsWith(`.${domain}`));

class Verifier {
  readonly notes = new Set<string>();
  private readonly lists = new Map<string, AddressList>();
  private readonly names = new Map<string, Promise<string[] | undefined>>();
  private failures = 0;
  private seesInternet: Promise<boolean> | undefined;

  constructor(private readonly host: Host) {}

  async fetchList(url: string): Promise<void> {
    try {
      const { bytes, status } = await get(this.host, new URL(url), LIST);
      const list = bytes && bytes.length <= LIST.limit ? parseList(asText(bytes)) : undefined;
      if (list && !list.ranges.isEmpty) this.lists.set(url, list);
      else this.notes.add(bytes ? `No addresses were found in ${url}.` : `${url} answered with status ${status}.`);
    } catch (error) {
      this.notes.add(messageOf(error));
    }
  }

  async judge(crawler: Crawler, shipped: Ranges, { address, mayBeProxy }: Sender): Promise<Outcome> {
    const isListedFor = (each: Crawler): boolean =>
      listsOf(each).some((url) => this.lists.get(url)?.ranges.find(address));
    if (isListedFor(crawler) || shipped.find(address)) return 'verified';
    const siblings = crawlersOfOperator(crawler.operator);
    const urls = listsOf(crawler);
    if (crawler.reverseDns) {
      const names = await this.confirmedNames(
        address,
        siblings.flatMap(({ reverseDns = [] }) => reverseDns),
      );
      if (names?.some((name) => isUnder(name, crawler.reverseDns))) return 'verified';
      if (!names || names.length > 0 || !urls.every((url) => this.lists.has(url))) return 'unchecked';
    } else if (urls.length === 0 || !urls.every((url) => this.lists.get(url)?.isWhole)) return 'unchecked';
    // Servers that hide their visitors set the last part of the address to 0.
    const isMasked = address
      .toByteArray()
      .slice(address.kind() === 'ipv4' ? -1 : -8)
      .every((byte) => byte === 0);
    return mayBeProxy || isMasked || siblings.some(isListedFor) ? 'unchecked' : 'notFromOperator';
  }

  /** Its names under these domains that lead back to it. Absent where DNS did not tell. */
  private confirmedNames(address: Address, domains: readonly string[]): Promise<string[] | undefined> {
    const key = `${address.toString()} ${domains[0]}`;
    if (!this.names.has(key) && this.names.size >= MOST_LOOKUPS)
      this.notes.add(`DNS was asked about only the first ${counted(MOST_LOOKUPS, 'sender')}.`);
    else if (!this.names.has(key)) this.names.set(key, this.lookUp(address, domains));
    return this.names.get(key) ?? Promise.resolve(undefined);
  }

  private async lookUp(address: Address, domains: readonly string[]): Promise<string[] | undefined> {
    const { dns } = this.host;
    if (!dns) return void this.notes.add('A browser cannot ask DNS.');
    // In a closed network every name is "not found", which would make every crawler a forgery.
    this.seesInternet ??= dns('in-addr.arpa', 'NS').then(
      (servers) => servers.length > 0,
      () => false,
    );
    if (!(await this.seesInternet))
      return void this.notes.add('Your DNS server does not answer for the internet, so no name was checked.');
    if (this.failures >= MOST_FAILURES) return undefined;
    const isOld = address.kind() === 'ipv4';
    const parts = address
      .toByteArray()
      .flatMap((byte) => (isOld ? [String(byte)] : [...byte.toString(16).padStart(2, '0')]));
    try {
      const confirmed: string[] = [];
      for (const name of await dns(`${parts.reverse().join('.')}.${isOld ? 'in-addr' : 'ip6'}.arpa`, 'PTR'))
        if (isUnder(name, domains) && new Ranges(await dns(name, isOld ? 'A' : 'AAAA')).find(address))
          confirmed.push(name);
      return confirmed;
    } catch {
      this.failures++;
      return void this.notes.add('DNS did not answer about some addresses, so they are unchecked.');
    }
  }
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
  const byToken = new Map<string, Record<Outcome, number>>();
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
        if (!sender) hidden += count;
        const outcome = sender ? await verifier.judge(crawler, shipped, sender) : 'unchecked';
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
      `Nothing can be told of ${counted(hidden, 'request')}: the log has the address of a proxy or CDN, and no forwarded one. Log X-Forwarded-For.`,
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
