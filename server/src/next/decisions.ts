// A condition that is not known is tried both ways. Each way through the source is one run with its own answers.

import type { Question } from './values';

const STAGING =
  /stag(e|ing)|preview|pre[-_]?prod|no[nt][-_]?prod|dev(elop(ment)?)?(?![a-z])|(?<![a-z])test|local(?!e)|sandbox|(no|disallow|disable|block)_?(index|crawl)/g;
const PRODUCTION = /prod(uction)?(?![a-z])|(?<![a-z])live|(allow|enable|should)_?(index|crawl)|indexable/;

/** Whether a condition with these words holds in production. */
function meansProduction(code: string): boolean | undefined {
  const words = code.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase();
  const rest = words.replace(STAGING, '');
  return (rest !== words) === PRODUCTION.test(rest) ? undefined : rest === words;
}

/** Whether the answer yes means production. */
function yesMeansProduction({ subject, equals }: Question): boolean | undefined {
  // In a longer expression, the words do not tell which way it goes.
  const bySubject = /^[\w$.?]+(\(\))?$/.test(subject) ? meansProduction(subject) : undefined;
  if (equals === undefined || /^(true|1|yes|on)$/i.test(equals)) return bySubject;
  if (/^(false|0|no|off)$/i.test(equals)) return bySubject === undefined ? undefined : !bySubject;
  // Of an address such as https://acme.dev, only a subdomain tells anything.
  const host = /^(?:https?:\/\/)?([\w-]+(?:\.[\w-]+)+)/.exec(equals)?.[1]?.split('.');
  return meansProduction(host ? host.slice(0, -2).join('.') : equals);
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

  ask(question: Question, written: string): boolean | undefined {
    const { subject, equals, isNegated } = question;
    const onSubject = this.made.filter((each) => each.subject === subject);
    const isOther = equals !== undefined && onSubject.some((each) => each.equals !== undefined && each.answer);
    const known = onSubject.find((each) => each.equals === equals)?.answer ?? (isOther ? false : undefined);
    if (known !== undefined) return known !== isNegated;
    if (this.isClosed) return undefined;
    const answer = this.script[this.made.length] ?? true;
    const holds = answer !== isNegated;
    // What a constant is made of counts before its name.
    const byValue = yesMeansProduction(question);
    const byName = yesMeansProduction({ subject: written, isNegated });
    const isProduction =
      byValue !== undefined ? byValue === answer : byName !== undefined ? byName === holds : undefined;
    this.made.push({ subject, equals, answer, written, holds, isProduction });
    return holds;
  }

  /** The scripts of the runs that part from this one. */
  get alternatives(): boolean[][] {
    const answers = this.made.map(({ answer }) => answer);
    return answers.flatMap((_, at) => (at < this.script.length ? [] : [[...answers.slice(0, at), false]]));
  }
}
