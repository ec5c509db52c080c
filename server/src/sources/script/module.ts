// A script, parsed once for all its runs.

import type { File } from '@babel/types';
import { Budget } from '../../engine/budgets';
import { UserError } from '../../userError';
import type { Decisions } from '../conditions';
import type { Comment, Program, Rendering } from '../source';
import { Evaluator, Throws } from './evaluate';
import { findMutations } from './mutations';
import { Outside, restsOnCode } from './outside';
import { Scope } from './scope';
import { codeOf, parseProgram } from './syntax';
import type { Value } from './values';

export class Module {
  readonly file: File;
  readonly comments: readonly Comment[];

  constructor(readonly text: string) {
    this.file = parseProgram(text);
    this.comments = (this.file.comments ?? []).map(({ value, loc }) => ({ text: value, lastRow: loc!.end.line - 1 }));
  }

  /** The code of the constants that other files may use. */
  get exported(): string {
    return this.file.program.body
      .filter((each) => each.type === 'ExportNamedDeclaration' && each.declaration?.type === 'VariableDeclaration')
      .map((each) => codeOf(this.text, each))
      .join();
  }

  /** `write` is what a framework does with the default export. */
  program(write: (exported: Value | undefined, outside: Outside) => Rendering): Program {
    const { text, file, comments } = this;
    const budget = new Budget('source');
    const mutations = withinStack(() => findMutations(file.program, text));
    const run = (decisions: Decisions): Rendering | undefined => {
      const outside = new Outside(text, decisions, budget);
      try {
        return write(new Evaluator(outside).defaultExport(file.program, new Scope(mutations, outside)), outside);
      } catch (error) {
        if (error instanceof Throws) return undefined;
        throw error;
      }
    };
    return {
      comments,
      run: (decisions) => withinStack(() => run(decisions)),
      unseen: (renderings, ways) =>
        ways.some(restsOnCode) || renderings.some((each) => UNKNOWN_RULE.test(each.text)) ? text : '',
    };
  }
}

const UNKNOWN_RULE = /^(?!sitemap:|host:).*\{[{%]/im;

function withinStack<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof RangeError ? new UserError('It is nested too deeply, or refers to itself.') : error;
  }
}
