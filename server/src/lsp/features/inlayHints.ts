import type { InlayHint, Range } from 'vscode-languageserver';
import { findCrawler, labelsOf } from '../../crawlers/catalogue';
import { accessOf } from '../../engine/access';
import type { Analysis } from '../../engine/analysis';
import type { Group } from '../../engine/groups';
import { clipped } from '../../english';
import { statusInWords } from '../../reports/describe';
import { reachCard, reachFinder, reachInWords } from '../../reports/ruleReach';
import { MARKDOWN } from '../../reports/style';
import { isRule, rowOf } from '../../syntax/line';
import { namedToken } from '../../syntax/tokens';
import type { OpenDocument } from './openDocument';

const MOST_HINTS = 500;

/** Editors cut a long hint at its end, where the status is. */
const LONGEST_OPERATOR = 18;

export const inlayHints = (document: OpenDocument, range: Range): InlayHint[] =>
  document.analysis.foreign
    ? []
    : oneForEachPlace(
        document.branches.flatMap((branch) => [...groupHints(branch, range), ...ruleHints(branch, range)]),
      );

/** In a source, several entries may use one string. */
function oneForEachPlace(hints: readonly InlayHint[]): InlayHint[] {
  const places = new Set<string>();
  return hints.filter(({ position }) => places.size < places.add(`${position.line} ${position.character}`).size);
}

/** How much of the site each rule decides. */
function ruleHints(document: OpenDocument, range: Range): InlayHint[] {
  const { analysis, options } = document;
  const site = options.surroundings?.site;
  if (!site) return [];
  const reachOf = reachFinder(analysis, site);
  // How many pages `/` decides is plain to see.
  const rules = document.linesIn(range).filter((line) => isRule(line.role) && line.value !== '/');
  return rules.slice(0, MOST_HINTS).flatMap((line) => {
    const position = document.hintPosition(line);
    const reach = position && reachOf(line);
    if (!reach) return [];
    const tooltip = { kind: 'markdown', value: reachCard(reach, site, MARKDOWN) } as const;
    return { position, label: reachInWords(reach, site), tooltip, paddingLeft: true };
  });
}

/** One hint for each group: who its crawler is, and what the group itself doesn't show. */
function groupHints(document: OpenDocument, range: Range): InlayHint[] {
  const { analysis } = document;
  return analysis.standard.grouping.groups
    .filter(
      ({ agents: [first] }) =>
        rowOf(first!) >= range.start.line && rowOf(first!) <= range.end.line && !first!.templated,
    )
    .slice(0, MOST_HINTS)
    .flatMap((group) => {
      const [position, label] = [document.hintPosition(group.agents[0]!), labelOf(analysis, group)];
      return position && label ? { position, label, paddingLeft: true } : [];
    });
}

function labelOf(analysis: Analysis, group: Group): string {
  const token = namedToken(group.agents[0]!.value);
  const crawler = findCrawler(token);
  if (group.agents.length > 1) return '';
  const isMerged = !analysis.file.dynamic && (analysis.readBy(token).named(token)?.groups.length ?? 0) > 1;
  return [
    ...(crawler ? labelsOf(crawler).map((label) => clipped(label, LONGEST_OPERATOR)) : []),
    ...(crawler?.obeysRobots === 'no'
      ? ['ignores robots.txt']
      : isMerged
        ? [`${statusInWords(accessOf(analysis, token))} overall`]
        : []),
  ].join(' · ');
}
