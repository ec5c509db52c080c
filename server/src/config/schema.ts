// The schemas that settings, flags and request parameters share. A message completes "NAME must be …".

import * as v from 'valibot';
import { clipped } from '../english';
import { READINGS } from '../engine/readings';
import { UserError } from '../userError';

export type Schema<Output> = v.GenericSchema<unknown, Output>;

export const text = v.string('a string');
export const number = v.number('a number');
export const boolean = v.boolean('true or false');
export const texts = v.array(text, 'an array of strings');

/** In any letter case. */
export function oneOf<const Choice extends string>(choices: readonly Choice[]): Schema<Choice> {
  const message = `one of ${choices.join(', ')}`;
  return v.pipe(v.string(message), v.toLowerCase(), v.picklist(choices, message));
}

/** Some clients send `null` for what they leave out. */
export const optional = <Output>(schema: Schema<Output>): v.OptionalSchema<Schema<Output | undefined>, undefined> =>
  v.optional(
    v.pipe(
      v.nullable(schema),
      v.transform((value) => value ?? undefined),
    ),
  );

export const READING_NAMES = READINGS.map(({ name }) => name);

export const reading = v.pipe(
  oneOf(READING_NAMES),
  v.transform((name) => READINGS.find((each) => each.name === name)!),
);

function describe(issue: v.BaseIssue<unknown>, name: string): string {
  if (issue.expected === 'never') return `${name} is no known key.`;
  if (issue.input === undefined) return `${name} is missing.`;
  const given = typeof issue.input === 'string' ? `, not ${JSON.stringify(clipped(issue.input))}` : '';
  return `${name} must be ${issue.message}${given}.`;
}

/** Throws a `UserError` that names the first fault. `whole` names the input where the fault is not in a field of it. */
export function parse<Output>(schema: Schema<Output>, input: unknown, whole: string): Output {
  const result = v.safeParse(schema, input, { abortEarly: true, message: 'an object' });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const isInField = issue.path !== undefined && typeof input === 'object';
  throw new UserError(describe(issue, isInField ? JSON.stringify(clipped(v.getDotPath(issue) ?? '')) : whole));
}
