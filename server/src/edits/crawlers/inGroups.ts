// Changes to the rules of groups where they stand, for all the crawlers that read them.

import type { Analysis } from '../../engine/analysis';
import { lastLineOf, type Group } from '../../engine/groups';
import { isRule, type Line } from '../../syntax/line';
import type { LinePatch } from '../text/linePatch';
import { emptyRuleFor, ruleLines } from './layout';

/** Collects the rules that groups gain and lose, so that each is rewritten once. */
export class GroupChanges {
  private readonly added = new Map<Group, Set<string>>();
  private readonly removed = new Set<Line>();

  add(group: Group, rules: readonly string[]): void {
    if (rules.length > 0) this.added.set(group, new Set([...(this.added.get(group) ?? []), ...rules]));
  }

  /** Removes those of `rules` that are not kept. An empty rule stays for now, since it may be all that ends a group. */
  keepOnly(rules: readonly Line[], kept: readonly Line[]): void {
    const staying = new Set(kept);
    for (const line of rules) if (!staying.has(line) && line.value !== '') this.removed.add(line);
  }

  writeTo(patch: LinePatch, analysis: Analysis): LinePatch {
    for (const group of analysis.standard.grouping.groups) {
      const rules = ruleLines(group);
      const added = [...(this.added.get(group) ?? [])];
      const going = rules.filter((line) => this.removed.has(line));
      for (const line of going) patch.remove(line);
      const isEmptied = going.length > 0 && rules.every((line) => this.removed.has(line) || !isRule(line.role));
      if (isEmptied && added.length === 0) added.push(emptyRuleFor(analysis, group.agents));
      else if (added.length > 0 && rules.length === 1 && rules[0]!.value === '' && !rules[0]!.templated)
        patch.remove(rules[0]!);
      if (added.length > 0) patch.insertAfter(rules.at(-1) ?? lastLineOf(group), added);
    }
    return patch;
  }
}
