// The findings of a source, branch by branch.

import { capitalised } from '../english';
import { type Built } from '../inputs/site/site';
import { CONFIG_FILE } from '../protocol';
import { entriesFor } from '../sources/conditions';
import { differencesFrom } from './checks/site/build';

import { isStaging, productionBranches, type Branch, type Source } from '../sources/source';
import { rowOf } from '../syntax/line';
import { failuresOf } from './checks/meaning/expectations';
import { lint, type LintOptions } from './run';
import { readSilences, silenceOf } from './silence';
import type { Details, Finding } from './types';

const ABOUT_THE_FILE = ['file-not-served', 'competing-source', 'build-differs', 'page-noindex'];

/** Expectations hold wherever production may be. A guess at staging only keeps the site's warnings away. */
export const optionsForBranch = (branch: Branch, options: LintOptions): LintOptions => ({
  ...options,
  ...(!branch.mayBeProduction && { expectations: [] }),
  ...(isStaging(branch) && { surroundings: {} }),
});

/** The build, where it can be held against this text, and the branch that it is of. Otherwise, why it can't. */
export function buildOf(source: Source, built: Built | undefined): { built?: Built; branch?: Branch; note?: string } {
  const bare = (text: string): string => text.replace(/^\uFEFF|\r/g, '');
  if (!built) return { branch: source.branches[0] };
  if (!built.isCurrent || bare(built.sourceText) !== bare(source.text))
    return { branch: source.branches[0], note: `The build is older than this file, so ${built.name} isn't checked.` };
  const { text } = built;
  const fitting =
    source.branches.length > 1 && text !== undefined
      ? source.branches.filter(({ analysis }) => differencesFrom(analysis, text).length === 0)
      : [];
  // A dev server leaves a build for staging behind.
  if (fitting.length > 0 && !built.isChosen && fitting.every(isStaging))
    return { note: `${built.name} was built for staging. Don't deploy that build.` };
  return { built, branch: fitting.find(({ mayBeProduction }) => mayBeProduction) ?? source.branches[0] };
}

function optionsByBranch(source: Source, options: LintOptions): (branch: Branch) => LintOptions {
  const { built, branch: builtBranch } = buildOf(source, options.surroundings?.built);
  return (branch) => {
    const surroundings = { ...options.surroundings, built, isOtherBuilt: branch !== builtBranch };
    return optionsForBranch(branch, { ...options, surroundings });
  };
}

function silencesOf({ comments, written }: Source): (finding: Finding) => boolean {
  if (written) {
    const isSilenced = readSilences(written.file);
    return ({ code, line }) => isSilenced(code, written.file.lines[rowOf(line)]!);
  }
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

/** Where another branch meets the expectation, the configuration may only lack the word on which one is live. */
function withProductionEntry(source: Source, details: Details): Details {
  const { expectation, message } = details;
  const meeting =
    expectation && productionBranches(source).find(({ analysis }) => failuresOf(analysis, expectation).length === 0);
  const [entries] = (meeting?.liveWays ?? []).map(entriesFor).filter((each) => Object.keys(each).length > 0);
  if (!entries) return details;
  return {
    ...details,
    message: `${message} If the live site never takes this branch, add "production": ${JSON.stringify(entries)} to ${CONFIG_FILE}.`,
    offer: { kind: 'production', entries },
  };
}

/** A line that several groups or branches use has its finding once, which names the branch unless all agree. */
export function lintSource(source: Source, options: LintOptions): Map<Branch, Finding[]> {
  const [first] = source.branches;
  const optionsOf = optionsByBranch(source, options);
  if (source.kind === 'plain') return new Map([[first, lint(first.analysis, optionsOf(first))]]);
  const isSilenced = silencesOf(source);
  const found = source.branches.map((branch) => {
    const { analysis, rendering } = branch;
    const byPlace = new Map<string, Finding>();
    for (const finding of lint(analysis, optionsOf(branch))) {
      const { code, details } = finding;
      const place = ABOUT_THE_FILE.includes(code)
        ? code
        : `${code} ${rendering.sourceOf(details.span).start} ${JSON.stringify(details.expectation)}`;
      if (!byPlace.has(place) && !isSilenced(finding)) byPlace.set(place, finding);
    }
    return {
      branch,
      byPlace,
      lines: new Set(analysis.file.lines.map(({ contentStart }) => analysis.origin!.placeOf(contentStart))),
    };
  });
  const seen = new Set<string>();
  const findingsOf = ({ branch, byPlace }: (typeof found)[number]): Finding[] =>
    [...byPlace].flatMap(([place, finding]) => {
      if (seen.size === seen.add(place).size) return [];
      const { code, severity, line } = finding;
      const details = withProductionEntry(source, finding.details);
      const at = branch.analysis.origin!.placeOf(line.contentStart);
      const isEverywhere = found.every(({ lines, byPlace: others }) => others.has(place) || !lines.has(at));
      if ((isEverywhere || ABOUT_THE_FILE.includes(code)) && details === finding.details) return [finding];
      // Tidying for one branch would take the rule from the others.
      if (severity === 'hint' && !details.expectation) return [];
      return [
        { code, severity, line, details: { ...details, message: `${capitalised(branch.label)}: ${details.message}` } },
      ];
    });
  return new Map(found.map((each) => [each.branch, findingsOf(each)]));
}
