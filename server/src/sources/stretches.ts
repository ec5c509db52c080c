// A text that is put together from stretches of its source, as a template's or an endpoint's is.

import type { Edit } from '../edits/text/edit';
import { firstFrom } from '../sorted';
import type { Span } from '../syntax/line';

export interface Stretch extends Span {
  readonly source: Span;
  /** The source has something else than the text, such as `\n`, so no place inside it can be told. */
  readonly isOpaque?: boolean;
  /** How new text is written here. It gives nothing where it can't be. */
  readonly encode?: ((text: string) => string | undefined) | undefined;
}

type Side = 'previous' | 'next';

export class StretchedText {
  text = '';
  protected readonly stretches: Stretch[] = [];

  get key(): string {
    return this.stretches.map(({ source, start }) => `${source.start} ${start}`).join() + this.text;
  }

  protected append(text: string, stretch: Omit<Stretch, 'start' | 'end'>): void {
    this.stretches.push({ ...stretch, start: this.text.length, end: this.text.length + text.length });
    this.text += text;
  }

  sourceOf({ start, end }: Span): Span {
    const first = this.placeOf(start, 'next');
    return { start: first, end: end > start ? Math.max(first, this.placeOf(end, 'previous')) : first };
  }

  offsetOf(offset: number): number {
    const holds = ({ source }: Stretch): boolean => source.start <= offset && offset <= source.end;
    const stretch = this.stretches.findLast((each) => holds(each) && !each.isOpaque) ?? this.stretches.find(holds);
    return !stretch ? -1 : stretch.isOpaque ? stretch.start : stretch.start + offset - stretch.source.start;
  }

  /** Between two stretches, `side` says which one the offset belongs to. */
  protected placeOf(offset: number, side: Side): number {
    const { stretches } = this;
    const stretch =
      stretches[firstFrom(stretches, ({ end }) => (side === 'next' ? end > offset : end >= offset))] ??
      stretches.at(-1);
    return stretch ? placeIn(stretch, offset) : 0;
  }

  /** The ways to make these edits in the source, each where it stands. */
  protected inPlace(edits: readonly Edit[]): Edit[][] {
    return [
      edits,
      edits.map((edit) => this.withBreakInFront(edit)),
      edits.map((edit) => this.withBreakBehind(edit)),
    ].flatMap((variant) =>
      (['previous', 'next'] as const).flatMap((side) => {
        const made = variant.flatMap((edit) => this.inSource(edit, side));
        return made.every((edit) => edit !== undefined) ? [made] : [];
      }),
    );
  }

  /** What lies between the stretches of a span that is replaced, such as a tag, stays. */
  private inSource({ start, end, text }: Edit, side: Side): (Edit | undefined)[] {
    const touched = this.stretches.filter((each) =>
      start === end ? each.start <= start && start <= each.end : each.start < end && start < each.end,
    );
    const takers = touched.filter(({ encode }) => encode?.(text) !== undefined);
    const taker = side === 'previous' ? takers[0] : takers.at(-1);
    if (!taker) return [undefined];
    return (start === end ? [taker] : touched).map(
      (each) =>
        each.encode && {
          start: placeIn(each, start),
          end: placeIn(each, end),
          text: each === taker ? each.encode(text)! : '',
        },
    );
  }

  /** After a computed line, new lines can only go in front of the next one. */
  private withBreakBehind(edit: Edit): Edit {
    const { start, end, text } = edit;
    const [eol] = /^(\r\n?|\n)/.exec(text) ?? [];
    if (start < end || !eol || !this.text.startsWith(eol, end)) return edit;
    return { start: end + eol.length, end: end + eol.length, text: text.slice(eol.length) + eol };
  }

  /** Before `{{- end }}`, or at the end of an array of lines, a line's own break is the one above it. */
  private withBreakInFront(edit: Edit): Edit {
    const { start, end, text } = edit;
    const [eol] = /(\r\n?|\n)$/.exec(this.text.slice(Math.max(0, start - 2), start)) ?? [];
    const isWholeLines = eol && (end === this.text.length || this.text.endsWith(eol, end));
    if (!isWholeLines) return edit;
    return {
      start: start - eol.length,
      end: this.text.endsWith(eol, end) ? end - eol.length : end,
      text: (eol + text).replace(/(\r\n?|\n)$/, ''),
    };
  }
}

function placeIn({ start, end, source, isOpaque }: Stretch, offset: number): number {
  if (offset >= end) return source.end;
  return isOpaque || offset <= start ? source.start : source.start + offset - start;
}
