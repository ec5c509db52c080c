import { Budget } from '../../engine/budgets';
import { losesNothing, overlapsOf } from '../../engine/compare/difference';
import { compileRule, mayOverlap, type Rule } from '../../engine/matching/rule';
import { RuleSet } from '../../engine/matching/ruleSet';
import { covers, patternOf } from '../../engine/matching/witness';
import { concerns, READINGS, STANDARD } from '../../engine/readings';
import type { Line } from '../../syntax/line';
import { UserError } from '../../userError';
import type { RuleChange } from './groupPlan';
import { MOST_EXTRA_RULES, outranking, ruleFor, widest } from './patterns';

export const setOf = (lines: readonly Line[], reading = STANDARD): RuleSet =>
  new RuleSet(lines.flatMap((line) => compileRule(line, reading)));

/**
 * The rules that open `patterns`, except below longer Disallow rules of the crawler or of `*`.
 *
 *     own: Disallow: /     general: Disallow: /blog/drafts/     /blog/ gives: Disallow: /
 *                                                                             Allow: /blog/
 *                                                                             Disallow: /blog/drafts/
 */
export function openPaths(
  rules: readonly Line[],
  patterns: readonly string[],
  general: RuleSet,
  names: readonly string[],
): RuleChange {
  const budget = new Budget('proof');
  const paths = patterns.map((pattern) => ruleFor(pattern, true));
  const own = setOf(rules);
  const opened = RuleSet.union([own, new RuleSet(paths)]);
  // A rule that is longer than the path for most parsers may be shorter for one that these crawlers use.
  const readings = READINGS.filter((reading) => names.some((name) => concerns(reading, name)));
  const isEnough = (lines: readonly Line[]): boolean =>
    readings.every((reading) => {
      const wanted = setOf([...rules, ...paths.map(({ line }) => line)], reading);
      return losesNothing(wanted, setOf(lines, reading), budget) === 'proved';
    });
  if (isEnough(rules)) return { keptRules: rules, newRules: [] };

  // Beside its Allow, the same pattern as a Disallow would never win again.
  const keptRules = rules.filter(
    (line) => line.role !== 'disallow' || line.templated || !patterns.includes(line.value),
  );
  const newRules = new Set(!isEnough(keptRules) ? patterns.map((pattern) => `Allow: ${pattern}`) : []);
  const allOpened = RuleSet.union([new RuleSet(general.ofKind(false)), new RuleSet(paths)]);

  /** What the crawler could fetch, and what a longer path opens, must not fall under a Disallow that is added. */
  const keepOpen = (added: Rule): void => {
    const weaker = [...own.ofKind(true), ...paths].filter((allow) => allow.rank < added.rank);
    const overlaps = [...overlapsOf([added], weaker, budget)].map(({ overlap }) => overlap);
    const isOpen = (each: string): boolean =>
      own.allows(each, budget) || (allOpened.winner(each, budget)?.allow === true && opened.allows(each, budget));
    for (const witness of widest(new Set(overlaps.filter(isOpen))))
      newRules.add(`Allow: ${outranking(witness, added)}`);
  };

  for (const path of paths) {
    const lifted = own.ofKind(false).filter((rule) => rule.rank < path.rank && mayOverlap(rule, path));
    const gained = [...overlapsOf(lifted, [path], budget)].map(({ overlap }) => patternOf(overlap));
    for (const closer of general.ofKind(false).filter((rule) => rule.rank > path.rank)) {
      if (budget.exhausted || !mayOverlap(closer, path)) continue;
      const isLeak = (each: string): boolean =>
        !own.allows(each, budget) && opened.allows(each, budget) && !allOpened.allows(each, budget);
      // The rule as it stands in * is easiest to read, and will do where the crawler is refused all of it now.
      const isPlain =
        lifted.some((rule) => covers(rule, closer)) &&
        own
          .ofKind(true)
          .every((allow) => allow.rank > closer.rank || covers(path, allow) || !mayOverlap(allow, closer));
      const leaks: string[] = [];
      for (const { overlap } of overlapsOf(gained, [closer], budget))
        if (isLeak(overlap) && leaks.push(overlap) && isPlain) break;
      const closing = isPlain
        ? leaks.map(() => closer.line.value)
        : widest(new Set(leaks)).map((leak) => outranking(leak, path));
      for (const pattern of closing) {
        newRules.add(`Disallow: ${pattern}`);
        keepOpen(ruleFor(pattern, false));
      }
    }
  }
  if (budget.exhausted || newRules.size > general.size * 4 + MOST_EXTRA_RULES)
    throw new UserError('Its rules and those of * overlap those paths in too many ways. Add the Allow by hand.');
  return { keptRules, newRules: [...newRules] };
}
