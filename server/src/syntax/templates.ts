import type { Span } from './line';

const CLOSERS: Readonly<Record<string, string>> = { '{{': '}}', '{%': '%}', '{#': '#}', '<%': '%>' };
export const OPENER = /\{[{%#]|<%/;
/** `${NAME}` or `$NAME`, as envsubst and the shell take them. */
const VARIABLE = /\$\{[^}\r\n]{1,200}\}|\$[A-Z_][A-Z0-9_]+/;
const COMMENT_TAG = /\{%[-\s]*comment\b/y;

/** The Liquid, Hugo, Django and ERB expressions of a text, in order. An opener that is never closed is plain text. */
export function findExpressions(text: string, withVariables: boolean): Span[] {
  const expressions: Span[] = [];
  const missing = new Set<string>();
  const endOf = (closer: string, from: number): number => {
    // Remembering a failed search keeps a text full of openers linear.
    const at = missing.has(closer) ? -1 : text.indexOf(closer, from);
    if (at < 0) missing.add(closer);
    return at < 0 ? -1 : at + closer.length;
  };

  const openers = new RegExp(withVariables ? `${OPENER.source}|${VARIABLE.source}` : OPENER, 'g');
  for (let opener = openers.exec(text); opener; opener = openers.exec(text)) {
    const start = opener.index;
    if (text[start] === '$') {
      expressions.push({ start, end: openers.lastIndex });
      continue;
    }
    COMMENT_TAG.lastIndex = start;
    const commentEnd = COMMENT_TAG.test(text) ? endOf('endcomment', start) : -1;
    const end = endOf(CLOSERS[opener[0]]!, Math.max(commentEnd, start + 2));
    if (end < 0) continue;
    expressions.push({ start, end });
    openers.lastIndex = end;
  }
  return expressions;
}

/** Whether the text starts with a tag such as `{%-`, which swallows the line break before it. */
export const trimsBefore = (text: string): boolean => /^\s*(\{[{%#][-~]|<%[-_])/.test(text);

/** Where Jekyll front matter ends, or 0. Dashes around a group, with no template below them, are decoration. */
export function frontMatterEnd(text: string, start: number): number {
  if (!text.startsWith('---', start)) return 0;
  const fences = /^\uFEFF?---[ \t]*$/gm;
  if (fences.exec(text)?.index !== 0 || !fences.exec(text)) return 0;
  const end = fences.lastIndex;
  const hasGroup = /^[ \t]*user-?agent[ \t]*:[ \t]*[\w*]/im.test(text.slice(0, end));
  return hasGroup && !OPENER.test(text.slice(end)) ? 0 : end;
}
