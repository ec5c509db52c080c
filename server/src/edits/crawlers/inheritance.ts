import type { Analysis } from '../../engine/analysis';
import { SCRAPY } from '../../engine/readings';
import { isRuleToAnyone, type Line } from '../../syntax/line';
import { isMisspeltRule } from '../../syntax/slips';
import { namedToken, WILDCARD } from '../../syntax/tokens';

export interface Inherited {
  /** The name of the group that the rules stand in. */
  readonly source: string;
  readonly rules: readonly Line[];
}

/**
 * The rules that crawlers would obey without these User-agent lines, which have no rule below them. Nobody writes
 * such lines to open /admin/. Beside a closed site, though, they are there to let their crawlers in.
 */
export function inheritedRules(analysis: Analysis, agents: readonly Line[]): Inherited | undefined {
  const tokens = agents.map((line) => namedToken(line.value)).filter(Boolean);
  if (analysis.file.controlLines.length > 0 || tokens.includes(WILDCARD)) return undefined;
  // The groups as their author saw them: a rule that reaches * only through a merged group is not meant for it.
  const interpretation = analysis.under(SCRAPY);
  const here = new Set(agents);
  const hasRulesElsewhere = (token: string): boolean =>
    interpretation
      .named(token)
      ?.groups.some((group) => group.rules.length > 0 && !group.agents.some((line) => here.has(line))) ?? false;
  if (tokens.some(hasRulesElsewhere)) return undefined;

  const choices = tokens.map((token) => interpretation.groupsWithoutOwn(token)).filter(({ via }) => via !== 'none');
  const [first] = choices;
  if (!first) return undefined;
  const isUsable = (chosen: typeof first): boolean =>
    chosen.name === first.name &&
    chosen.groups.some((group) => group.rules.length > 0) &&
    !chosen.agents.some((line) => here.has(line));
  const { name, groups } = choices.every(isUsable) ? first : interpretation.groupsFor(WILDCARD);
  if (interpretation.rulesOf(groups).closesSite) return undefined;
  // A misspelt rule comes along, so that the order in which the problems are fixed does not matter.
  const rules = groups
    .flatMap((group) => [
      ...group.rules,
      ...group.others.filter((line) => isRuleToAnyone(line) || isMisspeltRule(line)),
    ])
    .filter((line) => line.value !== '')
    .sort((a, b) => a.index - b.index);
  return rules.some((line) => line.role !== 'allow') ? { source: name, rules } : undefined;
}
