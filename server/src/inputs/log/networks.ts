// Where visitors come from, roughly. A network that carries many of them may be a proxy that we do not know.

import { copyOf, type LogRequest } from './request';

const MOST_NETWORKS = 20_000;
const ALL_UP_TO = 1000;
const THEN_EVERY = 101;
const CROWDED = { share: 0.01, requests: 3 };

/** The first two numbers of the address. */
const networkOf = (address: string): string => /^(?:::ffff:)?([^.:]{0,4}[.:][^.:]{0,4})/.exec(address)?.[1] ?? '';

export class NetworkSample {
  private readonly counts = new Map<string, number>();
  private seen = 0;
  private sampled = 0;

  add(request: LogRequest): void {
    if (++this.seen > ALL_UP_TO && this.seen % THEN_EVERY !== 0) return;
    this.sampled++;
    const network = networkOf(request.route().peer ?? '');
    const count = this.counts.get(network) ?? 0;
    if (count > 0 || this.counts.size < MOST_NETWORKS) this.counts.set(copyOf(network), count + 1);
  }

  isCrowded(address: string): boolean {
    return (this.counts.get(networkOf(address)) ?? 0) >= Math.max(CROWDED.requests, this.sampled * CROWDED.share);
  }
}
