import { applyEdits, type Edit } from '../edits/text/edit';
import type { Analysis } from '../engine/analysis';
import { meansTheSame } from '../engine/compare/sameMeaning';
import { isTruncated } from '../syntax/parse';
import { CODES } from './checks';
import { lint, type LintOptions } from './run';
import type { Finding, Fix } from './types';

/** A pass leaves only the fixes that overlapped or that it uncovered, so few are ever needed. */
const MOST_PASSES = 10;

const FIXABLE = new Set(CODES.filter((code) => code.hasSafeFix).map(({ code }) => code));

export interface Fixed {
  readonly analysis: Analysis;
  /** What is left to report. */
  readonly findings: readonly Finding[];
}

/** Applies safe fixes until none is left. The engine confirms each pass before it is kept. */
export function fixAll(start: Analysis, options: LintOptions, found: readonly Finding[] = lint(start, options)): Fixed {
  let current: Fixed = { analysis: start, findings: found };
  for (let pass = 0; pass < MOST_PASSES && !isTruncated(start.file); pass++) {
    const { analysis, findings } = current;
    const fixes = findings.flatMap(({ code, details }) =>
      FIXABLE.has(code) ? details.fixes!().filter((fix) => fix.safe) : [],
    );
    if (fixes.length === 0) break;
    const next = analysis.withText(applyEdits(analysis.file.text, compatibleEdits(fixes)));
    if (isTruncated(next.file) || meansTheSame(analysis, next) !== 'proved') break;
    current = { analysis: next, findings: lint(next, options) };
  }
  return current;
}

/** The edits of each fix that starts after the one before it has ended. The others wait for the next pass. */
export function compatibleEdits(fixes: readonly Fix[]): Edit[] {
  const spans = fixes.map(({ edits }) => ({
    edits,
    start: Math.min(...edits.map(({ start }) => start)),
    end: Math.max(...edits.map(({ end }) => end)),
  }));
  let reached = 0;
  return spans
    .sort((a, b) => a.start - b.start)
    .flatMap(({ edits, start, end }) => {
      if (start < reached) return [];
      reached = end;
      return edits;
    });
}
