import { Budget } from '../policy/budget';
import { STANDARD } from '../policy/reading';
import { compileRule, mayOverlap, type Rule } from '../policy/rule';
import { isUrl, pathOf, percentEncode } from '../policy/url';
import { covers, GAP, sharedWitnesses } from '../policy/witness';
import type { Line } from '../syntax/line';
import { parseLine } from '../syntax/parse';
import { OPENER } from '../syntax/templates';
import { clipped } from '../words';
import { Refusal, type Goal } from './goal';

/** More extra rules than this would make the file unreadable. */
const MOST_COUNTER_RULES = 40;

/** A folder, path or URL as a person gives it, as a pattern that stays one value on one line. */
export function patternFor(path: string): string {
  const typed = path.trim();
  if (!typed || /[\p{Cc}#]/u.test(typed) || OPENER.test(typed)) {
    throw new Refusal(
      `${JSON.stringify(clipped(typed))} is no path. Give one such as /admin/, without # or line breaks.`,
    );
  }
  const pattern =
    typed[0] === '*'
      ? typed
      : /^https?:/i.test(typed) && isUrl(typed)
        ? pathOf(typed)
        : `/${typed.replace(/^\.?\//, '')}`;
  return pattern.replace(/\s/g, percentEncode);
}

const disallowing = (pattern: string): Rule => compileRule(parseLine(`Disallow: ${pattern}`), STANDARD)[0]!;

/** The rules that refuse `patterns` and leave every other verdict of `rules` as it is. */
export function closePaths(rules: readonly Line[], patterns: readonly string[]): Pick<Goal, 'keptRules' | 'newRules'> {
  const closed = patterns.map(disallowing);
  const newRules = new Set(patterns.map((pattern) => `Disallow: ${pattern}`));
  const budget = new Budget(200_000);
  const keptRules = rules.filter((line) => {
    if (line.googleRole !== 'allow') return line.value !== '';
    const allows = compileRule(line, STANDARD);
    const isInside = (allow: Rule): boolean => closed.some((path) => covers(path, allow));
    if (allows.length > 0 && allows.every(isInside) && !line.templated) return false;
    // An Allow that reaches beyond the paths has to stay, so a longer Disallow has to beat it inside them.
    for (const allow of allows) {
      for (const path of closed.filter((each) => allow.rank > each.rank && mayOverlap(allow, each))) {
        for (const witness of widest(sharedWitnesses(allow, path, budget)))
          newRules.add(`Disallow: ${outranking(witness, allow)}`);
      }
    }
    if (budget.exhausted || newRules.size > patterns.length + MOST_COUNTER_RULES) {
      throw new Refusal(
        `Allow rules such as the one on line ${line.index + 1} would reopen those paths. Narrow them first.`,
      );
    }
    return true;
  });
  for (const line of keptRules) if (line.role === 'disallow') newRules.delete(`Disallow: ${line.value}`);
  return { keptRules, newRules: [...newRules] };
}

const asPattern = (witness: string): string => {
  const pattern = witness.replace(/[*$]/g, percentEncode).replaceAll(GAP, '*');
  return pattern.endsWith('*') ? pattern.slice(0, -1) : `${pattern}$`;
};

/** Drops the witnesses that another one already stands for. */
function widest(witnesses: ReadonlySet<string>): string[] {
  if (witnesses.size > MOST_COUNTER_RULES * 4) return [...witnesses];
  const rules = [...witnesses].map((witness) => ({ witness, rule: disallowing(asPattern(witness)) }));
  return rules.filter((a) => !rules.some((b) => a !== b && covers(b.rule, a.rule))).map(({ witness }) => witness);
}

/** Repeating a wildcard adds length, and so rank, without changing what matches. */
function outranking(witness: string, allow: Rule): string {
  const pattern = asPattern(witness);
  const missing = Math.ceil((allow.rank - disallowing(pattern).rank) / 2);
  if (missing <= 0) return pattern;
  return pattern.endsWith('$') ? pattern.replace('*', '*'.repeat(missing + 1)) : pattern + '*'.repeat(missing);
}
