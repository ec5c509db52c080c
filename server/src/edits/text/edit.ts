import type { Span } from '../../syntax/line';

export interface Edit extends Span {
  readonly text: string;
}

/** Applies edits that do not overlap. Insertions at one place keep their order. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const pieces: string[] = [];
  let position = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    pieces.push(text.slice(position, edit.start), edit.text);
    position = edit.end;
  }
  pieces.push(text.slice(position));
  return pieces.join('');
}

export const replacing = ({ start, end }: Span, text: string): Edit => ({ start, end, text });

/** One edit that turns `before` into `after` and leaves their common first and last lines alone. */
export function editBetween(before: string, after: string): Edit {
  const shorter = Math.min(before.length, after.length);
  const startsLine = (text: string, at: number): boolean =>
    at === 0 || text[at - 1] === '\n' || (text[at - 1] === '\r' && text[at] !== '\n');
  let head = 0;
  while (head < shorter && before.charCodeAt(head) === after.charCodeAt(head)) head++;
  while (!startsLine(before, head)) head--;
  let tail = 0;
  while (
    head + tail < shorter &&
    before.charCodeAt(before.length - 1 - tail) === after.charCodeAt(after.length - 1 - tail)
  )
    tail++;
  while (tail > 0 && !startsLine(before, before.length - tail)) tail--;
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}
