// A condition that is not known is tried both ways. Each way through the source is one run with its own answers.

import type { Question } from './values';

const STAGING =
  /stag(e|ing)|preview|pre[-_]?prod|no[nt][-_]?prod|dev(elop(ment)?)?(?![a-z])|(?<![a-z])test|local(?!e)|sandbox/;
const PRODUCTION = /prod(uction)?(?![a-z])|(?<![a-z])live/;

/** Whether a condition with these words holds in production. */
function meansProduction(code: string): boolean | undefined {
  const words = code.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase();
  const [staging, production] = [STAGING.test(words), PRODUCTION.test(words.replace(new RegExp(STAGING, 'g'), ''))];
  return staging === production ? undefined : production;
}

export interface Decision {
  readonly subject: string;
  readonly equals: string | undefined;
  readonly answer: boolean;
  /** As the source writes it, and whether that holds. */
  readonly written: string;
  readonly holds: boolean;
  /** By its wording. */
  readonly isProduction: boolean | undefined;
}

export class Decisions {
  readonly made: Decision[] = [];
  /** Once it is set, no new condition is decided. */
  isClosed = false;

  /** Conditions beyond `script` are taken as true. */
  constructor(private readonly script: readonly boolean[]) {}

  ask({ subject, equals, isNegated }: Question, written: string): boolean | undefined {
    const onSubject = this.made.filter((each) => each.subject === subject);
    const isOther = equals !== undefined && onSubject.some((each) => each.equals !== undefined && each.answer);
    const known = onSubject.find((each) => each.equals === equals)?.answer ?? (isOther ? false : undefined);
    if (known !== undefined) return known !== isNegated;
    if (this.isClosed) return undefined;
    const answer = this.script[this.made.length] ?? true;
    const holds = answer !== isNegated;
    const [byName, byValue] = [
      /^[\w$.]+$/.test(written) ? meansProduction(written) : undefined,
      meansProduction(equals ?? subject),
    ];
    const isProduction =
      byName !== undefined ? byName === holds : byValue !== undefined ? byValue === answer : undefined;
    this.made.push({ subject, equals, answer, written, holds, isProduction });
    return holds;
  }

  /** The scripts of the runs that part from this one. */
  get alternatives(): boolean[][] {
    const answers = this.made.map(({ answer }) => answer);
    return answers.flatMap((_, at) => (at < this.script.length ? [] : [[...answers.slice(0, at), false]]));
  }
}
