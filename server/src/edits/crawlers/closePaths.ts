import { Budget } from '../../engine/budgets';
import { compileRule, mayOverlap, type Rule } from '../../engine/matching/rule';
import { covers, sharedWitnesses } from '../../engine/matching/witness';
import { STANDARD } from '../../engine/readings';
import { lineNumber, type Line } from '../../syntax/line';
import { UserError } from '../../userError';
import type { RuleChange } from './groupPlan';
import { leastRankOf, MOST_EXTRA_RULES, outranking, ruleFor, widest } from './patterns';

const closesRoot = ({ role, value }: Line): boolean => role === 'disallow' && /^[/*]+$/.test(value);

/** The rules that refuse `patterns` and leave every other verdict of `rules` as it is. */
export const closePaths = (rules: readonly Line[], patterns: readonly string[]): RuleChange =>
  decidePaths(rules, patterns, false);

/** The rules that give all of `patterns` one verdict, whatever stands in the way, and leave every other as it is. */
export function decidePaths(rules: readonly Line[], patterns: readonly string[], allow: boolean): RuleChange {
  const [name, role, opposite] = allow ? ['Allow', 'allow', 'disallow'] : ['Disallow', 'disallow', 'allow'];
  const paths = patterns.map((pattern) => ruleFor(pattern, allow));
  const newRules = new Set(patterns.map((pattern) => `${name}: ${pattern}`));
  const budget = new Budget('plan');
  const keptRules = rules.filter((line) => {
    if (line.prefixRole !== opposite || line.value === '') return line.value !== '';
    const rivals = compileRule(line, STANDARD);
    const isInside = (rival: Rule): boolean => paths.some((path) => covers(path, rival));
    if (rivals.length > 0 && rivals.every(isInside) && !line.templated) return false;
    // `/$` cannot be made longer, and ties with `Allow: /` for Yandex. That rule says only what holds without it.
    if (!allow && line.value === '/' && !line.templated && patterns.includes('/$') && !rules.some(closesRoot))
      return false;
    // A rule that reaches beyond the paths has to stay, so a longer one has to beat it inside them.
    for (const rival of rivals) {
      for (const path of paths.filter((each) => rival.rank > leastRankOf(each) && mayOverlap(rival, each))) {
        for (const witness of widest(sharedWitnesses(rival, path, budget)))
          newRules.add(`${name}: ${outranking(witness, rival, allow)}`);
      }
    }
    if (budget.exhausted || newRules.size > patterns.length + MOST_EXTRA_RULES)
      throw new UserError(
        `Too many rules, such as the one on line ${lineNumber(line)}, overlap those paths. Narrow them first.`,
      );
    return true;
  });
  for (const line of keptRules) if (line.role === role) newRules.delete(`${name}: ${line.value}`);
  return { keptRules, newRules: [...newRules] };
}
