// From witnesses back to patterns that can be written into a file.

import { STANDARD } from '../../engine/readings';
import { compileRule, type Rule } from '../../engine/matching/rule';
import { percentEncode } from '../../engine/matching/url';
import { covers, GAP } from '../../engine/matching/witness';
import { parseLine } from '../../syntax/parse';

/** More extra rules than this would make the file unreadable. */
export const MOST_EXTRA_RULES = 40;

export const disallowing = (pattern: string): Rule => compileRule(parseLine(`Disallow: ${pattern}`), STANDARD)[0]!;

export function asPattern(witness: string): string {
  const pattern = witness.replace(/[*$]/g, percentEncode).replaceAll(GAP, '*');
  return pattern.endsWith('*') ? pattern.slice(0, -1) : `${pattern}$`;
}

/** Drops the witnesses that another one already stands for. */
export function widest(witnesses: ReadonlySet<string>): string[] {
  if (witnesses.size > MOST_EXTRA_RULES * 4) return [...witnesses];
  const rules = [...witnesses].map((witness) => ({ witness, rule: disallowing(asPattern(witness)) }));
  return rules.filter((a) => !rules.some((b) => a !== b && covers(b.rule, a.rule))).map(({ witness }) => witness);
}

/** A pattern for the witness that beats `rival`. Repeating a wildcard adds length without changing what matches. */
export function outranking(witness: string, rival: Rule): string {
  const pattern = asPattern(witness);
  const missing = Math.ceil((rival.rank - disallowing(pattern).rank) / 2);
  if (missing <= 0) return pattern;
  return pattern.endsWith('$') ? pattern.replace('*', '*'.repeat(missing + 1)) : pattern + '*'.repeat(missing);
}
