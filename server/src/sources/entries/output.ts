// The text that a framework writes for a list of objects such as `{ userAgent, disallow }`, with the place in the source of each line.

import type { Node } from '@babel/types';
import { applyEdits, type Edit } from '../../edits/text/edit';
import { firstFrom } from '../../sorted';
import type { Span } from '../../syntax/line';
import { type Module } from '../script/module';
import { type Outside } from '../script/outside';
import { spanOf } from '../script/syntax';
import { labelOf, shown, type Field, type Value } from '../script/values';
import { type Intent, type Rendering } from '../source';
import { rewritesOf } from './rewrites';

const STEPS_PER_LINE = 10;

/** What one value writes: a line, unless it holds line breaks. */
export interface Piece extends Span {
  readonly valueStart: number;
  readonly node: Node;
  readonly fallback?: string | undefined;
}

/** One item of `rules`, or the whole returned value. */
export interface Entry {
  readonly value: Value;
  /** By the field's name, which for an item of `other` is `other.NAME`. */
  readonly items: ReadonlyMap<string, readonly Value[]>;
}

export abstract class Output implements Rendering {
  text = '';
  key = '';
  readonly pieces: Piece[] = [];
  readonly entries: Entry[] = [];
  readonly root: Entry & { readonly items: Map<string, readonly Value[]> };
  private readonly source: string;

  constructor(
    readonly module: Module,
    protected readonly outside: Outside,
    result: Value,
    /** The field that holds the entries. */
    readonly rules: Field | undefined,
  ) {
    this.source = module.text;
    this.root = { value: result, items: new Map() };
  }

  /** Where the source leaves the entries to a default: the same, with those written out. */
  withRules?(reread: (text: string) => Output): Output;

  fallbackAt(offset: number): string | undefined {
    return this.pieceAt(offset)?.fallback;
  }

  /** A condition on the sitemap makes no branch. */
  protected endGroups(): void {
    this.key = this.text + this.pieces.map(({ node }) => node.start).join();
    this.outside.decisions.isClosed = true;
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

  protected write(name: string, value: Value): readonly Value[] {
    const items = value.kind === 'list' ? value.items : [value];
    for (const item of items)
      this.writeLine(
        `${name}: `,
        shown(this.source, item),
        item.node,
        item.kind === 'unknown' ? item.fallback : undefined,
      );
    return items;
  }

  protected writeUnknown(node: Node): void {
    this.writeLine('', `{% ${labelOf(this.source, node)} %}`, node);
  }

  private writeLine(head: string, value: string, node: Node, fallback?: string): void {
    const start = this.text.length;
    this.text += `${head}${value}\n`;
    this.outside.spend(STEPS_PER_LINE + (value.length >> 3));
    this.pieces.push({ start, valueStart: start + head.length, end: this.text.length - 1, node, fallback });
  }
}
