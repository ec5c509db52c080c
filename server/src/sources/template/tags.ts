// What each tag of a Hugo, Liquid, Jinja, Nunjucks or ERB template does.

import type { Span } from '../../syntax/line';
import { findExpressions } from '../../syntax/templates';

/** Hugo's `{{ }}`, the `{% %}` of Liquid and Jinja, and ERB's `<% %>`. */
export type Dialect = 'go' | 'liquid' | 'ruby';

/** A `block` is one that we don't follow, such as a loop. An `other` tag writes something unknown. */
export type Role =
  | 'if'
  | 'unless'
  | 'with'
  | 'case'
  | 'elseIf'
  | 'elseWith'
  | 'when'
  | 'else'
  | 'end'
  | 'set'
  | 'silent'
  | 'block'
  | 'other';

export interface Tag extends Span {
  readonly dialect: Dialect;
  readonly role: Role;
  /** What follows its keyword. */
  readonly code: string;
  /** The white space that it takes away on each side. */
  readonly before: string;
  readonly after: RegExp | undefined;
}

type Roles = readonly (readonly [Role, RegExp])[];

const ROLES: Record<Dialect, Roles> = {
  go: [
    ['silent', /^\/\*[^]*\*\/$/],
    ['if', /^if\b/],
    ['with', /^with\b/],
    ['elseIf', /^else\s+if\b/],
    ['elseWith', /^else\s+with\b/],
    ['else', /^else$/],
    ['end', /^end$/],
    ['block', /^(range|define|block)\b/],
    ['set', /^(?=\$\w+\s*:?=)/],
  ],
  liquid: [
    ['silent', /^(#|comment\b|load\b)/],
    ['if', /^if\b/],
    ['unless', /^unless\b/],
    ['case', /^case\b/],
    ['elseIf', /^(elif|else?if)\b/],
    ['when', /^when\b/],
    ['else', /^else$/],
    ['end', /^end\w+/],
    ['set', /^(assign|set)\s+(?=\w+\s*=)/],
  ],
  ruby: [
    ['silent', /^#/],
    ['block', /^(while|until|for|begin)\b|\bdo\s*(\|[^|]*\|)?$/],
    ['other', /^[=%]|[\r\n;]/],
    ['if', /^if\b/],
    ['unless', /^unless\b/],
    ['case', /^case\b/],
    ['elseIf', /^elsif\b/],
    ['when', /^when\b/],
    ['else', /^else$/],
    ['end', /^end$/],
    ['set', /^(?=\w+\s*=[^=~])(?![^]*\s(if|unless)\s)/],
  ],
};

const DIALECTS: Readonly<Record<string, Dialect>> = { '{{': 'go', '{%': 'liquid', '{#': 'liquid', '<%': 'ruby' };
const ALL_SPACE = ' \t\r\n';
const LINE_BREAK = /^(\r\n?|\n)/;

export function tagsOf(text: string, from: number, fileName: string): Tag[] {
  const spans = findExpressions(text, false).filter(({ start }) => start >= from);
  const hasEnd = new Set([...text.matchAll(/\{%[-+~\s]*end(\w+)/g)].map(([, name]) => name));
  // In Liquid and Django, the lines between `{#` and `#}` are written.
  const hasLongComments = /\.(njk|j2|jinja2?|twig)$/i.test(fileName);
  return spans.map(({ start, end }) => {
    const opener = text.slice(start, start + 2);
    const dialect = DIALECTS[opener]!;
    const [, left, inside = '', right] = /^([-+~]?)([^]*?)([-+~]?)$/.exec(text.slice(start + 2, end - 2))!;
    const body = inside.trim();
    const isBlock = dialect === 'liquid' && hasEnd.has(/^\w*/.exec(body)![0]);
    const [role, keyword] =
      opener === '{#'
        ? [hasLongComments || !/[\r\n]/.test(inside) ? ('silent' as const) : ('other' as const)]
        : (ROLES[dialect].find(([, pattern]) => pattern.test(body)) ?? [
            isBlock ? ('block' as const) : ('other' as const),
          ]);
    const trimsAll = (mark?: string): boolean => mark === '-' && dialect !== 'ruby';
    const trimsBreak = (right === '-' && dialect === 'ruby') || (/\.twig$/i.test(fileName) && opener !== '{{');
    return {
      start,
      end,
      dialect,
      role,
      code: body
        .replace(keyword ?? '', '')
        .replace(/\sthen$/, '')
        .trim(),
      before: trimsAll(left) ? ALL_SPACE : left === '-' || left === '~' ? ' \t' : '',
      after: trimsAll(right) ? /^[ \t\r\n]+/ : right === '~' ? /^[ \t]+/ : trimsBreak ? LINE_BREAK : undefined,
    };
  });
}
