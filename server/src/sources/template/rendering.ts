// The text that one run of a template writes, as stretches of the template itself.

import { applyEdits, type Edit } from '../../edits/text/edit';
import type { Span } from '../../syntax/line';
import type { Rendering } from '../source';
import { StretchedText } from '../stretches';

const NEW_GROUPS = /^\s*(#.*[\r\n]\s*)*user-agent:[^]*[\r\n](dis)?allow:/i;

export class TemplateText extends StretchedText implements Rendering {
  /** The conditions that this run went into, the outer ones first, and where the part that it took ends. */
  private readonly entered: { readonly choice: Span; readonly armEnd: number; readonly opener: string }[] = [];
  private isLineBlank = true;
  private isAfterTag = false;

  constructor(
    private readonly template: string,
    private readonly bodyStart: number,
  ) {
    super();
    // So that a run that writes nothing has a place too.
    this.append('', { source: { start: bodyStart, end: bodyStart }, encode: String });
  }

  /** `opener` is the `else` tag that would make a part for this run, where it takes none. */
  enter(choice: Span, armEnd: number, opener = ''): void {
    this.entered.push({ choice, armEnd, opener });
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
    this.append(piece, { source: { start: end - piece.length, end }, encode: String });
    const lastLine = piece.slice(Math.max(piece.lastIndexOf('\n'), piece.lastIndexOf('\r')) + 1);
    this.isLineBlank = lastLine.trim() === '' && (this.isLineBlank || lastLine !== piece);
  }

  rewrites(edits: readonly Edit[]): (() => string)[] {
    const isNewGroups = ({ start, end, text }: Edit): boolean => start === end && NEW_GROUPS.test(text);
    const [groups, others] = [edits.filter(isNewGroups), edits.filter((edit) => !isNewGroups(edit))];
    const movedTo = (at: number, opener = ''): Edit[][] =>
      this.inPlace(others).map((rest) => [...rest, { start: at, end: at, text: opener }, this.paragraph(at, groups)]);

    // A new group is best written once, outside all conditions, and else inside the condition of its branch.
    const place = groups[0] ? this.placeOf(groups[0].start, 'previous') : -1;
    const around = this.entered.find(
      ({ choice, opener }) => !opener && choice.start < place && place < choice.end,
    )?.choice;
    const outside = around ? [this.lineAfter(around.end), this.bodyStart] : [];
    const inside = groups.length > 0 ? [{ armEnd: this.bodyStart, opener: '' }, ...this.entered.toReversed()] : [];
    const candidates = [
      ...outside.flatMap((at) => movedTo(at)),
      ...this.inPlace(edits),
      ...inside.flatMap(({ armEnd, opener }) => movedTo(armEnd, opener)),
    ];
    return [...new Map(candidates.map((each) => [JSON.stringify(each), each])).values()].map(
      (each) => () => applyEdits(this.template, each),
    );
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
