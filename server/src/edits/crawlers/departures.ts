// What goes with a crawler when it leaves a group.

import type { Group } from '../../engine/groups';
import type { Line } from '../../syntax/line';
import { commentOf, contentOf, textOf, type RobotsFile } from '../../syntax/parse';
import { headingOf } from '../text/comments';
import type { GroupPlan } from './groupPlan';
import { COPY_NOTE, linesOfGroup } from './layout';

/** The lines that leave a group along with some of its User-agent lines, each with the crawler that takes it. */
export function departures(file: RobotsFile, group: Group, agents: ReadonlyMap<Line, GroupPlan>): [Line, GroupPlan][] {
  if (agents.size === group.agents.length) {
    // Left behind, the group's rules would pass to the group above, and its comments to the group below.
    const heir = agents.get(group.agents[0]!)!;
    return linesOfGroup(file, group).map((line) => [line, agents.get(line) ?? heir]);
  }
  return [...agents].flatMap(([line, plan]) => {
    // A comment above several User-agent lines stays with those that stay.
    let next = line.index + 1;
    while (agents.has(file.lines[next]!)) next++;
    const heading = file.lines[next]?.role === 'user-agent' ? [] : headingOf(file, line);
    return [...heading, line].map((each): [Line, GroupPlan] => [each, plan]);
  });
}

/** The comments of the lines that a crawler leaves behind, which move to its group. */
export interface Luggage {
  /** The comments that stood above its first line. */
  unpackHeading(): string[];
  /** A record's content, with the comment that it had at its end. */
  withComment(content: string): string;
  unpackRest(): string[];
}

export function luggageOf(file: RobotsFile, removed: readonly Line[]): Luggage {
  const packed = new Set(removed.filter((line) => commentOf(file, line) && !COPY_NOTE.test(commentOf(file, line))));
  const byContent = new Map([...packed].map((line) => [contentOf(file, line), line]));
  const unpack = (lines: readonly Line[]): string[] =>
    lines.filter((line) => packed.delete(line)).map((line) => commentOf(file, line));
  return {
    unpackHeading: () =>
      unpack(
        removed.slice(
          0,
          removed.findIndex((line) => line.kind !== 'comment'),
        ),
      ),
    withComment(content) {
      const line = byContent.get(content);
      return line && packed.delete(line) ? textOf(file, { start: line.contentStart, end: line.end }) : content;
    },
    unpackRest: () => unpack([...packed]),
  };
}
