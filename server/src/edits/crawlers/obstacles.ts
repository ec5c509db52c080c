// What can stand in the way of an edit, and how to clear it.

import type { Analysis } from '../../engine/analysis';
import { lastLineOf, splitterOf } from '../../engine/groups';
import { concerns, YANDEX } from '../../engine/readings';
import { clipped } from '../../english';
import { lineNumber } from '../../syntax/line';
import { isJoined } from '../../syntax/slips';
import { OPENER } from '../../syntax/templates';
import { cutToken, isTokenList, namedToken, WILDCARD } from '../../syntax/tokens';
import { UserError, type Obstacle } from '../../userError';
import type { LinePatch } from '../text/linePatch';
import { isLineOf } from './ownership';

/** The line that makes parsers disagree about these crawlers. */
export function findObstacle(analysis: Analysis, tokens: readonly string[]): Obstacle | undefined {
  const interpretation = analysis.standard;
  for (const token of tokens) {
    const { groups, agents, via } = interpretation.groupsFor(token);
    for (const group of groups) {
      const line = splitterOf(group);
      if (!line) continue;
      const advice = `Line ${lineNumber(line)} stands between User-agent lines, so parsers disagree on where that group ends. End the group there first.`;
      return { line, advice };
    }
    const loose = groups.flatMap((group) => group.agents.slice(1)).find((each) => each.isApart);
    if (loose && groups.some((group) => group.agents.some((each) => concerns(YANDEX, namedToken(each.value))))) {
      const advice = analysis.origin?.isScript
        ? `The entry above line ${lineNumber(loose)} has no paths, so parsers disagree on where its group ends. End the group first.`
        : `A blank line or a comment stands above the User-agent line ${lineNumber(loose)}, and Yandex may end the group there. Remove it, or end the group, first.`;
      const { agents: run } = groups.find((group) => group.agents.includes(loose))!;
      return { line: run[run.indexOf(loose) - 1]!, advice };
    }
    const line = agents.find((each) =>
      via === 'own' ? !isLineOf(each, token) : via === 'wildcard' && each.value !== WILDCARD,
    );
    if (line) {
      const way = isTokenList(line.value) ? 'Write one token on each line first.' : 'Correct that line first.';
      return {
        line,
        advice: `Parsers read "${clipped(line.value)}" on line ${lineNumber(line)} as ${cutToken(line.value)}. ${way}`,
      };
    }
  }
  const line = analysis.records.find((each) => each.prefixRole && !(each.isExact && each.role));
  return (
    line && {
      line,
      advice: `Parsers disagree on what "${clipped(line.name)}" on line ${lineNumber(line)} means. Correct that line first.`,
    }
  );
}

/** What such a line holds beside the name was meant for the crawler, and an edit would lose it or work around it. */
export function requireUnjoined(analysis: Analysis, tokens: readonly string[]): void {
  const line = tokens.flatMap((token) => analysis.standard.named(token)?.agents ?? []).find(isJoined);
  if (line) {
    const advice = `Line ${lineNumber(line)} holds two directives. Put each on a line of its own first.`;
    throw new UserError('Crawlers do not read that group as it was meant.', { line, advice });
  }
}

/** Refuses to rewrite an expression, or a group that a template may leave out or add to. */
export function requirePlainLines(analysis: Analysis, patch: LinePatch, tokens: readonly string[]): void {
  const { controlLines } = analysis.file;
  const expression = patch.alteredLines.find((line) => line.templated);
  if (expression)
    throw new UserError(`Line ${lineNumber(expression)} holds a template expression. Change that group by hand.`);
  if (controlLines.length === 0) return;

  const { groups } = analysis.standard.grouping;
  for (const token of tokens) {
    for (const group of analysis.standard.named(token)?.groups ?? []) {
      const end = groups[group.index + 1]?.agents[0] ?? analysis.file.lines.at(-1)!;
      const aboveTemplate = end.section === 0 && lastLineOf(group).section === 0;
      if (aboveTemplate || group.agents[0]!.section === controlLines.length) continue;
      throw new UserError(
        `Template expressions may change the group of ${token} on line ${lineNumber(group.agents[0]!)}. Change it by hand.`,
      );
    }
  }
}

/** A copied expression can close a stray opener above it, and so swallow the lines between them. */
export function requireSameTemplate(analysis: Analysis, edited: string): void {
  if (!OPENER.test(edited) || analysis.withText(edited).file.controlLines.length === analysis.file.controlLines.length)
    return;
  throw new UserError('A template expression is opened and never closed. Close it first.');
}
