// Changes to the members of array and object literals. Comments stay where they are.

import type { ArrayExpression, Node, ObjectExpression } from '@babel/types';
import { applyEdits, replacing, type Edit } from '../../edits/text/edit';
import type { Span } from '../../syntax/line';
import { spanOf } from '../script/syntax';
import type { CodeStyle } from './codeStyle';

export type Literal = ArrayExpression | ObjectExpression;

/** New code, given the indentation of its line. */
export type Code = (indent: string) => string;

interface Changes {
  readonly removed: Set<Node>;
  /** By the member that they follow; at the start where there is none. */
  readonly added: Map<Node | undefined, Code[]>;
}

export const membersOf = (literal: Literal): Node[] =>
  literal.type === 'ArrayExpression' ? literal.elements.filter((each) => each !== null) : literal.properties;

const COMMA = /(?:\s|\/\*(?:[^*]|\*(?!\/))*\*\/|\/\/.*[\r\n])*,/y;
const REST_OF_LINE = /[ \t]*(?:\/\/.*|\/\*.*\*\/[ \t]*)?(?=[\r\n])/y;
const LINE_END = /[ \t]*(?:\r\n|\r|\n)/y;
const SPACES = /[ \t]*/y;

export class CodePatch {
  private readonly replaced = new Map<number, Edit>();
  private readonly changes = new Map<Literal, Changes>();

  constructor(readonly style: CodeStyle) {}

  replace(span: Span, text: string): void {
    this.replaced.set(span.start, replacing(span, text));
  }

  remove(literal: Literal, member: Node): void {
    this.changesTo(literal).removed.add(member);
  }

  /** Several entries may share a literal, so code that is added twice in one place counts once. */
  add(literal: Literal, after: Node | undefined, code: Code): void {
    const { added } = this.changesTo(literal);
    const present = added.get(after) ?? [];
    if (!present.some((each) => each('') === code(''))) added.set(after, [...present, code]);
  }

  empties(literal: Literal): boolean {
    const { removed, added } = this.changesTo(literal);
    return added.size === 0 && removed.size === membersOf(literal).length;
  }

  apply(): string {
    const edits = [...this.changes].flatMap(([literal, changes]) => this.editsOf(literal, changes));
    return applyEdits(this.style.text, [...this.replaced.values(), ...edits]);
  }

  private changesTo(literal: Literal): Changes {
    if (!this.changes.has(literal)) this.changes.set(literal, { removed: new Set(), added: new Map() });
    return this.changes.get(literal)!;
  }

  private after(pattern: RegExp, offset: number): number | undefined {
    pattern.lastIndex = offset;
    return pattern.test(this.style.text) ? pattern.lastIndex : undefined;
  }

  private editsOf(literal: Literal, { removed, added }: Changes): Edit[] {
    const { style } = this;
    const members = membersOf(literal);
    const edits: Edit[] = [];
    let waiting = added.get(undefined) ?? [];
    if (members.length === 0 && waiting.length > 0) {
      const at = literal.start! + 1;
      return [{ start: at, end: at, text: waiting.map((code) => code(style.indentAt(at))).join(', ') }];
    }
    const lastKept = members.findLastIndex((member) => !removed.has(member) || added.has(member));
    members.forEach((member, at) => {
      const following = added.get(member) ?? [];
      const indent = style.indentAt(member.start!);
      const gap = style.startsLine(member) ? `,${style.eol}${indent}` : ', ';
      const written = (codes: readonly Code[]): string => codes.map((code) => code(indent)).join(gap);
      if (!removed.has(member)) {
        if (waiting.length > 0) edits.push({ start: member.start!, end: member.start!, text: written(waiting) + gap });
        if (following.length > 0) edits.push(...this.insertion(member, gap, written(following)));
      } else if (waiting.length + following.length > 0)
        edits.push(replacing(spanOf(member), written([...waiting, ...following])));
      else edits.push(...this.removal(member, at > lastKept && lastKept >= 0 ? members[at - 1] : undefined));
      waiting = [];
    });
    return edits;
  }

  private insertion(member: Node, gap: string, code: string): Edit[] {
    const inserting = (at: number, text: string): Edit => ({ start: at, end: at, text });
    const comma = this.after(COMMA, member.end!);
    const lineEnd = gap === ', ' ? undefined : this.after(REST_OF_LINE, comma ?? member.end!);
    if (lineEnd === undefined) return [inserting(member.end!, gap + code)];
    const line = gap.slice(1) + code;
    return comma ? [inserting(lineEnd, `${line},`)] : [inserting(member.end!, ','), inserting(lineEnd, line)];
  }

  /** `previous` is given where no member stays after this one. */
  private removal(member: Node, previous: Node | undefined): Edit[] {
    const { style } = this;
    const [start, end] = [member.start!, member.end!];
    if (previous && /^, *$/.test(style.text.slice(previous.end!, start)))
      return [{ start: previous.end!, end, text: '' }];
    const comma = this.after(COMMA, end);
    if (comma && style.text.slice(end, comma).trim() !== ',')
      return [replacing({ start, end }, ''), replacing({ start: comma - 1, end: comma }, '')];
    const lineEnd = style.startsLine(member) ? this.after(LINE_END, comma ?? end) : undefined;
    if (lineEnd) return [{ start: style.lineStart(start), end: lineEnd, text: '' }];
    return [{ start, end: comma || style.startsLine(member) ? this.after(SPACES, comma ?? end)! : end, text: '' }];
  }
}
