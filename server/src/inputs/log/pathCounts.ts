// The requests of one crawler for each URL. Too many URLs are thinned to a sample whose sums stay right on average.

import { copyOf } from './request';

/** In minutes since 1970, and 0 for never. */
export interface Visits {
  last: number;
  /** The last request that the server did not reject. */
  lastServed: number;
}

export function noteVisit(visits: Visits, minute: number, isRejected: boolean): void {
  if (minute > visits.last) visits.last = minute;
  if (!isRejected && minute > visits.lastServed) visits.lastServed = minute;
}

export interface PathCount extends Visits {
  /** How many requests it stands for. */
  requests: number;
  bytes: number;
  /** How many were really counted for it. */
  seen: number;
}

/** What an entry takes, beside its characters. */
const ENTRY_BYTES = 146;

export class PathCounts {
  byPath = new Map<string, PathCount>();
  isSample = false;
  /** In bytes, roughly. */
  size = 0;
  private seed = 1;

  /** Returns by how much it has grown. */
  add(path: string, bytes: number, minute: number, isRejected: boolean): number {
    const count = this.byPath.get(path);
    if (count) {
      count.requests++;
      count.seen++;
      count.bytes += bytes;
      noteVisit(count, minute, isRejected);
      return 0;
    }
    this.byPath.set(copyOf(path), { requests: 1, bytes, seen: 1, last: minute, lastServed: isRejected ? 0 : minute });
    this.size += ENTRY_BYTES + path.length;
    return ENTRY_BYTES + path.length;
  }

  /** Takes the rarer URLs in pairs. One of each, drawn by its share, then stands for both. */
  thin(): void {
    const weights = Float64Array.from(this.byPath.values(), ({ requests }) => requests).sort();
    const most = weights[Math.floor(weights.length * 0.8)] ?? 0;
    const kept = new Map<string, PathCount>();
    let waiting: [string, PathCount] | undefined;
    for (const entry of this.byPath) {
      if (entry[1].requests > most) kept.set(...entry);
      else if (!waiting) waiting = entry;
      else {
        const sum = waiting[1].requests + entry[1].requests;
        const [path, count] = this.random() * sum < entry[1].requests ? entry : waiting;
        count.bytes *= sum / count.requests;
        count.requests = sum;
        kept.set(path, count);
        waiting = undefined;
      }
    }
    if (waiting) kept.set(...waiting);
    this.isSample ||= kept.size < this.byPath.size;
    this.byPath = kept;
    this.size = 0;
    for (const path of kept.keys()) this.size += ENTRY_BYTES + path.length;
  }

  /** Seeded, so that one log always gives one answer. */
  private random(): number {
    return (this.seed = (this.seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  }
}
