// "Fix all 233 like this": one finding's first fix, made for all the findings that have the same kind of fix.
import type { Analysis } from '../engine/analysis';
import { formatNumber } from '../english';
import { withConsequences, type OfferedFix } from './consequence';
import { compatibleEdits } from './fixAll';
import { removal } from './removal';
import { fixesOf } from './run';
import type { Finding } from './types';

export function fixAlike(analysis: Analysis, finding: Finding, findings: readonly Finding[]): OfferedFix[] {
  const model = finding.details.fixes?.()[0];
  if (!model?.kind) return [];
  const fixes = findings
    .flatMap(({ code, details }) => (code === finding.code && details.fixes?.()[0]) || [])
    .filter(({ kind }) => kind === model.kind);
  if (fixes.length < 2) return [];

  const edits = model.removes
    ? removal(
        analysis,
        fixes.flatMap(({ removes }) => removes!),
      ).edits
    : compatibleEdits(fixes);
  const title = `Fix all ${formatNumber(fixes.length)} like this`;
  const offered = withConsequences(analysis, [{ title, edits, isGuess: model.isGuess }]);
  // Two rules can each be needless only because of the other.
  const isTidying =
    (model.removes !== undefined || model.kind === 'needless') && fixesOf(analysis, finding)[0]?.title === model.title;
  return offered.filter((fix) => !isTidying || fix.title === title);
}
