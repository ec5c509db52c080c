// The groups of an opt-out from AI training stand together, under one heading.

import { isTrainingName, TRAINING_TOKEN } from '../../crawlers/training';
import type { Analysis } from '../../engine/analysis';
import { lastLineOf, type Group } from '../../engine/groups';
import type { Line } from '../../syntax/line';
import { commentOf } from '../../syntax/parse';
import { namedToken } from '../../syntax/tokens';
import { footOf, TRAINING_HEADING } from '../text/comments';
import type { LinePatch } from '../text/linePatch';
import { appendGroups } from './layout';

export interface NewGroup {
  readonly token: string;
  readonly lines: readonly string[];
  /** It keeps the crawler out of the site, and does no more. */
  readonly isBlock: boolean;
}

function findSection({ file, standard }: Analysis): { heading: Line; groups: Group[] } | undefined {
  const heading = file.lines.find(
    (line) => line.kind === 'comment' && commentOf(file, line).trimEnd() === TRAINING_HEADING,
  );
  if (!heading || file.controlLines.length > 0) return undefined;
  const below = standard.grouping.groups.filter(({ agents }) => agents[0]!.index > heading.index);
  const end = below.findIndex(
    ({ agents, rules }) => rules.length === 0 || !agents.every(({ value }) => isTrainingName(namedToken(value))),
  );
  return { heading, groups: end < 0 ? below : below.slice(0, end) };
}

/** Adds the groups: those of the opt-out to its section, with the shared token first, and the others at the end. */
export function placeGroups(analysis: Analysis, patch: LinePatch, groups: readonly NewGroup[]): void {
  const isShared = ({ token }: NewGroup): boolean => token === TRAINING_TOKEN.token;
  const optOuts = groups
    .filter(({ token, isBlock }) => isBlock && isTrainingName(token))
    .sort((a, b) => Number(isShared(b)) - Number(isShared(a)));
  const linesOf = (some: readonly NewGroup[]): (readonly string[])[] => some.map(({ lines }) => lines);
  const others = linesOf(groups.filter((group) => !optOuts.includes(group)));
  const section = findSection(analysis);
  const staying = section?.groups.filter(({ agents }) => agents.some(({ index }) => !patch.vanishes(index))) ?? [];

  if (section && staying.length > 0) {
    const last = lastLineOf(staying.at(-1)!);
    for (const group of optOuts) {
      if (isShared(group)) patch.insertAfter(section.heading, [...group.lines, '']);
      else patch.insertAfter(footOf(analysis.file, last).at(-1) ?? last, ['', ...group.lines]);
    }
    return appendGroups(analysis, patch, others);
  }
  if (section && section.groups.length > 0) patch.removeWithComment(section.heading);
  const [first, ...rest] = linesOf(optOuts);
  const isOptOut = first && optOuts.some(isShared);
  appendGroups(analysis, patch, isOptOut ? [...others, [TRAINING_HEADING, ...first], ...rest] : linesOf(groups));
}
