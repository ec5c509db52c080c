import type { InlayHint, Range } from 'vscode-languageserver';
import { findCrawler, labelsOf } from '../../crawlers/catalogue';
import { accessOf } from '../../engine/access';
import type { Analysis } from '../../engine/analysis';
import type { Group } from '../../engine/groups';
import { statusInWords } from '../../reports/describe';
import { namedToken, WILDCARD } from '../../syntax/tokens';
import { clipped, counted } from '../../english';
import type { OpenDocument } from './openDocument';

const MOST_HINTS = 500;
const MOST_AGENTS = 500;

/** Editors cut a long hint at its end, where the status is. */
const LONGEST_OPERATOR = 16;

/** One hint for each group, however many tokens it has: who it is for, and what it does. */
export function inlayHints(document: OpenDocument, range: Range): InlayHint[] {
  const { analysis } = document;
  if (analysis.foreign) return [];
  return analysis.standard.grouping.groups
    .filter(
      ({ agents: [first] }) => first!.index >= range.start.line && first!.index <= range.end.line && !first!.templated,
    )
    .slice(0, MOST_HINTS)
    .map((group) => ({
      position: document.range(group.agents[0]!).end,
      label: labelOf(analysis, group),
      paddingLeft: true,
    }))
    .filter((hint) => hint.label !== '');
}

function labelOf(analysis: Analysis, group: Group): string {
  const token = namedToken(group.agents[0]!.value);
  const crawler = findCrawler(token);
  const parts: string[] = [];
  if (group.agents.length > 1) parts.push(counted(group.agents.length, 'crawler'));
  else if (crawler) parts.push(...labelsOf(crawler).map((label) => clipped(label, LONGEST_OPERATOR)));
  else if (token === WILDCARD) parts.push('crawlers without a group');

  const isWritten = group.rules.length + group.others.length > 0;
  if (isWritten && !analysis.file.dynamic && group.agents.length <= MOST_AGENTS)
    parts.push(...statusesOf(analysis, group));
  return parts.join(' · ');
}

/** "slowed", or "1 slowed, 1 free" where the crawlers of the group differ. */
function statusesOf(analysis: Analysis, group: Group): string[] {
  const counts = new Map<string, number>();
  for (const token of group.agents.map((line) => namedToken(line.value)).filter(Boolean)) {
    const access = accessOf(analysis, token);
    const words = statusInWords(access) + (access.status === 'limited' && access.delay ? ' · slowed' : '');
    counts.set(words, (counts.get(words) ?? 0) + 1);
  }
  if (counts.size <= 1) return [...counts.keys()];
  return [[...counts].map(([words, count]) => `${count} ${words.replace(' · ', ' and ')}`).join(', ')];
}
