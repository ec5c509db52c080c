import type { InlayHint, Range } from 'vscode-languageserver';
import { findCrawler } from '../../crawlers/catalogue';
import { PURPOSES } from '../../crawlers/crawler';
import { accessOf } from '../../engine/access';
import type { Analysis } from '../../engine/analysis';
import type { Group } from '../../engine/groups';
import { namedToken, WILDCARD } from '../../syntax/tokens';
import { clipped, counted } from '../../english';
import type { OpenDocument } from './openDocument';

const MOST_HINTS = 500;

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
  else if (crawler) parts.push(clipped(crawler.operator, LONGEST_OPERATOR), PURPOSES[crawler.purpose]);
  else if (token === WILDCARD) parts.push('crawlers without a group');

  // Where another group adds to this one, a status here could be wrong for some of its crawlers.
  const standsAlone = group.agents.every(
    (line) => analysis.standard.named(namedToken(line.value))?.groups.length === 1,
  );
  const isWritten = group.rules.length + group.others.length > 0;
  if (token && isWritten && !analysis.file.dynamic && (group.agents.length === 1 || standsAlone)) {
    const { status, delay } = accessOf(analysis, token);
    const isAlone = group.agents.length === 1;
    parts.push(!isAlone && status === 'slowed' ? 'free' : status);
    if (isAlone && status === 'limited' && delay) parts.push('slowed');
  }
  return parts.join(' · ');
}
