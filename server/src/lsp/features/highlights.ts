import { DocumentHighlightKind, type DocumentHighlight, type Position } from 'vscode-languageserver';
import type { Analysis } from '../../engine/analysis';
import { compileRule, LONGEST_PATTERN, type Rule } from '../../engine/matching/rule';
import { covers } from '../../engine/matching/witness';
import { isRule, valueSpan, type Line } from '../../syntax/line';
import { namedToken } from '../../syntax/tokens';
import type { OpenDocument } from './openDocument';

const MOST_HIGHLIGHTS = 1000;

/** On a token, its other lines. On a rule, the opposite rules that override it or that it overrides. */
export function highlights(document: OpenDocument, position: Position): DocumentHighlight[] {
  const line = document.lineAt(position);
  if (!line?.role || line.templated) return [];
  const { analysis } = document;
  const lines = isRule(line.role)
    ? [line, ...opposedRules(analysis, line)]
    : (analysis.standard.named(namedToken(line.value))?.agents ?? []);
  return [...new Set(lines)]
    .slice(0, MOST_HIGHLIGHTS)
    .map((each) => ({ range: document.range(valueSpan(each)), kind: DocumentHighlightKind.Text }));
}

function opposedRules({ standard }: Analysis, line: Line): Line[] {
  const group = standard.grouping.groups.findLast(({ agents }) => agents[0]!.index < line.index);
  const [rule] = compileRule(line, standard.reading);
  if (!group || !rule || line.value.length > LONGEST_PATTERN) return [];
  const groups = standard.named(namedToken(group.agents[0]!.value))?.groups ?? [group];
  const isOpposed = (other: Rule): boolean =>
    other.allow !== rule.allow && (covers(other, rule) || covers(rule, other));
  return standard
    .rulesOf(groups)
    .rules.filter(isOpposed)
    .map((other) => other.line);
}
