// The text that one run of a template writes, as stretches of the template itself.

import { applyEdits, type Edit } from '../../edits/text/edit';
import { firstFrom } from '../../sorted';
import type { Span } from '../../syntax/line';
import type { Rendering } from '../source';

/** A span of the text, which starts at `from` in the template. */
interface Stretch extends Span {
  readonly from: number;
}

const NEW_GROUPS = /^\s*(#.*[\r\n]\s*)*user-agent:[^]*[\r\n](dis)?allow:/i;

export class TemplateText implements Rendering {
  text = '';
  private readonly stretches: Stretch[] = [];
  /** The conditions that this run went into, the outer ones first, and where the part that it took ends. */
  private readonly entered: { readonly choice: Span; readonly armEnd: number }[] = [];
  private isLineBlank = true;
  private isAfterTag = false;

  constructor(
    private readonly template: string,
    private readonly bodyStart: number,
  ) {}

  get key(): string {
    return this.stretches.map(({ from, start }) => `${from} ${start}`).join() + this.text;
  }

  enter(choice: Span, armEnd: number): void {
    this.entered.push({ choice, armEnd });
  }

  passTag(): void {
    this.isAfterTag = true;
  }

  /** Tags that may write whole lines get a line of their own, so that they aren't taken for part of a value. */
  write({ start, end }: Span, needsOwnLine: boolean): void {
    let piece = this.template.slice(start, end);
    // Engines differ on whether a line that holds only tags leaves a blank one, which nobody means as a gap.
    if (this.isAfterTag && this.isLineBlank) piece = piece.replace(/^[ \t]*(\r\n?|\n)/, '');
    this.isAfterTag &&= start === end;
    if (piece === '') return;
    if (needsOwnLine && !this.isLineBlank) this.text += '\n';
    this.stretches.push({ from: end - piece.length, start: this.text.length, end: this.text.length + piece.length });
    this.text += piece;
    const lastLine = piece.slice(Math.max(piece.lastIndexOf('\n'), piece.lastIndexOf('\r')) + 1);
    this.isLineBlank = lastLine.trim() === '' && (this.isLineBlank || lastLine !== piece);
  }

  sourceOf({ start, end }: Span): Span {
    const first = this.placeOf(start, 'next');
    return { start: first, end: end > start ? Math.max(first, this.placeOf(end, 'previous')) : first };
  }

  offsetOf(offset: number): number {
    const stretch = this.stretches.findLast(({ from }) => from <= offset);
    const at = stretch ? stretch.start + offset - stretch.from : -1;
    return stretch && at <= stretch.end ? at : -1;
  }

  rewrites(edits: readonly Edit[]): (() => string)[] {
    const isNewGroups = ({ start, end, text }: Edit): boolean => start === end && NEW_GROUPS.test(text);
    const [groups, others] = [edits.filter(isNewGroups), edits.filter((edit) => !isNewGroups(edit))];
    const inPlace = (some: readonly Edit[]): Edit[][] =>
      [some, some.map((edit) => this.withBreakInFront(edit))].flatMap((variant) =>
        (['previous', 'next'] as const).map((side) => variant.flatMap((edit) => this.inTemplate(edit, side))),
      );
    const movedTo = (at: number): Edit[][] => inPlace(others).map((rest) => [...rest, this.paragraph(at, groups)]);

    // A new group is best written once, outside all conditions, and else inside the condition of its branch.
    const place = groups[0] ? this.placeOf(groups[0].start, 'previous') : -1;
    const around = this.entered.find(({ choice }) => choice.start < place && place < choice.end)?.choice;
    const outside = around ? [this.lineAfter(around.end), this.bodyStart] : [];
    const inside = groups.length > 0 ? [this.bodyStart, ...this.entered.map(({ armEnd }) => armEnd).reverse()] : [];
    const candidates = [...outside.flatMap(movedTo), ...inPlace(edits), ...inside.flatMap(movedTo)];
    return [...new Map(candidates.map((each) => [JSON.stringify(each), each])).values()].map(
      (each) => () => applyEdits(this.template, each),
    );
  }

  /** Between two stretches, `side` says which one the offset belongs to. */
  private placeOf(offset: number, side: 'previous' | 'next'): number {
    const { stretches } = this;
    const at = firstFrom(stretches, ({ end }) => (side === 'next' ? end > offset : end >= offset));
    const stretch = stretches[at] ?? stretches.at(-1);
    return stretch ? stretch.from + Math.max(0, Math.min(offset, stretch.end) - stretch.start) : this.bodyStart;
  }

  /** The tags inside a span that is replaced stay. */
  private inTemplate({ start, end, text }: Edit, side: 'previous' | 'next'): Edit[] {
    if (start === end) return [{ start: this.placeOf(start, side), end: this.placeOf(start, side), text }];
    const covered = this.stretches.filter((stretch) => stretch.start < end && start < stretch.end);
    return covered.map((stretch, at) => ({
      ...this.sourceOf({ start: Math.max(start, stretch.start), end: Math.min(end, stretch.end) }),
      text: at === (side === 'previous' ? 0 : covered.length - 1) ? text : '',
    }));
  }

  /** Before `{{- end }}`, a line's own break is the one above it. */
  private withBreakInFront(edit: Edit): Edit {
    const { start, end, text } = edit;
    const [eol] = /(\r\n?|\n)$/.exec(this.text.slice(Math.max(0, start - 2), start)) ?? [];
    if (!eol || !this.text.endsWith(eol, end) || !(eol + text).endsWith(eol)) return edit;
    return { start: start - eol.length, end: end - eol.length, text: (eol + text).slice(0, -eol.length) };
  }

  private lineAfter(offset: number): number {
    return offset + (/^[ \t]*(\r\n?|\n)/.exec(this.template.slice(offset, offset + 100))?.[0].length ?? 0);
  }

  private paragraph(at: number, groups: readonly Edit[]): Edit {
    const eol = /\r\n?|\n/.exec(this.template)?.[0] ?? '\n';
    const lines = groups.map(({ text }) => text.trim()).join(eol + eol) + eol;
    const gap = /[\r\n]/.test(this.template[at - 1] ?? '\n') ? eol : eol + eol;
    return { start: at, end: at, text: at === this.bodyStart ? lines + eol : gap + lines };
  }
}
