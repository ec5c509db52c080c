// What can stand in the way of an edit, and how to clear it.

import type { Analysis } from '../policy/analysis';
import { lastLineOf, splitterOf } from '../policy/groups';
import { parse } from '../syntax/parse';
import { OPENER } from '../syntax/templates';
import { cutToken, isTokenList } from '../syntax/tokens';
import { clipped } from '../words';
import { Refusal } from './goal';
import type { LinePatch } from './linePatch';
import { isLineOf } from './ownership';

/** The line that makes parsers disagree about these crawlers, with the fix for it. */
export function findObstacle(analysis: Analysis, tokens: readonly string[]): string | undefined {
  const policy = analysis.standard;
  for (const token of tokens) {
    const { groups, agents, via } = policy.standing(token);
    for (const group of groups) {
      const splitter = splitterOf(group);
      if (!splitter) continue;
      return `Line ${splitter.index + 1} stands between User-agent lines, so parsers disagree on where that group ends. Close it with an empty Disallow: first.`;
    }
    const foreign = via === 'own' ? agents.find((line) => !isLineOf(line, token)) : undefined;
    if (foreign) {
      const way = isTokenList(foreign.value) ? 'Write one token on each line first.' : 'Correct that line first.';
      return `Parsers read "${clipped(foreign.value)}" on line ${foreign.index + 1} as ${cutToken(foreign.value)}. ${way}`;
    }
  }
  const disputed = analysis.records.find((line) => line.role !== line.googleRole);
  return (
    disputed &&
    `Google reads "${clipped(disputed.name)}" on line ${disputed.index + 1} differently from other parsers. Correct it first.`
  );
}

/** Refuses to rewrite an expression, or a group that a template may leave out or add to. */
export function requirePlainLines(analysis: Analysis, patch: LinePatch, tokens: readonly string[]): void {
  const { controlLines } = analysis.file;
  const expression = patch.alteredLines.find((line) => line.templated);
  if (expression)
    throw new Refusal(`Line ${expression.index + 1} holds a template expression. Change that group by hand.`);
  if (controlLines.length === 0) return;

  const { groups } = analysis.standard.grouping;
  for (const token of tokens) {
    for (const group of analysis.standard.entry(token)?.groups ?? []) {
      const end = groups[group.index + 1]?.agents[0] ?? analysis.file.lines.at(-1)!;
      const aboveTemplate = end.section === 0 && lastLineOf(group).section === 0;
      if (aboveTemplate || group.agents[0]!.section === controlLines.length) continue;
      throw new Refusal(
        `Template expressions may change the group of ${token} on line ${group.agents[0]!.index + 1}. Change it by hand.`,
      );
    }
  }
}

/** A copied expression can close a stray opener above it, and so swallow the lines between them. */
export function requireSameTemplate({ file }: Analysis, edited: string): void {
  if (!OPENER.test(edited) || parse(edited).controlLines.length === file.controlLines.length) return;
  throw new Refusal('A template expression is opened and never closed. Close it first.');
}
