import type { Line } from '../../syntax/line';
import { commentOf, parseLine, textOf, type RobotsFile } from '../../syntax/parse';
import type { Edit } from './edit';

interface Change {
  readonly before: string[];
  /** What becomes of the line itself: `undefined` keeps it, `null` removes it. */
  text: string | null | undefined;
  readonly after: string[];
}

/** Changes to whole lines. It keeps comments and line endings, and leaves no double blank line behind. */
export class LinePatch {
  private readonly changes = new Map<number, Change>();

  constructor(readonly file: RobotsFile) {}

  insertBefore(line: Line, texts: readonly string[]): this {
    for (const text of texts) this.changeOf(line).before.push(text);
    return this;
  }

  insertAfter(line: Line, texts: readonly string[]): this {
    for (const text of texts) this.changeOf(line).after.push(text);
    return this;
  }

  /** Replaces what stands before the line's comment. */
  setContent(line: Line, content: string): this {
    const { text } = this.file;
    this.changeOf(line).text =
      text.slice(line.start, line.contentStart) + content + text.slice(line.contentEnd, line.end);
    return this;
  }

  /** Removes the line; its comment stays as a line of its own. */
  remove(line: Line): this {
    const comment = commentOf(this.file, line);
    this.changeOf(line).text = comment ? this.file.text.slice(line.start, line.contentStart) + comment : null;
    return this;
  }

  removeWithComment(line: Line): this {
    this.changeOf(line).text = null;
    return this;
  }

  /** Whether nothing is left where the line with this index stood. */
  vanishes(index: number): boolean {
    const change = this.changes.get(index);
    return change?.text === null && change.before.length + change.after.length === 0;
  }

  /** The existing lines that are rewritten or removed. */
  get alteredLines(): Line[] {
    return [...this.changes]
      .filter(([, change]) => change.text !== undefined)
      .map(([index]) => this.file.lines[index]!);
  }

  /** The records that the patched text will have, without parsing the lines that stay. */
  records(): Line[] {
    const records: Line[] = [];
    let isApart = true;
    const keep = (line: Line): void => {
      // Proofs tell rules by identity, and only a User-agent line's distance from the last matters.
      const hasMoved = line.role === 'user-agent' && line.isApart !== isApart;
      if (line.kind === 'record') records.push(hasMoved ? { ...line, isApart } : line);
      isApart = line.kind !== 'record';
    };
    const add = (text: string): void => keep(parseLine(text));
    for (const line of this.file.lines) {
      const change = this.changes.get(line.index);
      change?.before.forEach(add);
      if (change?.text === undefined) keep(line);
      else if (change.text !== null) add(change.text);
      change?.after.forEach(add);
    }
    return records;
  }

  edits(): Edit[] {
    this.closeGaps();
    const edits: Edit[] = [];
    for (const index of [...this.changes.keys()].sort((a, b) => a - b)) {
      for (const edit of this.editsOf(this.file.lines[index]!, this.changes.get(index)!)) {
        const last = edits.at(-1);
        if (last?.end === edit.start)
          edits[edits.length - 1] = { start: last.start, end: edit.end, text: last.text + edit.text };
        else edits.push(edit);
      }
    }
    return edits.filter((edit) => edit.text !== textOf(this.file, edit));
  }

  private editsOf(line: Line, { before, text, after }: Change): Edit[] {
    const lineBreak = this.file.text.slice(line.end, line.next);
    const eol = lineBreak || this.file.eol;
    const block = (texts: readonly string[]): string => texts.map((each) => each + eol).join('');
    if (text === null) return [{ start: line.start, end: line.next, text: block(before) + block(after) }];
    const edits: Edit[] = [];
    if (before.length > 0) edits.push({ start: line.start, end: line.start, text: block(before) });
    if (text !== undefined) edits.push({ start: line.start, end: line.end, text });
    // New lines go in before this one's break: some editors misplace text that is added after the last.
    if (after.length > 0)
      edits.push({ start: line.end, end: line.end, text: eol + after.join(eol) + (lineBreak ? '' : eol) });
    return edits;
  }

  /** Where a whole paragraph goes, so does the blank line above it, or below it at the top of the file. */
  private closeGaps(): void {
    const { lines } = this.file;

    const isBlank = (line: Line | undefined): line is Line => line?.kind === 'blank' && !this.changes.has(line.index);
    const spare: Line[] = [];
    for (const first of this.changes.keys()) {
      if (!this.vanishes(first) || this.vanishes(first - 1)) continue;
      let next = first;
      while (this.vanishes(next)) next++;
      const [above, below] = [lines[first - 1], lines[next]];
      if (below && !isBlank(below)) continue;
      if (isBlank(above)) spare.push(above);
      else if (!above && below) spare.push(below);
    }
    for (const line of spare) this.removeWithComment(line);
  }

  private changeOf(line: Line): Change {
    let change = this.changes.get(line.index);
    if (!change) this.changes.set(line.index, (change = { before: [], text: undefined, after: [] }));
    return change;
  }
}
