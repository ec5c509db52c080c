// The findings of a Next.js source, branch by branch.

import type { Branch, NextSource } from '../next/source';
import { rowOf } from '../syntax/line';
import { lint, type LintOptions } from './run';
import { silenceOf } from './silence';
import type { Finding } from './types';

/** The site and its expectations are those of the live branch. */
export const optionsForBranch = ({ isStaging }: Branch, options: LintOptions): LintOptions =>
  isStaging ? { ...options, expectations: [], surroundings: {} } : options;

function silencesOf({ comments }: NextSource): (finding: Finding) => boolean {
  const silenced = new Set<string>();
  let target = 0;
  // From below, so that comments in a row all reach the code under them.
  comments.toReversed().forEach(({ text, lastRow }, at, reversed) => {
    const below = reversed[at - 1];
    if (below?.lastRow !== lastRow + 1 || !silenceOf(`#${below.text}`)) target = lastRow + 1;
    const { scope, codes = [] } = silenceOf(`#${text}`) ?? {};
    for (const code of scope ? codes : []) silenced.add(scope === 'file' ? code : `${code} ${target}`);
  });
  return ({ code, line }) => silenced.has(code) || silenced.has(`${code} ${rowOf(line)}`);
}

/** A string that several entries or branches use has its finding once. */
export function lintSource(source: NextSource, options: LintOptions): Map<Branch, Finding[]> {
  const isSilenced = silencesOf(source);
  const seen = new Set<string>();
  const findingsOf = (branch: Branch): Finding[] =>
    lint(branch.analysis, optionsForBranch(branch, options)).filter((finding) => {
      const { start } = branch.output.sourceOf(finding.details.span);
      return !isSilenced(finding) && seen.size < seen.add(`${finding.code} ${start}`).size;
    });
  return new Map(source.branches.map((branch) => [branch, findingsOf(branch)]));
}
