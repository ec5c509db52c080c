// Takes a text apart again into the literals and the unknown values that it was made from.

import type { Node } from '@babel/types';
import type { Outside } from '../script/outside';
import { codeOf, spanOf } from '../script/syntax';
import { shown, type Value } from '../script/values';
import type { Stretch } from '../stretches';

export interface Chunk extends Omit<Stretch, 'start' | 'end'> {
  readonly text: string;
  readonly fallback?: string | undefined;
}

const ESCAPE = /\\(?:u\{[\da-f]+\}|u[\da-f]{4}|x[\da-f]{2}|\r\n|[^])|\r\n?/gi;

/** How many characters an escape stands for. */
const lengthOf = (escape: string): number =>
  /^\\[\r\n\u2028\u2029]/.test(escape) ? 0 : /^\\u\{/.test(escape) && parseInt(escape.slice(3), 16) > 0xffff ? 2 : 1;

function indentAt(code: string, offset: number): string {
  return /^[ \t]*/.exec(code.slice(code.lastIndexOf('\n', offset) + 1, offset))![0];
}

export class Chunks {
  private readonly code: string;
  private readonly eol: string;

  constructor(private readonly outside: Outside) {
    this.code = outside.text;
    this.eol = /\r\n?|\n/.exec(this.code)?.[0] ?? '\n';
  }

  /** `line` is the array element that the value is written in, where each element is a line. */
  of(value: Value, line?: Node, whole?: Node): Chunk[] {
    const { node, parts, trims, isLines } = value;
    this.outside.spend(1);
    if (trims) return trimmed(this.of(parts![0]!), trims);
    if (isLines) return this.lines(parts!);
    if (parts)
      return parts.flatMap((part) =>
        this.of(part, part.node.type === 'TemplateElement' && node === line ? line : undefined, node),
      );
    if (value.kind === 'plain' && (node.type === 'StringLiteral' || node.type === 'TemplateElement'))
      return this.literal(node, String(value.value), line, whole);
    const fallback = value.kind === 'unknown' ? value.fallback : undefined;
    return [{ text: shown(this.code, value), source: spanOf(node), isOpaque: true, fallback }];
  }

  private lines(parts: readonly Value[]): Chunk[] {
    const elementOf = ({ slot, node }: Value): Node | undefined =>
      slot?.element === node && /^(String|Template)Literal$/.test(node.type) ? node : undefined;
    return parts.flatMap((part, at): Chunk[] => {
      if (at % 2 === 0) return this.of(part, elementOf(part));
      const [above, below] = [elementOf(parts[at - 1]!), elementOf(parts[at + 1]!)];
      const end = (parts[at - 1]!.outer ?? parts[at - 1]!.node).end!;
      // From the closing quote to the next opening one, which can go if they are alike.
      const source = above && below ? { start: above.end! - 1, end: below.start! + 1 } : { start: end, end };
      const isBare = /^(['"`]),\s*\1$/.test(this.code.slice(source.start, source.end));
      return [
        {
          text: '\n',
          source: isBare ? source : { start: end, end },
          isOpaque: true,
          encode: isBare ? (text) => (text ? undefined : '') : undefined,
        },
      ];
    });
  }

  private literal(node: Node, text: string, line: Node | undefined, whole: Node | undefined): Chunk[] {
    const quote = node.type === 'StringLiteral' ? this.code[node.start!]! : '`';
    const from = node.start! + Number(quote !== '`');
    const raw = this.code.slice(from, node.end! - Number(quote !== '`'));
    const lineBreak = this.lineBreakIn(quote === '`' && whole ? codeOf(this.code, whole) : raw, quote, line);
    const encode = (added: string): string | undefined =>
      lineBreak === undefined && /[\r\n]/.test(added)
        ? undefined
        : added
            .replace(new RegExp(`[\\\\${quote}]${quote === '`' ? '|\\$(?=\\{)' : ''}`, 'g'), '\\$&')
            .replace(/\r\n?|\n/g, () => lineBreak!);
    const chunks: Chunk[] = [];
    let [inRaw, inText] = [0, 0];
    const take = (rawLength: number, length: number, isOpaque: boolean): void => {
      chunks.push({
        text: text.slice(inText, (inText += length)),
        source: { start: from + inRaw, end: from + (inRaw += rawLength) },
        isOpaque,
        encode,
      });
    };
    for (const { index, 0: escape } of raw.matchAll(ESCAPE)) {
      take(index - inRaw, index - inRaw, false);
      take(escape.length, lengthOf(escape), true);
    }
    take(raw.length - inRaw, raw.length - inRaw, false);
    this.outside.spend(chunks.length);
    return chunks;
  }

  /** Absent for a string that holds no lines, such as a path in a list. */
  private lineBreakIn(raw: string, quote: string, line: Node | undefined): string | undefined {
    if (line) {
      const indent = indentAt(this.code, line.start!);
      const startsLine = this.code.endsWith(`\n${indent}`, line.start!);
      return `${quote},${startsLine ? this.eol + indent : ' '}${quote}`;
    }
    const indent = /[\r\n]([ \t]*)[^\s]/.exec(raw)?.[1] ?? (/[\r\n]/.test(raw) ? '' : undefined);
    return indent !== undefined ? this.eol + indent : raw.includes('\\n') ? '\\n' : undefined;
  }
}

/** The white space goes from the text, and stays in the source. */
function trimmed(all: Chunk[], how: NonNullable<Value['trims']>): Chunk[] {
  const hasText = ({ text }: Chunk): boolean => text.trim() !== '';
  const chunks = all.slice(
    how === 'trimEnd' ? 0 : Math.max(0, all.findIndex(hasText)),
    how === 'trimStart' ? undefined : all.findLastIndex(hasText) + 1,
  );
  return chunks.map((chunk, at) => {
    const { text, source } = chunk;
    const start = at === 0 && how !== 'trimEnd' ? text.length - text.trimStart().length : 0;
    const end = at === chunks.length - 1 && how !== 'trimStart' ? text.trimEnd().length : text.length;
    return {
      ...chunk,
      text: text.slice(start, end),
      source: chunk.isOpaque ? source : { start: source.start + start, end: source.start + end },
    };
  });
}
