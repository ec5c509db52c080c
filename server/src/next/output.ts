// The text that Next.js writes for a returned value, with the place in the source of each line.

import type { Node } from '@babel/types';
import type { Span } from '../syntax/line';
import { MAX_INPUT_BYTES } from '../syntax/limits';
import { UserError } from '../userError';
import { spanOf } from './syntax';
import { isFalsy, labelOf, plain, shown, unknown, type ObjectValue, type Value } from './values';

/** The fields that write lines, in the order of writing. */
export const ENTRY_FIELDS = {
  userAgent: 'User-Agent',
  allow: 'Allow',
  disallow: 'Disallow',
  crawlDelay: 'Crawl-delay',
};
export const FILE_FIELDS = { host: 'Host', sitemap: 'Sitemap' };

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

export class Output {
  text = '';
  readonly pieces: Piece[] = [];
  readonly entries: Entry[] = [];
  readonly root: Entry;
  /** The same for two runs that write the same groups from the same places. */
  readonly groupsKey: string;

  constructor(
    private readonly source: string,
    result: Value,
    /** Called once the groups are written. */
    afterGroups: () => void,
  ) {
    const rules = (result.kind === 'object' && result.fields.get('rules')?.value()) || unknown(result.node);
    for (const value of rules.kind === 'list' ? rules.items : [rules]) this.writeEntry(value);
    this.groupsKey = this.text + this.pieces.map(({ node }) => node.start).join();
    afterGroups();
    const items = new Map<string, readonly Value[]>();
    if (result.kind === 'object') this.writeFields(result, FILE_FIELDS, items);
    this.root = { value: result, items };
  }

  pieceAt(offset: number): Piece | undefined {
    let [low, high] = [0, this.pieces.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.pieces[middle]!.start <= offset) low = middle;
      else high = middle - 1;
    }
    return this.pieces[low];
  }

  /** The inside of the piece's string, where the source writes it just as it comes out, or leaves it empty. */
  literalOf({ node, valueStart, end }: Piece): Span | undefined {
    if (node.type !== 'StringLiteral' && node.type !== 'TemplateLiteral') return undefined;
    const inside = { start: node.start! + 1, end: node.end! - 1 };
    const written = this.source.slice(inside.start, inside.end);
    return written === '' || written === this.text.slice(valueStart, end) ? inside : undefined;
  }

  /** Where a part of the text comes from. */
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
    if (this.text.length > MAX_INPUT_BYTES) throw new UserError('It writes more than 16 MiB.');
    this.pieces.push({ start, valueStart: start + head.length, end: this.text.length - 1, node });
  }
}
