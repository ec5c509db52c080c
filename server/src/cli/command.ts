// A command is declared once. Its parser, its checks of values and its help all follow from that.

import * as v from 'valibot';
import { oneOf, parse, type Schema } from '../config/schema';
import type { Host } from '../inputs/host';
import { UserError } from '../userError';

export const FINE = 0;
export const FINDINGS = 1;
export const COULD_NOT_RUN = 2;

export interface Option<Value> {
  /** Stands for the value in the help. A flag has none. */
  readonly placeholder?: string;
  readonly help: string;
  /** From all the values that were given for it. */
  read(given: readonly string[], name: string): Value;
}

export const flag = (help: string): Option<boolean> => ({ help, read: (given) => given.length > 0 });

export const repeated = <Value>(placeholder: string, help: string, schema: Schema<Value>): Option<Value[]> => ({
  placeholder,
  help: `${help}; repeatable`,
  read: (given, name) => given.map((value) => parse(schema, value, name)),
});

export const single = <Value>(placeholder: string, help: string, schema: Schema<Value>): Option<Value | undefined> => ({
  placeholder,
  help,
  read([value, second], name) {
    if (second !== undefined) throw new UserError(`${name} is given twice. Give it once.`);
    return parse(v.optional(schema), value, name);
  },
});

/** The first choice is the default. */
export function choice<const Choice extends string>(choices: readonly Choice[], help: string): Option<Choice> {
  const option = single(choices.join('|'), `${help} (default: ${choices[0]})`, oneOf(choices));
  return { ...option, read: (given, name) => option.read(given, name) ?? choices[0]! };
}

export const FORMAT = choice(['text', 'json'], 'How to print the answer');

/** An argument that comes after an option's value, and so may have been meant as a second value. */
export interface Trailing {
  readonly flag: string;
  readonly value: string;
  readonly word: string;
}

export const strayError = ({ flag, value, word }: Trailing, otherwise = ''): UserError =>
  new UserError(
    `"${word}" is a stray argument, since ${flag} takes one value. Write ${flag} ${value} ${flag} ${word}.${otherwise}`,
  );

export interface Command<Values = Record<string, unknown>> {
  readonly summary: string;
  /** The help for each argument, by its usual notation: `<needed>`, `[optional]`, `<several...>`. */
  readonly arguments: Readonly<Record<string, string>>;
  /** `failOn` is written `--fail-on`. */
  readonly options: { readonly [Name in keyof Values]: Option<Values[Name]> };
  /** Each without the name of the command. */
  readonly examples: readonly string[];
  /** Gives the exit status. A `UserError` ends the run with its message and status 2. */
  run(args: readonly string[], options: Values, host: Host, trailing: readonly Trailing[]): number | Promise<number>;
}

/** Gives `run` the types of the options. */
export const command = <Values>(declaration: Command<Values>): Command => declaration as Command;
