// From witnesses back to patterns that can be written into a file.

import { GOOGLE, READINGS, STANDARD } from '../../engine/readings';
import { compileRule, type Rule } from '../../engine/matching/rule';
import { percentEncode, subjectOf } from '../../engine/matching/url';
import { covers, GAP } from '../../engine/matching/witness';
import { parseLine } from '../../syntax/parse';

/** More extra rules than this would make the file unreadable. */
export const MOST_EXTRA_RULES = 200;

export const ruleFor = (pattern: string, allow: boolean, reading = STANDARD): Rule =>
  compileRule(parseLine(`${allow ? 'Allow' : 'Disallow'}: ${pattern}`), reading)[0]!;

export const disallowing = (pattern: string): Rule => ruleFor(pattern, false);

/** Its rank for the parser that counts it shortest. */
export const leastRankOf = ({ line, rank }: Rule): number =>
  Math.min(...READINGS.map((reading) => compileRule(line, reading)[0]?.rank ?? rank));

export function asPattern(witness: string): string {
  const pattern = witness.replace(/[*$]/g, percentEncode).replaceAll(GAP, '*');
  return pattern.endsWith('*') ? pattern.slice(0, -1) : `${pattern}$`;
}

/** The pattern for one URL or, with `isPrefix`, for all that start so. */
export const patternForUrl = (url: string, isPrefix = false): string =>
  asPattern(subjectOf(url, GOOGLE) + (isPrefix ? GAP : ''));

/** Drops the witnesses that another one already stands for. */
export function widest(witnesses: ReadonlySet<string>): string[] {
  if (witnesses.size > MOST_EXTRA_RULES) return [...witnesses];
  const rules = [...witnesses].map((witness) => ({ witness, rule: disallowing(asPattern(witness)) }));
  return rules.filter((a) => !rules.some((b) => a !== b && covers(b.rule, a.rule))).map(({ witness }) => witness);
}

/** A pattern for the witness that beats `rival`. Repeating a wildcard adds length without changing what matches. */
export function outranking(witness: string, rival: Rule, allow = !rival.allow): string {
  const pattern = asPattern(witness);
  const missing = Math.ceil((rival.rank - ruleFor(pattern, allow).rank) / 2);
  if (missing <= 0) return pattern;
  return pattern.endsWith('$') ? pattern.replace('*', '*'.repeat(missing + 1)) : pattern + '*'.repeat(missing);
}
