// What is known of an expression without running it.

import type { ArrayExpression, Node, ObjectProperty } from '@babel/types';

export type Plain = string | number | boolean | null | undefined;

interface Written {
  /** Where it is made. For a constant, that is its literal. */
  readonly node: Node;
  /** The array literal that holds it directly. */
  readonly slot?: { readonly list: ArrayExpression; readonly element: Node };
  /** In a list that is an array literal: the element, such as a spread, that brought it in. */
  readonly outer?: Node;
}

/** An unknown that is true or false: `subject` is truthy, or else equals a literal. */
export interface Question {
  readonly subject: string;
  readonly equals?: string;
  readonly isNegated: boolean;
}

export interface Unknown extends Written {
  readonly kind: 'unknown';
  /** Of a string that is known in part: its text, with `{{ … }}` for the rest. */
  readonly shown?: string;
  readonly question?: Question;
  /** In a list, it stands for any number of items. */
  readonly isSpread?: boolean;
}

export interface Field {
  readonly property: ObjectProperty;
  readonly value: () => Value;
}

export interface ObjectValue extends Written {
  readonly kind: 'object';
  readonly fields: ReadonlyMap<string, Field>;
  /** It may have other fields. */
  readonly isOpen: boolean;
}

export type Value =
  | Unknown
  | ObjectValue
  | (Written & { readonly kind: 'plain'; readonly value: Plain })
  | (Written & { readonly kind: 'list'; readonly items: readonly Value[] })
  | (Written & { readonly kind: 'function'; readonly call: (args: readonly Value[]) => Value });

export const unknown = (node: Node): Unknown => ({ kind: 'unknown', node });

export const plain = (node: Node, value: Plain): Value => ({ kind: 'plain', node, value });

export const spreadOf = (value: Value): readonly Value[] =>
  value.kind === 'list' ? value.items : [{ ...unknown(value.node), isSpread: true }];

export const isFalsy = (value: Value): boolean => value.kind === 'plain' && !value.value;

export function once<Result>(compute: () => Result): () => Result {
  let result: Result | undefined;
  return () => (result ??= compute());
}

const LONGEST_SHOWN = 60;

/** An expression as a label, with nothing that could end a line, a template tag or a value. */
export const labelOf = (text: string, node: Node): string =>
  text
    .slice(node.start!, Math.min(node.end!, node.start! + LONGEST_SHOWN))
    .replace(/[\s\p{Cc}{}%#<]+/gu, ' ')
    .trim() + (node.end! - node.start! > LONGEST_SHOWN ? '…' : '');

/** The value as it stands in a line. */
export function shown(text: string, value: Value): string {
  if (value.kind === 'plain') return String(value.value);
  return (value.kind === 'unknown' && value.shown) || `{{ ${labelOf(text, value.node)} }}`;
}
