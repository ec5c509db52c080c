// A witness is a stand-in URL with GAP wherever a pattern accepts any text. No pattern can contain GAP, so
// a rule that matches a witness matches every URL that the witness stands for. That turns questions
// about all URLs into a few ordinary matches.

import type { Budget } from '../budgets';
import { matches, type Pattern, type Rule } from './rule';

export const GAP = '#';

export const ANY_URL = `/${GAP}`;

/** Witnesses that together stand for exactly the URLs that the pattern matches. */
export function witnessesOf({ prefix, parts, anchored }: Pattern): string[] {
  const ending = anchored ? '' : GAP;
  if (parts.length === 0) return [(prefix || '/') + ending];
  const rest = parts.join(GAP) + ending;
  if (prefix) return [prefix + GAP + rest];
  // Every URL starts with a slash, which may be the pattern's own.
  return rest[0] === '/' ? [rest, ANY_URL + rest] : [ANY_URL + rest];
}

/** The pattern that matches exactly the URLs that the witness stands for. */
export function patternOf(witness: string): Pattern {
  const [prefix = '', ...parts] = witness.split(GAP);
  return { prefix, parts: parts.filter(Boolean), anchored: !witness.endsWith(GAP) };
}

/**
 * Text that every rule which covers this one matches. A pattern's own text will mostly do, and saves building a
 * witness: its `*` can no more be part of a pattern than a gap can.
 */
export const probeOf = (rule: Rule): string =>
  rule.line.isSimple && rule.prefix !== '' && !rule.text.endsWith('$') ? rule.text : witnessesOf(rule)[0]!;

export function covers(wider: Pattern, narrower: Pattern): boolean {
  return witnessesOf(narrower).every((witness) => matches(wider, witness));
}

/** Witnesses that together stand for the URLs that both patterns match. Incomplete once the budget is spent. */
export function sharedWitnesses(first: Pattern, second: Pattern, budget: Budget): Set<string> {
  if (covers(first, second)) return new Set(witnessesOf(second));
  if (covers(second, first)) return new Set(witnessesOf(first));
  const found = new Set<string>();
  for (const a of witnessesOf(first)) for (const b of witnessesOf(second)) interleave(a, b, found, budget);
  return found;
}

function interleave(a: string, b: string, found: Set<string>, budget: Budget): void {
  const pending: [number, number, string][] = [[0, 0, '']];
  while (pending.length > 0) {
    const [i, j, built] = pending.pop()!;
    // Long stand-ins cost memory as well as time.
    if (!budget.spend(1 + (built.length >> 6))) return;
    const left = a[i];
    const right = b[j];
    if (left === GAP && right === GAP) {
      const opened = built.endsWith(GAP) ? built : built + GAP;
      pending.push([i + 1, j, opened], [i, j + 1, opened]);
    } else if (left === GAP) {
      // The gap either swallows the other side's character or ends before it.
      if (right !== undefined) pending.push([i, j + 1, built + right]);
      if (a[i + 1] === right) pending.push([i + 1, j, built]);
    } else if (right === GAP) {
      if (left !== undefined) pending.push([i + 1, j, built + left]);
      if (b[j + 1] === left) pending.push([i, j + 1, built]);
    } else if (left === right) {
      if (left === undefined) found.add(built);
      else pending.push([i + 1, j + 1, built + left]);
    }
  }
}

/** Real URLs that a witness stands for, the most natural first. */
export function examplesOf(witness: string): string[] {
  const open = witness.endsWith(GAP);
  const body = open ? witness.slice(0, -1) : witness;
  const endsInParameter =
    /^[^?]*#\w{1,40}=[^#]*$/.test(body.slice(0, 200)) && body.indexOf(GAP) === body.lastIndexOf(GAP);
  return [...(endsInParameter ? ['page?'] : []), 'page', 'x', '0', 'zq', '~', '!', '%00'].flatMap((filler) => {
    const filled = body.replaceAll(GAP, filler);
    return open ? [filled, filled + filler] : [filled];
  });
}
