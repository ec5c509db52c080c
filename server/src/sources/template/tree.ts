// A template as text and choices.

import type { Span } from '../../syntax/line';
import type { Tag } from './tags';

export interface Arm {
  readonly tag: Tag;
  readonly parts: Part[];
  /** Where the tag that closes it starts. */
  end: number;
}

export interface Choice {
  readonly type: 'choice';
  readonly arms: Arm[];
  readonly start: number;
  end: number;
}

/** `lines` are tags that may write whole lines. They, and values, are written out as they stand. */
export type Part = Choice | (Span & { readonly type: 'text' | 'lines' }) | { readonly type: 'tag'; readonly tag: Tag };

const MOST_DEPTH = 100;
const OPENS = ['if', 'unless', 'with', 'case', 'block'];

/** The position of the tag that ends the block, or -1. */
function endOfBlock(tags: readonly Tag[], first: number): number {
  for (let [at, depth] = [first, 0]; at < tags.length; at++) {
    const { role } = tags[at]!;
    depth += OPENS.includes(role) ? 1 : role === 'end' ? -1 : 0;
    if (depth === 0) return at;
  }
  return -1;
}

function writesLines(text: string, { start, code, role }: Tag): boolean {
  let at = start;
  while (text[at - 1] === ' ' || text[at - 1] === '\t') at--;
  return role === 'block' || '\r\n'.includes(text[at - 1] ?? '\n') || /\b(include|render|partial|template)/.test(code);
}

/** Absent where the tags don't pair up. */
export function treeOf(text: string, from: number, tags: readonly Tag[]): Part[] | undefined {
  const root: Part[] = [];
  const open: Choice[] = [];
  const parts = (): Part[] => open.at(-1)?.arms.at(-1)!.parts ?? root;
  let position = from;
  for (let at = 0; at < tags.length; at++) {
    const tag = tags[at]!;
    const { role, start } = tag;
    if (role === 'block') at = endOfBlock(tags, at);
    const last = tags[at];
    if (!last) return undefined;

    let end = start;
    while (end > position && tag.before.includes(text[end - 1]!)) end--;
    parts().push({ type: 'text', start: position, end });
    position = last.end + (last.after?.exec(text.slice(last.end, tags[at + 1]?.start))?.[0].length ?? 0);

    if (role === 'block' || role === 'other')
      parts().push({ type: writesLines(text, tag) ? 'lines' : 'text', start, end: last.end });
    else if (role === 'set' || role === 'silent') parts().push({ type: 'tag', tag });
    else if (OPENS.includes(role)) {
      const choice: Choice = { type: 'choice', start, end: start, arms: [{ tag, parts: [], end: start }] };
      parts().push(choice);
      if (open.push(choice) > MOST_DEPTH) return undefined;
    } else {
      const choice = open.at(-1);
      if (choice?.arms[0]!.tag.dialect !== tag.dialect) return undefined;
      choice.arms.at(-1)!.end = start;
      choice.end = tag.end;
      if (role === 'end') open.pop();
      else choice.arms.push({ tag, parts: [], end: start });
    }
  }
  root.push({ type: 'text', start: position, end: text.length });
  return open.length === 0 ? root : undefined;
}
