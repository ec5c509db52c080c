// A condition that the file doesn't decide is tried both ways. Each way through a source is one run, with its own answers.

import { nameMeansProduction } from './nameGuess';

export type Literal = string | number | boolean | null;

/** The configuration's `production`: what expressions are on the live site. */
export type Production = Readonly<Record<string, Literal>>;

/** A value that comes from outside the file. */
export interface Subject {
  /** The same only where the value is sure to be the same. */
  readonly id: string;
  /** What the configuration may call it. Messages use the first. */
  readonly names: readonly string[];
}

/** Whether the subject equals a literal or, without one, is truthy. */
export interface Condition extends Subject {
  readonly equals?: string | number | boolean | undefined;
}

export interface Decision extends Condition {
  readonly answer: boolean;
  /** The answer on the live site, where that is known. */
  readonly inProduction: boolean | undefined;
  /** It is known only by the word that it is compared with. */
  readonly isByWord: boolean;
}

/** The decisions of one run. */
export type Way = readonly Decision[];

/** By id, and what each is in production. */
const PLATFORM_FLAGS = new Map([
  ['hugo.IsServer', false],
  ['site.IsServer', false],
  ['import.meta.env.PROD', true],
  ['import.meta.env.DEV', false],
  ['import.meta.dev', false],
  ['$app/environment:dev', false],
]);

/** The platform sets these to 'production' on the live site. */
const FIXED_NAMES = ['process.env.NODE_ENV', 'process.env.VERCEL_ENV', 'process.env.NEXT_PUBLIC_VERCEL_ENV'];
/** So it does with these, unless the build asks for another name. */
const USUAL_NAMES = ['hugo.Environment', 'jekyll.environment', 'Rails.env', 'import.meta.env.MODE'];

const PRODUCTION_WORD = /^prod(uction)?$/i;
const STAGING_WORD = /^(staging|preview|dev(elopment)?|test|qa|uat)$/i;

export const quoted = (value: unknown): string => (typeof value === 'string' ? `'${value}'` : String(value));

/** The same for all ways to write one expression. */
const keyOf = (expression: string): string =>
  expression
    .replace(/\s+|\?(?=\.)/g, '')
    .replace(/["`]/g, "'")
    .replace(/\['([\w$]+)'\]/g, '.$1')
    .replaceAll('===', '==')
    .replace(/^\$?\.Site\./, 'site.');

const comparisonOf = (name: string, equals: unknown): string => `${name} === ${quoted(equals)}`;

/** Languages disagree on whether '' and 0 are true. */
const truthOf = (value: Literal | undefined): boolean | undefined =>
  value === undefined || value === '' || value === 0 ? undefined : Boolean(value);

/** Variables of the environment are text, so `true` stands for 'true' too. It may also just mean "set". */
function isEqual(value: Literal | undefined, equals: Literal): boolean | undefined {
  if (value === undefined) return undefined;
  if (value === equals || String(value) === equals) return true;
  return typeof value === typeof equals || !value || equals === 'false' ? false : undefined;
}

/** The answer that follows from the earlier ones. */
function implied(way: Way, { id, equals }: Condition): boolean | undefined {
  for (const each of way) {
    if (each.id !== id) continue;
    if (each.equals === equals) return each.answer;
    if (each.answer && each.equals && equals === undefined) return true;
    if (!each.answer && each.equals === undefined && equals) return false;
    if (each.answer && typeof each.equals === 'string' && typeof equals === 'string') return false;
  }
  return undefined;
}

/** Whether one site can take both ways, in two versions of a source. */
export const areCompatible = (one: Way, other: Way): boolean =>
  other.every((decision) => implied(one, decision) !== !decision.answer);

export class Decisions {
  readonly made: Decision[] = [];
  /** Once it is set, no new condition is decided. */
  isClosed = false;
  /** How often the file itself was not enough. */
  asked = 0;
  /** The configuration says that this run is not the live one. */
  isContradicted = false;
  /** What the names in its conditions suggest. It is only a guess. */
  looksLive: boolean | undefined;
  private readonly stated: ReadonlyMap<string, Literal>;

  /** Conditions beyond `answers` are taken as true. */
  constructor(
    private readonly answers: readonly boolean[],
    production: Production,
  ) {
    this.stated = new Map(Object.entries(production).map(([key, value]) => [keyOf(key), value]));
  }

  ask(condition: Condition): boolean | undefined {
    this.asked++;
    const earlier = implied(this.made, condition);
    if (earlier !== undefined || this.isClosed) return earlier;
    const answer = this.answers[this.made.length] ?? true;
    const stated = this.statedAnswer(condition);
    this.isContradicted ||= stated === !answer;
    const known = knownAnswer(condition);
    const isByWord =
      stated === undefined &&
      known !== undefined &&
      typeof condition.equals === 'string' &&
      ![...FIXED_NAMES, ...USUAL_NAMES].includes(condition.id);
    this.made.push({ ...condition, answer, inProduction: stated ?? known, isByWord });
    for (const name of condition.names) this.guess(nameMeansProduction(name, condition.equals), answer);
    return answer;
  }

  /** Tells how an expression came out, as the source writes it, since the configuration may name any such. */
  note(written: string, holds: boolean): void {
    this.isContradicted ||= truthOf(this.stated.get(keyOf(written))) === !holds;
    this.guess(nameMeansProduction(written), holds);
  }

  /** Whether known conditions rule this run out. */
  get isStaging(): boolean {
    // After `env === 'prod'` has failed, `env === 'production'` may still hold.
    const isMadeUpFor = ({ id, equals, answer }: Decision): boolean =>
      !answer &&
      equals !== undefined &&
      this.made.some((each) => each.id === id && each.equals !== undefined && each.answer && each.inProduction);
    return this.made.some((each) => each.inProduction === !each.answer && !isMadeUpFor(each));
  }

  /** The answers of the runs that part from this one. */
  get alternatives(): boolean[][] {
    const answers = this.made.map(({ answer }) => answer);
    return answers.flatMap((_, at) => (at < this.answers.length ? [] : [[...answers.slice(0, at), false]]));
  }

  private statedAnswer({ names, equals }: Condition): boolean | undefined {
    const valueOf = (expression: string): Literal | undefined => this.stated.get(keyOf(expression));
    return (this.stated.size > 0 ? names : [])
      .map((name) =>
        equals === undefined
          ? truthOf(valueOf(name))
          : (truthOf(valueOf(comparisonOf(name, equals))) ?? isEqual(valueOf(name), equals)),
      )
      .find((answer) => answer !== undefined);
  }

  private guess(meansProduction: boolean | undefined, answer: boolean): void {
    if (meansProduction !== undefined) this.looksLive ??= meansProduction === answer;
  }
}

function knownAnswer({ id, equals }: Condition): boolean | undefined {
  if (FIXED_NAMES.includes(id)) return equals === undefined || equals === 'production';
  if (USUAL_NAMES.includes(id) && equals !== 'production' && PRODUCTION_WORD.test(String(equals))) return undefined;
  if (typeof equals === 'string')
    return PRODUCTION_WORD.test(equals) ? true : STAGING_WORD.test(equals) ? false : undefined;
  const flag = PLATFORM_FLAGS.get(id);
  return flag === undefined || equals === undefined ? flag : flag === equals;
}

export function inWords({ names, equals, answer }: Decision): string {
  return `${names[0]} is ${equals === undefined ? answer : (answer ? '' : 'not ') + quoted(equals)}`;
}

/** What the configuration has to say for production to take this way. */
export function entriesFor(way: Way): Production {
  const entries = new Map<string, Literal>();
  for (const { names, equals, answer, inProduction } of way) {
    const name = names[0]!;
    if (inProduction !== undefined) continue;
    if (equals === undefined) entries.set(name, entries.get(name) ?? answer);
    else if (answer) entries.set(name, equals);
    else entries.set(comparisonOf(name, equals), false);
  }
  return Object.fromEntries(entries);
}
