// The built-in functions and methods that we work out. Each gives nothing where it can't be sure.

import type { Node } from '@babel/types';
import { joined } from './operators';
import type { Outside } from './outside';
import {
  awaited,
  booleanOf,
  isNullish,
  isPlain,
  isSpread,
  listOf,
  plain,
  promiseOf,
  spreadOf,
  unknown,
  type Plain,
  type Value,
} from './values';

export interface Call {
  readonly outside: Outside;
  readonly node: Node;
  readonly args: readonly Value[];
}

/** None of these changes what it is called on. */
export const STRING_METHODS =
  'includes startsWith endsWith indexOf toLowerCase toUpperCase trim trimStart trimEnd slice split replace replaceAll at'.split(
    ' ',
  );

function onString({ outside, node, args }: Call, text: string, method: string): Value | undefined {
  if (!STRING_METHODS.includes(method) || !args.every(isPlain)) return undefined;
  const given = args.map(({ value }) => value);
  // `$&` and its like in a replacement can multiply the text.
  if (String(given[1]).includes('$')) return undefined;
  outside.spend(text.length * (method === 'replaceAll' ? String(given[1]).length + 1 : 1));
  const result = (text as unknown as Record<string, (...args: Plain[]) => Plain | string[]>)[method]!(...given);
  return Array.isArray(result)
    ? listOf(
        node,
        result.map((each) => plain(node, each)),
      )
    : plain(node, result);
}

const flat = (value: Value): readonly Value[] =>
  value.kind === 'list' || (value.kind === 'unknown' && value.shown === undefined && !value.isFalsy && !value.members)
    ? spreadOf(value)
    : [value];

/** Whether any of these is truthy, asked in order and only as far as needed. */
function anyOf({ outside, node }: Call, items: readonly Value[], test: (item: Value, at: number) => Value): Value {
  return booleanOf(node, () => {
    for (const [at, item] of items.entries()) {
      const holds = outside.isTruthy(isSpread(item) ? unknown(node) : test(item, at));
      if (holds !== false) return holds;
    }
    return false;
  });
}

function onList(call: Call, list: Extract<Value, { kind: 'list' }>, method: string): Value | undefined {
  const { outside, node, args } = call;
  const { items } = list;
  const [first = plain(node, undefined)] = args;
  const isCounted = !items.some(isSpread);
  const apply = (item: Value, at: number): Value =>
    first.kind === 'function' && !isSpread(item)
      ? first.call([item, isCounted ? plain(node, at) : unknown(node), list])
      : unknown(node);
  const gather = (each: (item: Value, at: number) => readonly Value[]): Value => {
    const result = items.flatMap((item, at) => {
      const made = isSpread(item) ? spreadOf(unknown(node)) : each(item, at);
      outside.spend(made.length);
      return made;
    });
    return listOf(node, result);
  };
  outside.spend(items.length);
  switch (method) {
    case 'map':
      return gather((item, at) => [apply(item, at)]);
    case 'flatMap':
      return gather((item, at) => flat(apply(item, at)));
    case 'flat':
      return args.length === 0 ? gather(flat) : undefined;
    case 'concat':
      for (const each of args) outside.spend(flat(each).length);
      return listOf(node, [...items, ...args.flatMap(flat)]);
    case 'filter':
      return gather((item, at) => {
        const stays = first.kind === 'function' ? outside.isTruthy(apply(item, at)) : undefined;
        return stays === undefined ? spreadOf(unknown(node)) : stays ? [item] : [];
      });
    case 'includes':
      return args.length === 1 ? anyOf(call, items, (item) => outside.equal(node, first, item)) : undefined;
    case 'some':
      return anyOf(call, items, apply);
    case 'every':
      return outside.not(
        node,
        anyOf(call, items, (item, at) => outside.not(node, apply(item, at))),
      );
    case 'find':
      for (const [at, item] of isCounted ? items.entries() : []) {
        const holds = outside.isTruthy(apply(item, at));
        if (holds !== false) return holds ? item : undefined;
      }
      return isCounted ? plain(node, undefined) : undefined;
    case 'indexOf':
      if (args.length !== 1 || !isPlain(first) || !items.every(isPlain)) return undefined;
      return plain(
        node,
        items.findIndex(({ value }) => value === first.value),
      );
    case 'slice':
      return isCounted && args.every(isPlain)
        ? listOf(node, items.slice(...args.map(({ value }) => value as number)))
        : undefined;
    case 'join': {
      const between = isPlain(first) && first.value === undefined ? plain(node, ',') : first;
      const parts = items.flatMap((item) => [between, isNullish(item) ? plain(node, '') : item]);
      return { ...joined(outside, node, parts.slice(1)), isLines: isPlain(between) && between.value === '\n' };
    }
    default:
      return undefined;
  }
}

export function callMethod(call: Call, target: Value, method: string): Value | undefined {
  if (target.kind === 'list') return onList(call, target, method);
  const text = isPlain(target) ? target.value : target.kind === 'unknown' && target.shown;
  if (typeof text === 'string' && (method === 'trim' || method === 'trimStart' || method === 'trimEnd')) {
    const trimmed = isPlain(target)
      ? plain(call.node, text[method]())
      : { ...unknown(call.node), shown: text[method]() };
    return { ...trimmed, parts: [target], trims: method };
  }
  if (target.kind === 'unknown' && target.members && method === 'has')
    return onList(call, listOf(call.node, target.members), 'includes');
  return isPlain(target) && typeof target.value === 'string' ? onString(call, target.value, method) : undefined;
}

function fieldsOf({ node, args: [object] }: Call, each: (key: Value, value: () => Value) => Value): Value | undefined {
  // JavaScript lists the keys that are numbers first.
  if (object?.kind !== 'object' || object.isOpen || [...object.fields.keys()].some((key) => /^\d/.test(key)))
    return undefined;
  return listOf(
    node,
    [...object.fields].map(([key, { property, value }]) => each(plain(property.key, key), value)),
  );
}

export type BuiltIn = (call: Call) => Value | undefined;

/** A framework's own functions, classes and template tags, by the name that it exports. None changes its arguments. */
export type Library = ReadonlyMap<string, BuiltIn>;

/** By the name of the global. */
export const FUNCTIONS = new Map<string, BuiltIn>([
  ['Object.freeze', ({ args }) => args[0]],
  ['Object.keys', (call) => fieldsOf(call, (key) => key)],
  ['Object.values', (call) => fieldsOf(call, (_, value) => value())],
  ['Object.entries', (call) => fieldsOf(call, (key, value) => listOf(call.node, [key, value()]))],
  ['Promise.resolve', ({ node, args: [value] }) => value && promiseOf(node, value)],
  [
    'Promise.all',
    ({ node, args: [list] }) =>
      list?.kind === 'list' ? promiseOf(node, listOf(node, list.items.map(awaited))) : undefined,
  ],
  [
    'Array.isArray',
    ({ node, args: [value] }) => (value && value.kind !== 'unknown' ? plain(node, value.kind === 'list') : undefined),
  ],
  ['Boolean', ({ outside, node, args: [value] }) => value && outside.not(node, outside.not(node, value))],
  ['String', ({ outside, node, args }) => (args.length > 0 ? joined(outside, node, args.slice(0, 1)) : undefined)],
]);

export function newSet(node: Node, list: Value | undefined): Value {
  if (list?.kind !== 'list' || !list.items.every(isPlain)) return unknown(node);
  const seen = new Set<Plain>();
  return { ...unknown(node), members: list.items.filter(({ value }) => seen.size < seen.add(value).size) };
}
