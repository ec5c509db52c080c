// Works out a template's conditions. Any form that is not modelled here is a condition of its own, and unknown.

import type { Decisions, Subject } from '../conditions';
import type { Dialect } from './tags';

type Literal = string | number | boolean;

export interface Term {
  readonly literal?: Literal;
  readonly subject: Subject;
  holds(): boolean;
}

/** The innermost block comes last. In Hugo, `.` is a variable too. */
export type Variables = readonly Map<string, Term>[];

const LONGEST = 500;
const OWN = '\0';
const PATH = /^([$@]?[\w-]*)((?:\.[\w-]+)*\??)$/;
const FROM_ENVIRONMENT = /^(ENV\[|(os\.G|g)etenv )["']\w+["']\]?$/;

/** Whether a way rests on a value that the template itself may compute. */
export const isOwn = ({ id }: Subject): boolean => id.includes(OWN);

/** The same length, with all inside quotes and brackets blanked out. */
function outermost(code: string): string {
  let depth = 0;
  return code
    .replace(/"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|`[^`]*`/g, (quoted) => '_'.repeat(quoted.length))
    .replace(/[^]/g, (character) => {
      if ('(['.includes(character)) return depth++ > 0 ? '_' : character;
      if (')]'.includes(character)) return --depth > 0 ? '_' : character;
      return depth > 0 ? '_' : character;
    });
}

export function split(code: string, separator: RegExp): string[] {
  const parts: string[] = [];
  let start = 0;
  for (const { index, 0: found } of outermost(code).matchAll(new RegExp(separator, 'g'))) {
    parts.push(code.slice(start, index).trim());
    start = index + found.length;
  }
  return [...parts, code.slice(start).trim()];
}

function literalIn(code: string): Literal | undefined {
  if (/^(true|false|True|False)$/.test(code)) return code.toLowerCase() === 'true';
  return /^\d+$/.test(code) ? Number(code) : /^(["'`])([^"'`\\#]*)\1$/.exec(code)?.[2];
}

export class Terms {
  private readonly counts = new Map<string, number>();

  constructor(private readonly decisions: Decisions) {}

  of(written: string, dialect: Dialect, variables: Variables): Term {
    const code = written.trim();
    if (code.length > LONGEST) return this.unknown(`${code.slice(0, LONGEST)}…`);
    const inner = (part: string): Term => this.of(part, dialect, variables);
    if (/^\(_*\)$/.test(outermost(code))) return inner(code.slice(1, -1));
    const term =
      this.constant(code, dialect) ??
      this.path(code, dialect, variables) ??
      (dialect === 'go' ? this.pipeline(code, inner) : this.infix(code, dialect, inner)) ??
      this.unknown(code);
    const holds = (): boolean => {
      const { asked } = this.decisions;
      const result = term.holds();
      if (this.decisions.asked > asked) this.decisions.note(code, result);
      return result;
    };
    return { ...term, holds };
  }

  /** It equals no other, even one with the same code. */
  unknown(code: string): Term {
    const name = code.replace(/\s+/g, ' ');
    const count = this.counts.get(name) ?? 0;
    this.counts.set(name, count + 1);
    return this.asking({ id: `${name}${OWN}${count}`, names: [name] });
  }

  equal(code: string, left: Term, right: Term): Term {
    const [known, other] = right.literal === undefined ? [left, right] : [right, left];
    if (known.literal === undefined) return this.unknown(code);
    if (other.literal === undefined)
      return this.made(code, () => this.decisions.ask({ ...other.subject, equals: known.literal })!);
    return typeof other.literal === typeof known.literal
      ? this.made(code, () => other.literal === known.literal)
      : this.unknown(code);
  }

  private asking(subject: Subject): Term {
    return { subject, holds: () => this.decisions.ask(subject)! };
  }

  private made(code: string, holds: () => boolean): Term {
    return { ...this.unknown(code), holds };
  }

  private constant(code: string, dialect: Dialect): Term | undefined {
    const literal = literalIn(code);
    if (literal === undefined) return undefined;
    // '' and 0 are true in Liquid, and false in Jinja.
    if (dialect === 'liquid' && !literal && literal !== false) return { ...this.unknown(code), literal };
    return { ...this.made(code, () => (dialect === 'ruby' ? literal !== false : Boolean(literal))), literal };
  }

  private path(code: string, dialect: Dialect, variables: Variables): Term | undefined {
    if (FROM_ENVIRONMENT.test(code)) return this.asking({ id: code, names: [code] });
    const [, root, rest = ''] = PATH.exec(code === '.' ? '' : code) ?? [];
    if (root === undefined) return undefined;
    const variable = variables.findLast((each) => each.has(root || '.'))?.get(root || '.');
    if (variable && !rest)
      return { ...variable, subject: { ...variable.subject, names: [...variable.subject.names.slice(0, 1), code] } };
    if (variable?.literal !== undefined || (dialect === 'go' && /^\$\w/.test(root) && !variable)) return undefined;
    const id = variable ? variable.subject.id + rest : code.replace(/^\$?\.Site\./, 'site.');
    // Each is short for a comparison of the environment's name.
    const [, environment, word] =
      /^(Rails\.env)\.(\w+)\?$/.exec(id) ?? /^(hugo)\.Is(Production|Development)$/.exec(id) ?? [];
    if (!environment) return this.asking({ id, names: [code] });
    const name = environment === 'hugo' ? 'hugo.Environment' : environment;
    return this.made(code, () => this.decisions.ask({ id: name, names: [name], equals: word!.toLowerCase() })!);
  }

  /** `a | or b` is `or b a`. */
  private pipeline(code: string, inner: (code: string) => Term): Term | undefined {
    const commands = split(code, /\|/);
    const [name, ...words] = split(commands.pop()!, /\s+/);
    if (!['not', 'and', 'or', 'eq', 'ne'].includes(name!)) return undefined;
    const operands = [...words, ...(commands.length > 0 ? [commands.join(' | ')] : [])];
    const terms = operands.map(inner);
    const [first, ...others] = terms;
    if (!first) return undefined;
    if (name === 'not') return this.made(code, () => !first.holds());
    if (name === 'and') return this.made(code, () => terms.every((term) => term.holds()));
    const choices =
      name === 'or'
        ? terms
        : others.map((other, at) => this.equal(`eq ${operands[0]} ${operands[at + 1]}`, first, other));
    return this.made(code, () => choices.some((term) => term.holds()) !== (name === 'ne'));
  }

  private infix(code: string, dialect: Dialect, inner: (code: string) => Term): Term | undefined {
    const mask = outermost(code);
    // A choice or an assignment binds more loosely than all below.
    if (/\s(\?|if|unless|rescue)\s|[^=!<>]=[^=~]|[=!]==/.test(mask)) return undefined;
    const operators = new Set(mask.match(/(?<=\s)(and|or)(?=\s)|&&|\|\|/g));
    // Liquid reads a mix of `and` and `or` from the right, and Jinja doesn't.
    if (operators.size > 1 && (dialect !== 'ruby' || operators.has('and') || operators.has('or'))) return undefined;
    // So does a call without brackets, as in `enabled? :a || :b`.
    if (dialect === 'ruby' && /[\w?]\s+[\w:@]/.test(mask.replace(/\b(and|or|not)\b/g, '&'))) return undefined;
    if (operators.size > 0) {
      const isAny = operators.has('or') || operators.has('||');
      const terms = split(code, isAny ? /\sor\s|\|\|/ : /\sand\s|&&/).map(inner);
      return this.made(code, () => (isAny ? terms.some((term) => term.holds()) : terms.every((term) => term.holds())));
    }
    const negation = /^(not\b|!)/.exec(code)?.[0];
    const sides = split(code, /[=!]=/);
    // Engines disagree on what `not a == b` negates.
    if (negation && !/[=<>]|\s(in|is)\s/.test(mask)) {
      const term = inner(code.slice(negation.length));
      return this.made(code, () => !term.holds());
    }
    if (negation || sides.length !== 2) return undefined;
    const equality = this.equal(sides.join(' == '), inner(sides[0]!), inner(sides[1]!));
    return mask.includes('!=') ? this.made(code, () => !equality.holds()) : equality;
  }
}
