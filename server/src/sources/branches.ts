// Runs a program once for each way through its conditions, and sorts the texts into production and staging.

import { Analysis } from '../engine/analysis';
import { listed } from '../english';
import { firstFrom } from '../sorted';
import { UserError } from '../userError';
import { Decisions, inWords, type Decision, type Production } from './conditions';
import type { Branch, Program, Rendering, Source } from './source';

const MOST_RUNS = 32;

/** The runs that write one text. */
interface Draft {
  readonly rendering: Rendering;
  readonly runs: Decisions[];
}

function draftsOf(program: Program, production: Production): Draft[] {
  const drafts = new Map<string, Draft>();
  const queue: boolean[][] = [[]];
  for (const answers of queue) {
    if (queue.length > MOST_RUNS) throw new UserError(`It has more than ${MOST_RUNS} branches.`);
    const run = new Decisions(answers, production);
    const rendering = program.run(run);
    if (rendering && !drafts.get(rendering.key)?.runs.push(run)) drafts.set(rendering.key, { rendering, runs: [run] });
    queue.push(...run.alternatives);
  }
  if (drafts.size === 0) throw new UserError('It always throws an error.');
  return [...drafts.values()];
}

/** Some run has to be the live one, so a test that would rule out all of them rules out none. */
function liveRuns(runs: readonly Decisions[]): readonly Decisions[] {
  const without = (some: readonly Decisions[], isOut: (run: Decisions) => boolean): readonly Decisions[] =>
    some.every(isOut) ? some : some.filter((run) => !isOut(run));
  return without(
    without(runs, (run) => run.isContradicted),
    (run) => run.isStaging,
  );
}

/** What these runs have in common, and some rival lacks. */
function whenOf(runs: readonly Decisions[], rivals: readonly Decisions[]): string {
  const isIn = (decision: Decision) => (run: Decisions) => run.made.some((each) => inWords(each) === inWords(decision));
  const telling = runs[0]!.made.filter((each) => runs.every(isIn(each)) && !rivals.every(isIn(each)));
  return `when ${listed([...new Set((telling.length > 0 ? telling : runs[0]!.made).map(inWords))], Infinity)}`;
}

function labelOf(draft: Draft, drafts: readonly Draft[], live: readonly Decisions[]): string {
  const liveIn = ({ runs }: Draft): Decisions[] => runs.filter((run) => live.includes(run));
  const isLive = liveIn(draft).length > 0;
  const rivals = drafts.filter((other) => other !== draft && liveIn(other).length > 0 === isLive);
  if (drafts.length === 1) return '';
  if (isLive) return rivals.length === 0 ? 'in production' : whenOf(liveIn(draft), rivals.flatMap(liveIn));
  const rivalRuns = rivals.flatMap(({ runs }) => runs);
  return rivals.length === 0 ? 'in staging' : `in staging ${whenOf(draft.runs, rivalRuns)}`;
}

/** Throws a `UserError` with the reason where nothing can be told. */
export function branchesOf(
  program: Program,
  { kind, text }: Pick<Source, 'kind' | 'text'>,
  fileName: string,
  production: Production,
): Pick<Source, 'branches' | 'comments' | 'unseen'> {
  const drafts = draftsOf(program, production);
  const live = liveRuns(drafts.flatMap(({ runs }) => runs));
  const lineEnds = [...text.matchAll(/\r\n?|\n/g)].map(({ index }) => index);
  const ranked = drafts.map((draft) => {
    const { rendering } = draft;
    const runs = draft.runs.filter((run) => live.includes(run));
    const label = labelOf(draft, drafts, live);
    const placeOf = (offset: number): number => rendering.sourceOf({ start: offset, end: offset }).start;
    const origin = {
      isScript: kind === 'script',
      label,
      isStaging: runs.length === 0,
      placeOf,
      fallbackAt: (offset: number) => rendering.fallbackAt?.(offset),
      rowAt: (offset: number) => firstFrom(lineEnds, (end) => end >= placeOf(offset)),
    };
    const analysis = new Analysis(rendering.text, fileName, origin);
    const branch = {
      analysis,
      rendering,
      label,
      ways: draft.runs.map(({ made }) => made),
      liveWays: runs.map(({ made }) => made),
      mayBeProduction: runs.length > 0,
    };
    return { branch, origin, runs, isClosed: () => analysis.standard.rulesFor('Googlebot').closesSite };
  });

  // A branch that blocks the site beside one that doesn't is most likely for staging, unless its names say otherwise.
  const candidates = ranked.filter(({ runs }) => runs.length > 0);
  if (candidates.length > 1 && !candidates.every(({ isClosed }) => isClosed()))
    for (const { origin, runs, isClosed } of candidates)
      origin.isStaging = isClosed() && !runs.some((run) => run.looksLive);
  const rankOf = ({ runs, origin }: (typeof ranked)[number]): number =>
    runs.length === 0 ? 3 : origin.isStaging ? 2 : Number(runs.every((run) => run.looksLive === false));
  const branches: Branch[] = ranked.sort((a, b) => rankOf(a) - rankOf(b)).map(({ branch }) => branch);
  return {
    branches: branches as [Branch, ...Branch[]],
    comments: program.comments ?? [],
    unseen: program.unseen(
      branches.map(({ rendering }) => rendering),
      branches.flatMap(({ ways }) => ways),
    ),
  };
}
