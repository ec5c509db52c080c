// The fixes that give some URLs another verdict, for the crawlers that have the wrong one.

import { decidePaths } from '../edits/crawlers/closePaths';
import { GroupChanges } from '../edits/crawlers/inGroups';
import { ruleLines } from '../edits/crawlers/layout';
import { setOf } from '../edits/crawlers/openPaths';
import { applyEdits } from '../edits/text/edit';
import { LinePatch } from '../edits/text/linePatch';
import type { Analysis } from '../engine/analysis';
import { Budget } from '../engine/budgets';
import { losesNothing, sameVerdicts } from '../engine/compare/difference';
import { RuleSet } from '../engine/matching/ruleSet';
import { subjectOf } from '../engine/matching/url';
import { clipped, listed } from '../english';
import type { Line } from '../syntax/line';
import { parseLine } from '../syntax/parse';
import { attempt, UserError } from '../userError';
import type { Fix } from './types';

/** Rewrites the groups that the crawler reads, so others that read them change too; the title will say so.
 * With `against`, it beats only those rules. */
export function decisionInGroup(
  analysis: Analysis,
  token: string,
  patterns: readonly string[],
  allow: boolean,
  against?: ReadonlySet<Line>,
): Fix[] {
  const { groups, name } = analysis.readBy(token).groupsFor(token);
  const twins = groups.flatMap((group) => analysis.standard.twinOf(group) ?? []);
  const rules = twins.flatMap(ruleLines).filter((line) => against?.has(line) ?? true);
  const change = twins.length > 0 ? attempt(() => decidePaths(rules, patterns, allow)) : undefined;
  if (!change || change instanceof UserError) return [];
  const withNew = setOf([...change.keptRules, ...change.newRules.map(parseLine)]);
  const isRemovalEnough = sameVerdicts(setOf(change.keptRules), withNew, new Budget('fix')) === 'proved';
  const changes = new GroupChanges();
  changes.keepOnly(rules, change.keptRules);
  changes.add(twins.at(-1)!, isRemovalEnough ? [] : change.newRules);
  const edits = changes.writeTo(new LinePatch(analysis.file), analysis).edits();
  const paths = listed(
    patterns.map((pattern) => clipped(pattern, 40)),
    2,
  );
  return edits.length > 0
    ? [{ title: `${allow ? 'Allow' : 'Disallow'} ${paths} in the ${clipped(name)} group`, edits }]
    : [];
}

/** Lets the URLs through with the first list of patterns that opens nothing which an unrelated rule blocks. */
export function exceptionFor(
  analysis: Analysis,
  token: string,
  urls: readonly string[],
  lists: readonly string[][],
): Fix[] {
  const interpretation = analysis.readBy(token);
  const rules = interpretation.rulesFor(token);
  const matching = urls.flatMap((url) => rules.matchingAbove(subjectOf(url, interpretation.reading), 0, undefined));
  const inTheWay = new Set(matching.flatMap(({ allow, line }) => (allow ? [] : line)));
  const unrelated = new RuleSet(rules.rules.filter(({ line }) => !inTheWay.has(line)));
  for (const patterns of lists) {
    const [fix] = decisionInGroup(analysis, token, patterns, true, inTheWay);
    const after = fix && analysis.withText(applyEdits(analysis.file.text, fix.edits)).readBy(token);
    if (!after || !urls.map(after.judge(token)).every(({ allowed }) => allowed)) continue;
    // Without a wildcard, it opens only these files.
    const isExact = patterns.every((pattern) => !pattern.includes('*'));
    if (isExact || losesNothing(after.rulesFor(token), unrelated, new Budget('fix')) === 'proved') return [fix];
  }
  return [];
}
