// The fixes that give some URLs another verdict, for the crawlers that have the wrong one.

import { decidePaths } from '../edits/crawlers/closePaths';
import { GroupChanges } from '../edits/crawlers/inGroups';
import { ruleLines } from '../edits/crawlers/layout';
import { setOf } from '../edits/crawlers/openPaths';
import { LinePatch } from '../edits/text/linePatch';
import type { Analysis } from '../engine/analysis';
import { Budget } from '../engine/budgets';
import { sameVerdicts } from '../engine/compare/difference';
import { clipped, listed } from '../english';
import type { Line } from '../syntax/line';
import { parseLine } from '../syntax/parse';
import { attempt, UserError } from '../userError';
import type { Fix } from './types';

export function ruleRemoval(analysis: Analysis, line: Line): Fix {
  const changes = new GroupChanges();
  changes.keepOnly([line], []);
  return { title: 'Remove this rule', edits: changes.writeTo(new LinePatch(analysis.file), analysis).edits() };
}

/** Rewrites the groups that the crawler reads, so others that read them change too; the title will say so. */
export function decisionInGroup(analysis: Analysis, token: string, patterns: readonly string[], allow: boolean): Fix[] {
  const { groups, name } = analysis.readBy(token).groupsFor(token);
  const twins = groups.flatMap((group) => analysis.standard.twinOf(group) ?? []);
  const rules = twins.flatMap(ruleLines);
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
