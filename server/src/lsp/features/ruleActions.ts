// What a rule of the * group offers. It needs no finding.

import { planEdit, planSpread } from '../../edits/crawlers/crawlerEdit';
import type { Analysis } from '../../engine/analysis';
import { matchesEverything } from '../../engine/matching/rule';
import { withConsequences, type OfferedFix } from '../../lint/consequence';
import type { Line } from '../../syntax/line';
import { WILDCARD } from '../../syntax/tokens';
import { attempt, UserError } from '../../userError';

export function ruleActions(analysis: Analysis, line: Line): OfferedFix[] {
  const { standard } = analysis;
  const rule =
    standard.grouping.groups.length > 1 && standard.rulesFor(WILDCARD).rules.find((each) => each.line === line);
  // Named groups beside a rule for the whole site are its exceptions.
  if (!rule || line.templated || matchesEverything(rule)) return [];
  const result = attempt(() =>
    rule.allow
      ? planEdit(analysis, { action: 'allow', tokens: [WILDCARD], paths: [line.value] })
      : planSpread(analysis, line),
  );
  if (result instanceof UserError || result.edits.length === 0) return [];
  return withConsequences(analysis, [{ title: 'Apply to every group', edits: result.edits }]);
}
