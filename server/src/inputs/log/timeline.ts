// When one crawler came: by the minute, and more coarsely for older minutes once there are too many.

const ENTRY_BYTES = 40;
const MOST_COARSE = 500;
const RECENT_MINUTES = 10;
const DAY = 1440;
const ROUND_WIDTHS = [1, 2, 5, 10, 15, 30, 60, 120, 180, 240, 360, 720];

export const minuteOf = (time: number): number => Math.floor(time / 60_000);

export class Timeline {
  minutes = new Map<number, number>();
  /** A minute may have been counted in two parts, so the real peak may be higher. */
  isPeakUnsure = false;
  private coarse = new Map<number, number>();
  private width = 1;
  private foldedPeak = 0;
  private folded = { first: Infinity, last: -Infinity };
  private latest = 0;

  get size(): number {
    return this.minutes.size * ENTRY_BYTES;
  }

  get isFolded(): boolean {
    return this.coarse.size > 0;
  }

  /** Returns by how much it has grown. */
  add(time: number): number {
    const minute = (this.latest = minuteOf(time));
    const count = this.minutes.get(minute) ?? 0;
    this.minutes.set(minute, count + 1);
    if (count > 0) return 0;
    this.isPeakUnsure ||= minute >= this.folded.first && minute <= this.folded.last;
    return ENTRY_BYTES;
  }

  thin(): void {
    const recent = new Map<number, number>();
    for (const [minute, count] of this.minutes) {
      if (Math.abs(minute - this.latest) <= RECENT_MINUTES) recent.set(minute, count);
      else this.fold(minute, count);
    }
    this.minutes = recent;
  }

  /** The most requests in this many minutes. */
  peak(length = 1): number {
    let [most, sum, from] = [this.foldedPeak, 0, 0];
    const minutes = Float64Array.from(this.minutes.keys()).sort();
    for (const minute of minutes) {
      sum += this.minutes.get(minute)!;
      while (minutes[from]! <= minute - length) sum -= this.minutes.get(minutes[from++]!)!;
      most = Math.max(most, sum);
    }
    return most;
  }

  /** The requests in equal parts of a stretch of time, at most `count`. Round parts keep a daily rhythm from looking like noise. */
  chart(from: number, to: number, count: number): number[] {
    const length = minuteOf(to) - minuteOf(from) + 1;
    const width =
      ROUND_WIDTHS.find((each) => each * (count - 1) >= length) ?? Math.ceil(length / (count - 1) / DAY) * DAY;
    const first = Math.floor(minuteOf(from) / width);
    const bars = new Array<number>(Math.floor(minuteOf(to) / width) - first + 1).fill(0);
    for (const [minute, requests] of [...this.coarse, ...this.minutes])
      bars[Math.max(0, Math.floor(minute / width) - first)]! += requests;
    return bars;
  }

  private fold(minute: number, count: number): void {
    this.foldedPeak = Math.max(this.foldedPeak, count);
    this.folded = { first: Math.min(this.folded.first, minute), last: Math.max(this.folded.last, minute) };
    const addTo = (map: Map<number, number>, at: number, more: number): void => {
      const start = at - (at % this.width);
      map.set(start, (map.get(start) ?? 0) + more);
    };
    addTo(this.coarse, minute, count);
    while (this.coarse.size > MOST_COARSE) {
      const wider = new Map<number, number>();
      this.width *= 2;
      for (const [start, sum] of this.coarse) addTo(wider, start, sum);
      this.coarse = wider;
    }
  }
}
