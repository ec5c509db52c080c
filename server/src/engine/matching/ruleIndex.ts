import type { Budget } from '../budgets';
import { isSameRule, matches, type Rule } from './rule';

/** How many wildcard rules may share a prefix before they are filed under a later part. */
const CROWD = 4;

const SEED = 0x811c9dc5 | 0;
const extend = (hash: number, code: number): number => Math.imul(hash ^ code, 0x9e3779b1);

/** Hashes the last three characters of a window that takes one byte for each. */
const hashTriple = (window: number): number => Math.imul(window << 8, 0x85ebca6b);

function forEachTriple({ parts }: Rule, visit: (hash: number) => void): void {
  for (const part of parts) {
    for (let offset = 0, window = 0; offset < part.length; offset++) {
      window = (window << 8) | part.charCodeAt(offset);
      if (offset >= 2) visit(hashTriple(window));
    }
  }
}

/**
 * Finds the matching rules without trying them all. A rule is filed under the hash of its prefix, or of its rarest three
 * characters after a wildcard, and one pass over a URL meets both kinds of hash. The table is flat arrays, since
 * it is built again after every edit.
 */
export class RuleIndex {
  /** Positions in `rules`, plus one; 0 ends a chain. */
  private readonly byPrefix: Int32Array;
  private byTriple: Int32Array | undefined;
  private readonly next: Int32Array;
  private readonly hashes: Int32Array;
  private readonly shift: number;
  private longestPrefix = 0;

  constructor(private readonly rules: readonly Rule[]) {
    this.shift = Math.clz32(rules.length * 8);
    this.byPrefix = new Int32Array(2 ** (32 - this.shift));
    this.next = new Int32Array(rules.length + 1);
    this.hashes = new Int32Array(rules.length + 1);
    const crowded: number[] = [];
    rules.forEach((rule, position) => {
      const { prefix, parts } = rule;
      let hash = SEED;
      for (let offset = 0; offset < prefix.length; offset++) hash = extend(hash, prefix.charCodeAt(offset));
      if (parts.length > 0 && this.isCrowded(hash) && parts.some((part) => part.length >= 3)) {
        crowded.push(position);
      } else {
        this.add(this.byPrefix, hash, position);
        this.longestPrefix = Math.max(this.longestPrefix, prefix.length);
      }
    });
    if (crowded.length > 0) this.fileByRarestTriple(crowded);
  }

  private isCrowded(hash: number): boolean {
    let length = 0;
    for (let entry = this.byPrefix[hash >>> this.shift]!; entry !== 0 && length < CROWD; entry = this.next[entry]!)
      length++;
    return length === CROWD;
  }

  private fileByRarestTriple(positions: readonly number[]): void {
    const { rules, shift } = this;
    const uses = new Int32Array(this.byPrefix.length);
    for (const position of positions) forEachTriple(rules[position]!, (hash) => uses[hash >>> shift]!++);
    this.byTriple = new Int32Array(uses.length);
    for (const position of positions) {
      let [rarest, fewest] = [0, Infinity];
      forEachTriple(rules[position]!, (hash) => {
        if (uses[hash >>> shift]! >= fewest) return;
        rarest = hash;
        fewest = uses[hash >>> shift]!;
      });
      this.add(this.byTriple, rarest, position);
    }
  }

  private add(table: Int32Array, hash: number, position: number): void {
    const rule = this.rules[position]!;
    const slot = hash >>> this.shift;
    // Thousands of copies of one rule would otherwise all be tried for every URL.
    for (let other = table[slot]!, steps = 0; other !== 0 && steps < CROWD; other = this.next[other]!, steps++) {
      if (isSameRule(this.rules[other - 1]!, rule)) return;
    }
    this.hashes[position + 1] = hash;
    this.next[position + 1] = table[slot]!;
    table[slot] = position + 1;
  }

  /** Adds the rules that match to `matched`. One may be added twice. */
  collect(subject: string, matched: Rule[], budget?: Budget): void {
    const { byPrefix, byTriple, shift, longestPrefix } = this;
    const end = byTriple ? subject.length : Math.min(subject.length, longestPrefix);
    // In a long URL the same three characters can come thousands of times.
    const seen = subject.length > 500 ? new Set<number>() : undefined;
    let tried = this.tryChain(byPrefix[SEED >>> shift]!, SEED, subject, matched);
    for (let offset = 0, hash = SEED, window = 0; offset < end; offset++) {
      const code = subject.charCodeAt(offset);
      hash = extend(hash, code);
      const first = offset < longestPrefix ? byPrefix[hash >>> shift]! : 0;
      if (first !== 0) tried += this.tryChain(first, hash, subject, matched);
      if (!byTriple) continue;
      window = (window << 8) | code;
      const triple = hashTriple(window);
      const entry = byTriple[triple >>> shift]!;
      if (entry === 0 || seen?.has(triple)) continue;
      seen?.add(triple);
      tried += this.tryChain(entry, triple, subject, matched);
    }
    budget?.spend((1 + tried) * (1 + (subject.length >> 7)));
  }

  private tryChain(first: number, hash: number, subject: string, matched: Rule[]): number {
    let tried = 0;
    for (let entry = first; entry !== 0; entry = this.next[entry]!) {
      if (this.hashes[entry] !== hash) continue;
      const rule = this.rules[entry - 1]!;
      if (matches(rule, subject)) matched.push(rule);
      tried++;
    }
    return tried;
  }
}
