// Rules sorted by rank. Only a few ranks can make a rule needless, so trying their sketches one after another is
// mostly several times quicker than a search of the index.

import type { Budget } from '../budgets';
import { HIGHEST_RANK, type Rule } from '../matching/rule';
import { mayCover, type Sketch } from './sketch';

/** A search of the index costs as much as trying this many sketches, or as matching this many that pass. */
const RUNGS_PER_SEARCH = 400;
const MOST_MATCHED = 32;

/** Building the index costs more, so some long runs are tried before it is. */
const RUNGS_PER_RULE = 20;

export const TOO_MANY = 'too many';

export type RuleTest = (other: Rule, rule: Rule) => boolean;

const zeros = (length: number): number[] => new Array<number>(length).fill(0);

export class RuleLadder {
  /** Of equal ranks, the first in the file comes last. */
  private readonly rungs: Sketch[];
  /** Those of `rungs`, side by side in memory. */
  private readonly pairs: number[];
  /** For each rank, where the rules of that rank or more start. */
  private readonly starts: number[];
  /** For each size, where the last rule that is no larger ends. */
  private readonly ends: number[];
  private spareRungs: number;

  /** It takes the sketches that are `isWanted`. */
  constructor(sketches: readonly Sketch[], isWanted: (sketch: Sketch) => boolean, budget: Budget) {
    const rankOf = ({ rule }: Sketch): number => Math.min(rule.rank, HIGHEST_RANK);
    const starts: number[] = (this.starts = [0]);
    sketches.forEach((sketch) => {
      if (!isWanted(sketch)) return;
      const rank = rankOf(sketch);
      while (starts.length < rank + 2) starts.push(0);
      starts[rank]!++;
    });
    budget.spend(starts.length >> 6);
    for (let rank = 1; rank < starts.length; rank++) starts[rank]! += starts[rank - 1]!;
    const count = starts.at(-1)!;
    const ends = (this.ends = zeros((starts.length >> 1) + 1));
    const rungs = (this.rungs = new Array<Sketch>(count));
    const pairs = (this.pairs = zeros(count));
    this.spareRungs = sketches.length * RUNGS_PER_RULE;
    sketches.forEach((sketch) => {
      if (!isWanted(sketch)) return;
      const at = --starts[rankOf(sketch)]!;
      const size = Math.min(sketch.size, ends.length - 1);
      rungs[at] = sketch;
      pairs[at] = sketch.pairs;
      ends[size] = Math.max(ends[size]!, at + 1);
    });
    for (let size = 1; size < ends.length; size++) ends[size] = Math.max(ends[size]!, ends[size - 1]!);
  }

  /** The strongest rule between the two ranks that `isCover` accepts for that of `sketch`. */
  search(sketch: Sketch, floor: number, ceiling: number, isCover: RuleTest): Rule | undefined | typeof TOO_MANY {
    const { starts, ends, pairs, rungs } = this;
    // A cover has no more literal characters, but for the slash that every URL starts with.
    const largest = sketch.size + (sketch.rule.prefix === '' ? 1 : 0);
    const start = starts[Math.min(floor + 1, starts.length - 1)]!;
    const end = Math.min(starts[Math.min(ceiling, starts.length - 1)]!, ends[Math.min(largest, ends.length - 1)]!);
    if (this.spareRungs >= 0) this.spareRungs += RUNGS_PER_SEARCH - Math.max(0, end - start);
    if (this.spareRungs < 0 && end - start > RUNGS_PER_SEARCH) return TOO_MANY;
    const absent = ~sketch.pairs;
    for (let at = end - 1, matched = 0; at >= start; at--) {
      if ((pairs[at]! & absent) !== 0 || !mayCover(rungs[at]!, sketch)) continue;
      if (isCover(rungs[at]!.rule, sketch.rule)) return rungs[at]!.rule;
      if (++matched > MOST_MATCHED) return TOO_MANY;
    }
    return undefined;
  }
}
