// What one run of a script takes from outside the file: which unknown values are the same, and which are true.

import type { Node } from '@babel/types';
import type { Budget } from '../../engine/budgets';
import { UserError } from '../../userError';
import { quoted, type Decisions, type Subject, type Way } from '../conditions';
import { codeOf } from './syntax';
import { booleanOf, isFalsy, isPlain, plain, unknown, type Unknown, type Value } from './values';

const MOST_NAMES = 3;
const LONGEST_NAME = 200;
/** In the id of a value that only this evaluation is sure to have. */
const OWN = '\0';

/** Whether a way rests on a value that other code of the file may compute. */
export const restsOnCode = (way: Way): boolean => way.some(({ id }) => id.includes(OWN));

export class Outside {
  private readonly counts = new Map<string, number>();

  constructor(
    readonly text: string,
    readonly decisions: Decisions,
    private readonly budget: Budget,
  ) {}

  spend(steps: number): void {
    if (!this.budget.spend(steps)) throw new UserError('It takes too many steps to work out.');
  }

  codeOf(node: Node): string {
    return node.end! - node.start! > LONGEST_NAME
      ? `the expression on line ${node.loc!.start.line}`
      : codeOf(this.text, node).replace(/\s+/g, ' ');
  }

  /** A subject that equals no other, even one with the same name. */
  fresh(names: readonly string[]): Subject {
    const count = this.counts.get(names[0]!) ?? 0;
    this.counts.set(names[0]!, count + 1);
    return { id: `${names[0]}${OWN}${count}`, names };
  }

  subjectOf({ identity, node, aliases = [] }: Unknown): Subject {
    const { id, names } = (identity.subject ??= this.fresh([aliases[0] ?? this.codeOf(node)]));
    return { id, names: [...new Set([names[0]!, ...aliases.toReversed(), ...names])].slice(0, MOST_NAMES) };
  }

  /** What an operator or a lookup makes of these operands. It is the same wherever they are. */
  derived(node: Node, operands: readonly Value[], write: (...parts: string[]) => string): Unknown {
    if (!operands.every((each) => isPlain(each) || each.kind === 'unknown')) return unknown(node);
    const subjects = operands.map((each): Subject =>
      isPlain(each) ? { id: JSON.stringify(each.value) ?? '', names: [quoted(each.value)] } : this.subjectOf(each),
    );
    const nameAt = (at: number): string => write(...subjects.map(({ names }) => names[at] ?? names[0]!));
    const id = write(...subjects.map((each) => each.id));
    this.spend(id.length >> 3);
    return unknown(node, { id, names: [...new Set(Array.from({ length: MOST_NAMES }, (_, at) => nameAt(at)))] });
  }

  /** Each call may give something else. */
  called(node: Node, callee: Value, args: readonly Value[]): Unknown {
    const call = this.derived(node, [callee, ...args], (name, ...parts) => `${name}(${parts.join(', ')})`);
    return unknown(node, call.identity.subject && this.fresh(call.identity.subject.names));
  }

  /** Absent where no more conditions are decided. */
  isTruthy(value: Value): boolean | undefined {
    if (value.kind !== 'unknown' || value.isFalsy || value.awaited || value.members) return !isFalsy(value);
    if (value.parts?.some((part) => isPlain(part) && String(part.value).trim() !== '')) return true;
    return value.test ? value.test() : this.decisions.ask(this.subjectOf(value));
  }

  not(node: Node, value: Value): Value {
    if (value.kind !== 'unknown') return plain(node, isFalsy(value));
    return booleanOf(node, () => {
      const holds = this.isTruthy(value);
      return holds === undefined ? holds : !holds;
    });
  }

  equal(node: Node, left: Value, right: Value, isStrict = true): Value {
    const [known, other] = isPlain(right) ? [right, left] : [left, right];
    if (isPlain(known) && isPlain(other))
      return plain(node, isStrict ? known.value === other.value : known.value == other.value);
    if (isPlain(known) && other.kind !== 'unknown' && isStrict) return plain(node, false);
    const literal = isPlain(known) ? (known.value ?? undefined) : undefined;
    if (other.kind === 'unknown' && other.isBoolean && typeof literal === 'boolean')
      return literal ? other : this.not(node, other);
    const isVariable = other.kind === 'unknown' && /^process\.env\.\w+$/.test(other.identity.subject?.id ?? '');
    // A variable of the environment is always text.
    if (isVariable && isStrict && literal !== undefined && typeof literal !== 'string') return plain(node, false);
    // With ==, one value can equal both '1' and '01'.
    const isExact = isStrict || (typeof literal === 'string' && Number.isNaN(Number(literal)));
    if (other.kind === 'unknown' && literal !== undefined && isExact) {
      const condition = { ...this.subjectOf(other), equals: literal };
      return booleanOf(node, () => this.decisions.ask(condition));
    }
    return { ...this.derived(node, [other, known], (a, b) => `${a} ${isStrict ? '===' : '=='} ${b}`), isBoolean: true };
  }
}
