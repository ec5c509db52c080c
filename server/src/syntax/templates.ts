import type { Span } from './line';

const CLOSERS: Readonly<Record<string, string>> = { '{{': '}}', '{%': '%}', '{#': '#}', '<%': '%>' };
export const OPENER = /\{[{%#]|<%/;
const COMMENT_TAG = /\{%[-\s]*comment\b/y;

/** The Liquid, Hugo, Django and ERB expressions of a text, in order. An opener that is never closed is plain text. */
export function findExpressions(text: string): Span[] {
  const expressions: Span[] = [];
  const missing = new Set<string>();
  const endOf = (closer: string, from: number): number => {
    // Remembering a failed search keeps a text full of openers linear.
    const at = missing.has(closer) ? -1 : text.indexOf(closer, from);
    if (at < 0) missing.add(closer);
    return at < 0 ? -1 : at + closer.length;
  };

  const openers = new RegExp(OPENER, 'g');
  for (let opener = openers.exec(text); opener; opener = openers.exec(text)) {
    const start = opener.index;
    COMMENT_TAG.lastIndex = start;
    const commentEnd = COMMENT_TAG.test(text) ? endOf('endcomment', start) : -1;
    const end = endOf(CLOSERS[opener[0]]!, Math.max(commentEnd, start + 2));
    if (end < 0) continue;
    expressions.push({ start, end });
    openers.lastIndex = end;
  }
  return expressions;
}

/** Where Jekyll front matter ends, or 0. Dashes around real rules are decoration, not front matter. */
export function frontMatterEnd(text: string, start: number): number {
  if (!text.startsWith('---', start)) return 0;
  const fences = /^\uFEFF?---[ \t]*$/gm;
  if (fences.exec(text)?.index !== 0 || !fences.exec(text)) return 0;
  const hasRules = /^[ \t]*(user-?agent|allow|disallow)/im.test(text.slice(0, fences.lastIndex));
  return hasRules ? 0 : fences.lastIndex;
}
