import { parseArgs, type ParseArgsConfig } from 'node:util';

export const FINE = 0;
export const FINDINGS = 1;
export const COULD_NOT_RUN = 2;

/** Each file in commands/ exports one as `run`. It resolves to the exit status. */
export type Command = (args: string[], name: string) => Promise<number>;

/** Ends the run with its message and status 2. */
export class Failure extends Error {}

type Options = NonNullable<ParseArgsConfig['options']>;

export function readArguments<O extends Options>(
  args: string[],
  options: O,
): ReturnType<typeof parseArgs<{ options: O; allowPositionals: true }>> {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new Failure(`${(error as Error).message.split(/\.\s/)[0]}. See robotstxt --help.`);
  }
}

export function choose<Choice extends string>(name: string, value: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((each) => each === value.toLowerCase());
  if (choice === undefined) throw new Failure(`${name} must be one of ${choices.join(', ')}, not "${value}".`);
  return choice;
}

export const FORMAT_OPTION = { format: { type: 'string', default: 'text' } } as const;

export const wantsJson = (format: string): boolean => choose('--format', format, ['text', 'json']) === 'json';
