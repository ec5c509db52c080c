import { applyEdits, type Edit } from '../edits/edit';
import type { Analysis } from '../policy/analysis';
import { meansTheSame } from '../policy/compare';
import { isTruncated } from '../syntax/parse';
import type { Finding, Fix } from './check';
import { CODES } from './checks';
import { lint, type LintOptions } from './lint';

/** A pass leaves only the fixes that overlapped or that it uncovered, so few are ever needed. */
const MOST_PASSES = 10;

const FIXABLE = new Set(CODES.filter((code) => code.hasSafeFix).map(({ code }) => code));

export interface Fixed {
  readonly analysis: Analysis;
  /** What is left to report. */
  readonly findings: readonly Finding[];
}

/** Applies safe fixes until none is left. The policy engine confirms each pass before it is kept. */
export function fixAll(start: Analysis, options: LintOptions, found: readonly Finding[] = lint(start, options)): Fixed {
  let current: Fixed = { analysis: start, findings: found };
  for (let pass = 0; pass < MOST_PASSES && !isTruncated(start.file); pass++) {
    const { analysis, findings } = current;
    const fixes = findings.flatMap(({ code, details }) =>
      FIXABLE.has(code) ? details.fixes!().filter((fix) => fix.safe) : [],
    );
    if (fixes.length === 0) break;
    const next = analysis.withText(applyEdits(analysis.file.text, compatibleEdits(analysis.file.text.length, fixes)));
    // Linting first finds just what a second run would, before any other question has built an index.
    const left = lint(next, options);
    if (isTruncated(next.file) || !meansTheSame(analysis, next)) break;
    current = { analysis: next, findings: left };
  }
  return current;
}

/** The edits of each fix that does not overlap an earlier one. */
function compatibleEdits(length: number, fixes: readonly Fix[]): Edit[] {
  const REPLACED = 1;
  const INSERTED_BEFORE = 2;
  const marks = new Uint8Array(length + 1);
  const collides = ({ start, end }: Edit): boolean => {
    if (start === end) return (marks[start]! & marks[start - 1]! & REPLACED) !== 0;
    return (marks[start]! & REPLACED) !== 0 || marks.subarray(start + 1, end).some((mark) => mark !== 0);
  };
  const edits: Edit[] = [];
  for (const fix of new Set(fixes)) {
    if (fix.edits.some(collides)) continue;
    for (const edit of fix.edits) {
      if (edit.start === edit.end) marks[edit.start]! |= INSERTED_BEFORE;
      else marks.fill(REPLACED, edit.start, edit.end);
      edits.push(edit);
    }
  }
  return edits;
}
