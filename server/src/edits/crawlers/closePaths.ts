import { Budget } from '../../engine/budgets';
import { STANDARD } from '../../engine/readings';
import { compileRule, mayOverlap, type Rule } from '../../engine/matching/rule';
import { covers, sharedWitnesses } from '../../engine/matching/witness';
import type { Line } from '../../syntax/line';
import { UserError } from '../../userError';
import type { GroupPlan } from './groupPlan';
import { disallowing, MOST_EXTRA_RULES, outranking, widest } from './patterns';

/** The rules that refuse `patterns` and leave every other verdict of `rules` as it is. */
export function closePaths(
  rules: readonly Line[],
  patterns: readonly string[],
): Pick<GroupPlan, 'keptRules' | 'newRules'> {
  const closed = patterns.map(disallowing);
  const newRules = new Set(patterns.map((pattern) => `Disallow: ${pattern}`));
  const budget = new Budget('plan');
  const keptRules = rules.filter((line) => {
    if (line.prefixRole !== 'allow') return line.value !== '';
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
    if (budget.exhausted || newRules.size > patterns.length + MOST_EXTRA_RULES) {
      throw new UserError(
        `Allow rules such as the one on line ${line.index + 1} would reopen those paths. Narrow them first.`,
      );
    }
    return true;
  });
  for (const line of keptRules) if (line.role === 'disallow') newRules.delete(`Disallow: ${line.value}`);
  return { keptRules, newRules: [...newRules] };
}
