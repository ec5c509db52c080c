import { addressOf, isPublic, type Address } from '../ipAddress';
import type { Route } from './request';

/** IPv4 has its place among the IPv6 numbers, as `::ffff:a.b.c.d`. */
const numberOf = (address: Address): bigint =>
  address.toByteArray().reduce((sum, byte) => (sum << 8n) + BigInt(byte), address.kind() === 'ipv4' ? 0xffffn : 0n);

/** Nobody's crawler has as much as this, so such a prefix is a mistake in the list. */
const SHORTEST_PREFIX = 8;

export class Ranges {
  /** By the number of free bits, and then by the bits that are fixed. */
  private readonly byWidth = new Map<bigint, Map<bigint, string>>();

  constructor(ranges: Iterable<string>) {
    for (const range of ranges) {
      const [text = '', length] = range.split('/');
      const address = addressOf(text);
      const bits = text.includes(':') ? 128 : 32;
      const fixed = Number(length ?? bits);
      if (!address || !Number.isInteger(fixed) || fixed < SHORTEST_PREFIX || fixed > bits) continue;
      const width = BigInt(bits - fixed);
      this.byWidth.set(
        width,
        (this.byWidth.get(width) ?? new Map<bigint, string>()).set(numberOf(address) >> width, range),
      );
    }
  }

  get isEmpty(): boolean {
    return this.byWidth.size === 0;
  }

  /** The range that holds it. */
  find(address: Address): string | undefined {
    const number = numberOf(address);
    for (const [width, ranges] of this.byWidth) if (ranges.has(number >> width)) return ranges.get(number >> width);
    return undefined;
  }
}

/** From cloudflare.com/ips. */
const CLOUDFLARE = new Ranges(
  `103.21.244.0/22 103.22.200.0/22 103.31.4.0/22 104.16.0.0/13 104.24.0.0/14 108.162.192.0/18 131.0.72.0/22
  141.101.64.0/18 162.158.0.0/15 172.64.0.0/13 173.245.48.0/20 188.114.96.0/20 190.93.240.0/20 197.234.240.0/22
  198.41.128.0/17 2400:cb00::/32 2405:8100::/32 2405:b500::/32 2606:4700::/32 2803:f800::/32 2a06:98c0::/29
  2c0f:f248::/32`.split(/\s+/),
);

const isProxy = (address: Address): boolean => !isPublic(address) || CLOUDFLARE.find(address) !== undefined;

export interface Sender {
  readonly address: Address;
  /** It says that it forwards for another, so it may be a proxy that we do not know. */
  readonly mayBeProxy: boolean;
}

/**
 * The nearest address that is no proxy; absent where there is none. Anyone can send X-Forwarded-For, so it is followed
 * only through known proxies, and through the peer where `peerIsProxy`.
 */
export function senderOf({ peer = '', forwarded = '' }: Omit<Route, 'host'>, peerIsProxy = false): Sender | undefined {
  const chain = [...forwarded.split(/[\s,]+/).filter(Boolean), peer].map(addressOf);
  const last = chain.at(-1);
  if (chain.length > 1 && (!last || (peerIsProxy && !isProxy(last)))) chain.pop();
  const at = chain.findLastIndex((address) => !address || !isProxy(address));
  const address = chain[at];
  return (
    address && {
      address,
      mayBeProxy: chain.slice(0, at).some((each) => each && each.toString() !== address.toString()),
    }
  );
}
