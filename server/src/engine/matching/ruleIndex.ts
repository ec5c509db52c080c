// Finds the matching rules without trying them all. A rule is filed under a hash of text that a URL must contain:
//
//     Disallow: /shop/           under its prefix, `/shop/`
//     Disallow: /*/print.html    under its longest part, `/print.html`, once several rules have the prefix `/`
//
// One pass over a URL meets both kinds. The tables are flat arrays, since they are built again after every edit.

import type { Budget } from '../budgets';
import { isSameRule, matches, type Rule } from './rule';

/** How many wildcard rules may share a prefix before they are filed under a later part. */
const CROWD = 3;

/** A part is known by its end. Each length up to this one is a bit in a 32-bit number. */
const LONGEST_KEY = 24;
const WINDOW = 4;
const ASCII = 128;

const PREFIX_SEED = 0x811c9dc5 | 0;
const PART_SEED = 0x2545f491;
const extend = (hash: number, code: number): number => Math.imul(hash ^ code, 0x9e3779b1);

/** The last 32 characters of the URL that is being searched. */
const recent = new Uint8Array(32);

const longestOf = (parts: readonly string[]): string => parts.reduce((a, b) => (b.length >= a.length ? b : a));

export class RuleIndex {
  /** By hash: a position in `rules` plus one, where a chain starts. 0 ends a chain. */
  private readonly chains: Int32Array;
  private readonly next: Int32Array;
  private readonly hashes: Int32Array;
  /** The search that last tried each rule, since a part can come many times in one URL. */
  private readonly triedIn: Int32Array;
  /** By ending, which is a key's last four characters or a shorter key's last one: the lengths of those keys. */
  private readonly lengths: Int32Array;
  /** The highest rank in each chain and for each ending, so that a search can pass over those that are too weak. */
  private readonly highestInChain: Int32Array;
  private readonly highestByEnding: Int32Array;
  private readonly shift: number;
  private longestPrefix = 0;
  private hasParts = false;
  private searches = 0;

  constructor(private readonly rules: readonly Rule[]) {
    // Empty slots spare a search many false starts, until the tables outgrow the processor's cache.
    this.shift = Math.clz32(Math.min(rules.length * 16, 12_000 + rules.length * 2));
    const slots = 2 ** (32 - this.shift);
    // Asking for memory once takes less time, which counts for the many small groups.
    const memory = new Int32Array(4 * slots + 2 * ASCII + 3 * (rules.length + 1));
    let used = 0;
    const take = (length: number): Int32Array => memory.subarray(used, (used += length));
    this.chains = take(slots);
    this.highestInChain = take(slots);
    this.lengths = take(ASCII + slots);
    this.highestByEnding = take(ASCII + slots);
    this.next = take(rules.length + 1);
    this.hashes = take(rules.length + 1);
    this.triedIn = take(rules.length + 1);
    for (let position = 0; position < rules.length; position++) this.file(position);
  }

  private file(position: number): void {
    const { prefix, parts, rank } = this.rules[position]!;
    let hash = PREFIX_SEED;
    for (let offset = 0; offset < prefix.length; offset++) hash = extend(hash, prefix.charCodeAt(offset));
    if (parts.length === 0 || !this.isCrowded(hash)) {
      if (prefix.length > this.longestPrefix) this.longestPrefix = prefix.length;
      return this.add(hash, position);
    }
    const part = longestOf(parts);
    const length = Math.min(part.length, LONGEST_KEY);
    let window = 0;
    hash = PART_SEED;
    for (let back = 0; back < length; back++) {
      const code = part.charCodeAt(part.length - 1 - back);
      hash = extend(hash, code);
      if (back < WINDOW) window |= code << (8 * back);
    }
    const ending = length < WINDOW ? window & (ASCII - 1) : ASCII + (extend(PART_SEED, window) >>> this.shift);
    this.lengths[ending]! |= 1 << (length - 1);
    this.highestByEnding[ending] = Math.max(this.highestByEnding[ending]!, rank);
    this.hasParts = true;
    this.add(hash, position);
  }

  private isCrowded(hash: number): boolean {
    let length = 0;
    for (let entry = this.chains[hash >>> this.shift]!; entry !== 0 && length < CROWD; entry = this.next[entry]!)
      length++;
    return length === CROWD;
  }

  private add(hash: number, position: number): void {
    const slot = hash >>> this.shift;
    // Thousands of copies of one rule would otherwise all be tried for every URL.
    for (let other = this.chains[slot]!, steps = 0; other !== 0 && steps <= CROWD; other = this.next[other]!, steps++) {
      if (this.hashes[other] === hash && isSameRule(this.rules[other - 1]!, this.rules[position]!)) return;
    }
    this.highestInChain[slot] = Math.max(this.highestInChain[slot]!, this.rules[position]!.rank);
    this.hashes[position + 1] = hash;
    this.next[position + 1] = this.chains[slot]!;
    this.chains[slot] = position + 1;
  }

  /** Adds the rules that match, and outrank `floor`, to `matched`. */
  collect(subject: string, floor: number, except: Rule | undefined, matched: Rule[], budget?: Budget): void {
    const { highestInChain, highestByEnding, shift, longestPrefix, hasParts } = this;
    const end = hasParts ? subject.length : Math.min(subject.length, longestPrefix);
    this.searches = (this.searches + 1) | 0 || 1;
    let tried = this.tryChain(PREFIX_SEED, subject, floor, except, matched);
    for (let offset = 0, hash = PREFIX_SEED, window = 0; offset < end; offset++) {
      const code = subject.charCodeAt(offset);
      hash = extend(hash, code);
      if (offset < longestPrefix && highestInChain[hash >>> shift]! > floor)
        tried += this.tryChain(hash, subject, floor, except, matched);
      if (!hasParts) continue;
      recent[offset & 31] = code;
      window = (window << 8) | code;
      const ending = ASCII + (extend(PART_SEED, window) >>> shift);
      let lengths = highestByEnding[ending]! > floor ? this.lengths[ending]! : 0;
      if (highestByEnding[code]! > floor) lengths |= this.lengths[code]!;
      for (let at = offset, key = PART_SEED; lengths !== 0 && at >= 0; at--, lengths >>>= 1) {
        key = extend(key, recent[at & 31]!);
        if ((lengths & 1) !== 0 && highestInChain[key >>> shift]! > floor)
          tried += this.tryChain(key, subject, floor, except, matched);
      }
    }
    budget?.spend((1 + tried) * (1 + (subject.length >> 7)));
  }

  private tryChain(hash: number, subject: string, floor: number, except: Rule | undefined, matched: Rule[]): number {
    let tried = 0;
    for (let entry = this.chains[hash >>> this.shift]!; entry !== 0; entry = this.next[entry]!) {
      if (this.hashes[entry] !== hash) continue;
      if (this.triedIn[entry] === this.searches) break;
      this.triedIn[entry] = this.searches;
      const rule = this.rules[entry - 1]!;
      if (rule.rank > floor && rule !== except && matches(rule, subject)) matched.push(rule);
      tried++;
    }
    return tried;
  }
}
