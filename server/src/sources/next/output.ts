// The text that Next.js writes for a returned value, with the place in the source of each line.

import type { Node } from '@babel/types';
import { applyEdits, type Edit } from '../../edits/text/edit';
import { firstFrom } from '../../sorted';
import type { Span } from '../../syntax/line';
import { type Module } from '../script/module';
import { type Outside } from '../script/outside';
import { spanOf } from '../script/syntax';
import { isFalsy, labelOf, plain, shown, unknown, type ObjectValue, type Value } from '../script/values';
import { type Intent, type Rendering } from '../source';
import { rewritesOf } from './edit/rewrites';
import { ENTRY_FIELDS, FILE_FIELDS } from './fieldNames';

const STEPS_PER_LINE = 10;

/** What one value writes: a line, unless it holds line breaks. */
export interface Piece extends Span {
  readonly valueStart: number;
  readonly node: Node;
}

/** One item of `rules`, or the whole returned value. */
export interface Entry {
  readonly value: Value;
  /** By the field's name, which for an item of `other` is `other.NAME`. */
  readonly items: ReadonlyMap<string, readonly Value[]>;
}

export class Output implements Rendering {
  text = '';
  readonly pieces: Piece[] = [];
  readonly entries: Entry[] = [];
  readonly root: Entry;
  readonly key: string;
  private readonly source: string;

  constructor(
    readonly module: Module,
    private readonly outside: Outside,
    result: Value,
  ) {
    this.source = module.text;
    const rules = (result.kind === 'object' && result.fields.get('rules')?.value()) || unknown(result.node);
    for (const value of rules.kind === 'list' ? rules.items : [rules]) this.writeEntry(value);
    this.key = this.text + this.pieces.map(({ node }) => node.start).join();
    // A condition on the sitemap makes no branch.
    outside.decisions.isClosed = true;
    const items = new Map<string, readonly Value[]>();
    if (result.kind === 'object') this.writeFields(result, FILE_FIELDS, items);
    this.root = { value: result, items };
  }

  private pieceAt(offset: number): Piece | undefined {
    return this.pieces[Math.max(0, firstFrom(this.pieces, ({ start }) => start > offset) - 1)];
  }

  offsetOf(offset: number): number {
    const piece = this.pieces.find(
      ({ node }) => node.type.endsWith('Literal') && node.start! <= offset && offset < node.end!,
    );
    return piece ? piece.valueStart + Math.max(0, offset - (this.literalOf(piece)?.start ?? offset)) : -1;
  }

  rewrites(edits: readonly Edit[], intent: Intent, reread: (text: string) => Rendering): (() => string)[] {
    return rewritesOf(this, applyEdits(this.text, edits), intent, reread as (text: string) => Output);
  }

  /** The inside of the piece's string, where the source writes it just as it comes out, or leaves it empty. */
  private literalOf({ node, valueStart, end }: Piece): Span | undefined {
    if (node.type !== 'StringLiteral' && node.type !== 'TemplateLiteral') return undefined;
    const inside = { start: node.start! + 1, end: node.end! - 1 };
    const written = this.source.slice(inside.start, inside.end);
    return written === '' || written === this.text.slice(valueStart, end) ? inside : undefined;
  }

  sourceOf(span: Span): Span {
    const piece = this.pieceAt(span.start);
    if (!piece) return { start: 0, end: 0 };
    const { node, valueStart } = piece;
    const literal = this.literalOf(piece);
    if (literal && span.start >= valueStart) {
      const place = (offset: number): number => Math.min(literal.start + offset - valueStart, literal.end);
      return { start: place(span.start), end: place(span.end) };
    }
    // A rule without `userAgent` has only its brace to show for it.
    return node.type === 'ObjectExpression' ? { start: node.start!, end: node.start! + 1 } : spanOf(node);
  }

  private writeEntry(value: Value): void {
    const items = new Map<string, readonly Value[]>();
    this.entries.push({ value, items });
    const other = value.kind === 'object' ? value.fields.get('other')?.value() : undefined;
    if (value.kind !== 'object' || value.isOpen) this.writeUnknown(value.node);
    else {
      this.writeFields(value, ENTRY_FIELDS, items);
      if (other?.kind === 'object' && !other.isOpen) this.writeOther(other, items);
      else if (other && !isFalsy(other)) this.writeUnknown(other.node);
    }
    this.text += '\n';
  }

  private writeFields(object: ObjectValue, names: Record<string, string>, into: Map<string, readonly Value[]>): void {
    for (const [field, name] of Object.entries(names)) {
      const value = object.fields.get(field)?.value();
      if (value && !isFalsy(value)) into.set(field, this.write(name, value));
      else if (field === 'userAgent') into.set(field, this.write(name, plain(value?.node ?? object.node, '*')));
    }
  }

  private writeOther(other: ObjectValue, into: Map<string, readonly Value[]>): void {
    for (const [name, field] of other.fields) {
      const value = field.value();
      if (value.kind !== 'plain' || (value.value ?? null) !== null) into.set(`other.${name}`, this.write(name, value));
    }
  }

  private write(name: string, value: Value): readonly Value[] {
    const items = value.kind === 'list' ? value.items : [value];
    for (const item of items) this.writeLine(`${name}: `, shown(this.source, item), item.node);
    return items;
  }

  private writeUnknown(node: Node): void {
    this.writeLine('', `{% ${labelOf(this.source, node)} %}`, node);
  }

  private writeLine(head: string, value: string, node: Node): void {
    const start = this.text.length;
    this.text += `${head}${value}\n`;
    this.outside.spend(STEPS_PER_LINE + (value.length >> 3));
    this.pieces.push({ start, valueStart: start + head.length, end: this.text.length - 1, node });
  }
}
