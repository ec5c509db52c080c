// What is known of an expression without running it.

import type { ArrayExpression, Node, ObjectProperty } from '@babel/types';
import type { Subject } from '../conditions';

export type Plain = string | number | boolean | null | undefined;

interface Written {
  /** Where it is made. For a constant, that is its literal. */
  readonly node: Node;
  /** The array literal that holds it directly. */
  readonly slot?: { readonly list: ArrayExpression; readonly element: Node };
  /** In a list that is an array literal: the element, such as a spread, that brought it in. */
  readonly outer?: Node;
  /** Of text that is made of other values. */
  readonly parts?: readonly Value[];
  /** Its parts are the lines of an array, with the line breaks between them. */
  readonly isLines?: boolean;
  /** White space is trimmed from these ends of its parts. */
  readonly trims?: 'trim' | 'trimStart' | 'trimEnd';
}

export interface Unknown extends Written {
  readonly kind: 'unknown';
  /** Shared by copies of this value. `Outside` fills it in where it is first needed. */
  readonly identity: { subject?: Subject };
  /** The variables that it was read from. */
  readonly aliases?: readonly string[];
  /** Of a string that is known in part: its text, with `{{ … }}` for the rest. */
  readonly shown?: string;
  /** Whether it is truthy, where that follows from other conditions. */
  readonly test?: () => boolean | undefined;
  readonly isBoolean?: boolean;
  /** It is false, 0, '', null or undefined. */
  readonly isFalsy?: boolean;
  /** In a list, it stands for any number of items. */
  readonly isSpread?: boolean;
  /** The text that takes its place, or that of a part of it, where it is not set. */
  readonly fallback?: string | undefined;
  /** Of an HTTP response. */
  readonly body?: Value;
  /** Of a promise. */
  readonly awaited?: Value;
  /** Of a Set. */
  readonly members?: readonly Value[];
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

export interface PlainValue extends Written {
  readonly kind: 'plain';
  readonly value: Plain;
}

export interface List extends Written {
  readonly kind: 'list';
  readonly items: readonly Value[];
}

export type Value =
  | Unknown
  | ObjectValue
  | PlainValue
  | List
  | (Written & { readonly kind: 'function'; readonly call: (args: readonly Value[]) => Value });

/** Without a subject, it is a value of its own each time. */
export const unknown = (node: Node, subject?: Subject): Unknown => ({ kind: 'unknown', node, identity: { subject } });
export const plain = (node: Node, value: Plain): Value => ({ kind: 'plain', node, value });
export const listOf = (node: Node, items: readonly Value[]): List => ({ kind: 'list', node, items });
export const promiseOf = (node: Node, value: Value): Value => ({ ...unknown(node), awaited: awaited(value) });

/** True or false, as `test` decides once somebody needs to know. */
export const booleanOf = (node: Node, test: () => boolean | undefined): Unknown => ({
  ...unknown(node),
  isBoolean: true,
  test,
});

export function awaited(value: Value): Value {
  if (value.kind === 'object' && value.fields.has('then')) return unknown(value.node);
  return (value.kind === 'unknown' && value.awaited) || value;
}

export const spreadOf = (value: Value): readonly Value[] =>
  (value.kind === 'list' ? value.items : value.kind === 'unknown' && value.members) || [
    { ...unknown(value.node), isSpread: true },
  ];

export const isSpread = (value: Value): boolean => value.kind === 'unknown' && value.isSpread === true;
export const isPlain = (value: Value): value is PlainValue => value.kind === 'plain';
export const isNullish = (value: Value): boolean => isPlain(value) && (value.value ?? null) === null;
export const isFalsy = (value: Value): boolean =>
  isPlain(value) ? !value.value : value.kind === 'unknown' && value.isFalsy === true;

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
