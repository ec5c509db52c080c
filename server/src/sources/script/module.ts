// A script, parsed once for all its runs.

import type { File } from '@babel/types';
import { Budget } from '../../engine/budgets';
import { UserError } from '../../userError';
import type { Decisions } from '../conditions';
import type { Comment, Program, Rendering } from '../source';
import { type Library } from './builtIns';
import { Evaluator, Throws } from './evaluate';
import { findMutations } from './mutations';
import { Outside, restsOnCode } from './outside';
import { Scope } from './scope';
import { codeOf, parseProgram } from './syntax';
import type { Value } from './values';

export class Module {
  readonly file: File;
  readonly comments: readonly Comment[];

  constructor(
    readonly text: string,
    path: string,
  ) {
    // In a .ts file, `<T>value` is a cast.
    this.file = parseProgram(text, /\.(m?js|[jt]sx)$/.test(path));
    this.comments = (this.file.comments ?? []).map(({ value, loc }) => ({ text: value, lastRow: loc!.end.line - 1 }));
  }

  /** The code of the constants that other files may use. */
  private get exported(): string {
    return this.file.program.body
      .filter((each) => each.type === 'ExportNamedDeclaration' && each.declaration?.type === 'VariableDeclaration')
      .map((each) => codeOf(this.text, each))
      .filter((code) => !/^export const (GET|ALL|get|loader)\b/.test(code))
      .join();
  }

  /** Refuses an edit that does harm beyond the rules. */
  requireKeptIn(after: Module): void {
    if (after.exported !== this.exported) throw new UserError('It would change a constant that other files may use.');
    if (after.comments.length < this.comments.length) throw new UserError('It would remove a comment.');
  }

  /** `write` is what a framework does with the exports. */
  program(
    write: (exportOf: (name: string) => Value | undefined, outside: Outside) => Rendering,
    library: Library = new Map(),
  ): Program {
    const { text, file, comments } = this;
    const budget = new Budget('source');
    const mutations = withinStack(() => findMutations(file.program, text, library));
    const run = (decisions: Decisions): Rendering | undefined => {
      const outside = new Outside(text, decisions, budget);
      try {
        return write(new Evaluator(outside, library).exportsOf(file.program, new Scope(mutations, outside)), outside);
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
