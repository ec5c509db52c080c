// A few numbers that rule out nearly every pair of rules: `/*.pdf` cannot cover `/print/`, which lacks the pair `df`.

import type { Rule } from '../matching/rule';

export interface Sketch {
  readonly rule: Rule;
  /** How many literal characters the pattern has. */
  readonly size: number;
  /** The same for rules with the same text. */
  readonly hash: number;
  /** Each pair of neighbouring literal characters sets a bit in one of the two. A rule has all the bits of its covers. */
  readonly pairs: number;
  readonly morePairs: number;
}

export function sketchOf(rule: Rule): Sketch {
  const { prefix, parts } = rule;
  let size = 0;
  let hash = 0;
  let pairs = 0;
  let morePairs = 0;
  for (let index = -1; index < parts.length; index++) {
    const piece = index < 0 ? prefix : parts[index]!;
    const { length } = piece;
    size += length;
    for (let at = 1, before = length > 0 ? piece.charCodeAt(0) : 0; at < length; at++) {
      const code = piece.charCodeAt(at);
      const mixed = Math.imul((before << 8) | code, 0x9e3779b1);
      // The top bit picks the number, and the next five the bit. A branch here would be mispredicted half of the time.
      const bit = 1 << (mixed >>> 26);
      pairs |= bit & ~(mixed >> 31);
      morePairs |= bit & (mixed >> 31);
      hash = (Math.imul(hash, 31) + mixed) | 0;
      before = code;
    }
  }
  // Numbers of 31 bits need no memory of their own.
  return { rule, size, hash: hash >>> 8, pairs: pairs >> 1, morePairs: morePairs >> 1 };
}

/** A quick test that is never wrongly false. */
export const mayCover = (wider: Sketch, narrower: Sketch): boolean =>
  ((wider.pairs & ~narrower.pairs) | (wider.morePairs & ~narrower.morePairs)) === 0;

/** Those whose hash may come twice. Counting is far quicker than putting every text into a map. */
export function mayRepeat(sketches: readonly Sketch[]): Sketch[] {
  const counts = new Uint8ClampedArray(Math.max(64, 2 ** (36 - Math.clz32(sketches.length))));
  const last = counts.length - 1;
  for (const { hash } of sketches) counts[hash & last]!++;
  return sketches.filter(({ hash }) => counts[hash & last]! > 1);
}
