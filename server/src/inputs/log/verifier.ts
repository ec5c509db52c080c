// Whether one address is a crawler's, by its operator's lists and by DNS.

import { crawlersOfOperator } from '../../crawlers/catalogue';
import type { Crawler } from '../../crawlers/crawler';
import { counted } from '../../english';
import type { Verification } from '../../protocol';
import { messageOf } from '../../userError';
import { asText, type Host } from '../host';
import { type Address } from '../ipAddress';
import { get } from '../web';
import { Ranges, type Sender } from './addresses';

const MOST_LOOKUPS = 2000;
/** A server that fails so often would take minutes more. */
const MOST_FAILURES = 100;
const LIST = { login: undefined, limit: 10 * 1024 * 1024, timeoutMs: 10_000 };

export type SenderStatus = keyof Verification;

interface AddressList {
  readonly ranges: Ranges;
  /** It has the usual shape, so we have read all of it and what it lacks is not the crawler's. */
  readonly isWhole: boolean;
}

export const listsOf = ({ ipRangesUrl, secondIpRangesUrl, controlOnly }: Crawler): string[] =>
  controlOnly ? [] : [ipRangesUrl ?? [], secondIpRangesUrl ?? []].flat();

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

export class Verifier {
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

  async judge(crawler: Crawler, shipped: Ranges, { address, mayBeProxy }: Sender): Promise<SenderStatus> {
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
    return mayBeProxy || crawler.listLacksSome || isMasked || siblings.some(isListedFor)
      ? 'unchecked'
      : 'notFromOperator';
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
