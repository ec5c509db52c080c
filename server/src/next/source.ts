// A Next.js robots.ts or robots.js, as the texts that its branches write.

import type { File } from '@babel/types';
import { Analysis } from '../engine/analysis';
import { Budget } from '../engine/budgets';
import { listed } from '../english';
import { UserError } from '../userError';
import { Decisions, type Decision } from './decisions';
import { Evaluator, Throws } from './evaluate';
import { findMutations } from './mutations';
import { Output } from './output';
import { Scope } from './scope';
import { codeOf, parseProgram } from './syntax';
import { entryTypesIn, type EntryType } from './ownTypes';

const MOST_RUNS = 32;

/** One way through the source. */
export interface Branch {
  readonly analysis: Analysis;
  readonly output: Output;
  /** It is for a site that is not meant to be found, so it may close the site. */
  readonly isStaging: boolean;
  /** "isPreview is false"; empty where there is one branch. */
  readonly condition: string;
}

export interface NextSource {
  readonly text: string;
  /** The first is the one that answers are about. */
  readonly branches: readonly [Branch, ...Branch[]];
  /** The code of the constants that it exports. */
  readonly exported: string;
  readonly entryTypes: readonly EntryType[];
  readonly comments: readonly { readonly text: string; readonly lastRow: number }[];
}

interface Run {
  readonly output: Output;
  readonly decisions: readonly Decision[];
}

function runsOf(text: string, { program }: File): Run[] {
  const [mutations, budget] = [findMutations(program, text), new Budget('source')];
  const runs = new Map<string, Run>();
  const scripts: boolean[][] = [[]];
  for (const script of scripts) {
    if (scripts.length > MOST_RUNS) throw new UserError(`It has more than ${MOST_RUNS} branches.`);
    const decisions = new Decisions(script);
    const exported = new Evaluator(text, decisions, budget).defaultExport(program, new Scope(mutations));
    if (exported?.kind !== 'function') throw new UserError('Its default export is no function of this file.');
    try {
      const output = new Output(text, exported.call([]), () => (decisions.isClosed = true));
      const same = runs.get(output.groupsKey);
      // Where several ways lead to the same rules, only what they agree on describes them.
      const isShared = ({ subject, equals, answer }: Decision): boolean =>
        decisions.made.some((each) => each.subject === subject && each.equals === equals && each.answer === answer);
      runs.set(
        output.groupsKey,
        same ? { ...same, decisions: same.decisions.filter(isShared) } : { output, decisions: decisions.made },
      );
    } catch (error) {
      if (!(error instanceof Throws)) throw error;
    }
    scripts.push(...decisions.alternatives);
  }
  return [...runs.values()];
}

const conditionOf = (decisions: readonly Decision[]): string =>
  listed(
    decisions.map(({ written, holds }) => `"${written}" is ${holds}`),
    Infinity,
  ) || 'no other branch applies';

const answersOf = ({ decisions }: Run): unknown =>
  decisions.map(({ subject, equals, answer }) => [subject, equals, answer]);

function branchesOf(text: string, runs: readonly Run[]): Branch[] {
  const drafts = runs.map(({ output }) => new Analysis(output.text));
  const isAllKnown = drafts.every(({ file }) => !file.dynamic);
  const closing = drafts.map(
    ({ standard }) => runs.length > 1 && standard.rulesFor('Googlebot').blocks === 'everything',
  );
  const isStaging = ({ decisions }: Run, at: number): boolean =>
    runs.length > 1 &&
    (decisions.some(({ isProduction }) => isProduction === false) ||
      (closing[at]! &&
        closing.includes(false) &&
        !(decisions.length > 0 && decisions.every(({ isProduction }) => isProduction))));
  const ranked = runs
    .map((run, at) => ({ ...run, isStaging: isStaging(run, at) }))
    .sort((a, b) => Number(a.isStaging) - Number(b.isStaging));
  return ranked.map(({ output, decisions, isStaging: wouldBeStaging }, at) => {
    const isStaging = wouldBeStaging && at > 0;
    const condition = runs.length > 1 ? conditionOf(decisions) : '';
    const analysis = new Analysis(output.text, isStaging ? 'robots.staging.txt' : 'robots.txt', {
      rowAt: (offset) => (output.pieceAt(offset)?.node.loc!.start.line ?? 1) - 1,
      condition,
      rest: isAllKnown
        ? JSON.stringify(ranked.map((run) => [run.output === output || run.output.text, answersOf(run)]))
        : text,
    });
    return { analysis, output, isStaging, condition };
  });
}

/** Throws a `UserError` with the reason where nothing can be told. */
export function readNextSource(text: string): NextSource {
  const file = parseProgram(text);
  try {
    const runs = runsOf(text, file);
    const isKnown = ({ output }: Run): boolean =>
      output.entries.length === 0 || output.entries.some(({ items }) => items.size > 0);
    const line = runs[0]?.output.pieces[0]?.node.loc!.start.line;
    if (!runs.some(isKnown))
      throw new UserError(`Its rules are known only when it runs${line ? `: they come from line ${line}` : ''}.`);
    const comments = (file.comments ?? []).map(({ value, loc }) => ({ text: value, lastRow: loc!.end.line - 1 }));
    const exported = file.program.body
      .filter((each) => each.type === 'ExportNamedDeclaration' && each.declaration?.type === 'VariableDeclaration')
      .map((each) => codeOf(text, each))
      .join();
    return {
      text,
      exported,
      entryTypes: entryTypesIn(file.program, text),
      branches: branchesOf(text, runs) as [Branch, ...Branch[]],
      comments,
    };
  } catch (error) {
    throw error instanceof RangeError ? new UserError('It is nested too deeply, or refers to itself.') : error;
  }
}

/** All that the source may write, for a person to read. */
export const generatedText = ({ branches }: NextSource): string =>
  branches.map(({ output, condition }) => (condition && `# Where ${condition}\n`) + output.text).join('\n');
