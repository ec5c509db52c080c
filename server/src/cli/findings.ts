// What `check` finds in one file, at its place in that file.

import { fixAll, type Fixed } from '../lint/fixAll';
import { lint, type LintOptions } from '../lint/run';
import { capped } from '../lint/shown';
import { lintSource } from '../lint/sources';
import type { Finding } from '../lint/types';
import type { NextSource } from '../next/source';
import { rowOf } from '../syntax/line';
import { parse, type RobotsFile } from '../syntax/parse';
import type { Source } from './files';
import { problemOf, type Problem } from './problems';

export interface Checked {
  readonly file: RobotsFile;
  readonly findings: readonly Finding[];
  /** The first of them. */
  readonly problems: Problem[];
}

function checkProgram(program: NextSource, options: LintOptions): Checked {
  const found = lintSource(program, options);
  // Only for its lines.
  const file = parse(program.text);
  const problems = [...found].flatMap(([{ output }, findings]) =>
    capped(findings).map((finding) => {
      const line = file.lines[rowOf(finding.line)] ?? file.lines.at(-1)!;
      return problemOf(finding, line, output.sourceOf(finding.details.span));
    }),
  );
  return { file, findings: [...found.values()].flat(), problems };
}

/** `save` is given where safe fixes are wanted, and tells whether it could. */
export async function checkSource(
  { analysis, program }: Source,
  options: LintOptions,
  save?: (text: string) => Promise<boolean | undefined>,
): Promise<Checked> {
  if (program) return checkProgram(program, options);
  let result: Fixed = { analysis, findings: lint(analysis, options) };
  const fixed = save ? fixAll(analysis, options, result.findings) : result;
  if (fixed.analysis !== analysis && (await save!(fixed.analysis.file.text))) result = fixed;
  const problems = capped(result.findings).map((finding) => problemOf(finding, finding.line, finding.details.span));
  return { file: result.analysis.file, findings: result.findings, problems };
}
