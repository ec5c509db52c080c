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

/** A string that several entries or branches use has its finding once, which names the branch unless all agree. */
export function lintSource(source: NextSource, options: LintOptions): Map<Branch, Finding[]> {
  const isSilenced = silencesOf(source);
  const found = source.branches.map((branch) => {
    const byPlace = new Map<string, Finding>();
    for (const finding of lint(branch.analysis, optionsForBranch(branch, options))) {
      const place = `${finding.code} ${branch.output.sourceOf(finding.details.span).start}`;
      if (!byPlace.has(place) && !isSilenced(finding)) byPlace.set(place, finding);
    }
    return { branch, byPlace, nodes: new Set(branch.output.pieces.map(({ node }) => node)) };
  });
  const seen = new Set<string>();
  const findingsOf = ({ branch, byPlace }: (typeof found)[number]): Finding[] =>
    [...byPlace].flatMap(([place, finding]) => {
      if (seen.size === seen.add(place).size) return [];
      const { code, severity, line, details } = finding;
      const node = branch.output.pieceAt(line.start)?.node;
      if (!node || found.every(({ nodes, byPlace: others }) => others.has(place) || !nodes.has(node))) return [finding];
      // Tidying for one branch would take the rule from the others.
      if (severity === 'hint') return [];
      return [
        { code, severity, line, details: { ...details, message: `Where ${branch.condition}: ${details.message}` } },
      ];
    });
  return new Map(found.map((each) => [each.branch, findingsOf(each)]));
}
