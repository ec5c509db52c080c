// Operators and lookups on values.

import type { Node } from '@babel/types';
import type { Outside } from './outside';
import { isPlain, isSpread, plain, shown, unknown, type Plain, type Value } from './values';

/** They get strings too, and then do what JavaScript does. */
const ON_PLAIN: Readonly<Record<string, (left: number, right: number) => Plain>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

export function joined(outside: Outside, node: Node, parts: readonly Value[]): Value {
  const texts = parts.map((part) => shown(outside.text, part));
  for (const { length } of texts) outside.spend(length);
  if (parts.every(isPlain)) return { ...plain(node, texts.join('')), parts };
  const fallback = parts.map((part) => (part.kind === 'unknown' ? part.fallback : undefined)).find(Boolean);
  return { ...unknown(node), shown: texts.join(''), parts, fallback };
}

const isText = (value: Value): boolean =>
  isPlain(value) ? typeof value.value === 'string' : value.kind === 'unknown' && value.shown !== undefined;

export function binary(outside: Outside, node: Node, operator: string, left: Value, right: Value): Value {
  if (/^[=!]==?$/.test(operator)) {
    const equality = outside.equal(node, left, right, operator.length === 3);
    return operator.startsWith('!') ? outside.not(node, equality) : equality;
  }
  if (operator === '+' && (isText(left) || isText(right))) return joined(outside, node, [left, right]);
  if (isPlain(left) && isPlain(right) && operator in ON_PLAIN)
    return plain(node, ON_PLAIN[operator]!(left.value as number, right.value as number));
  if (operator === 'in' && isPlain(left) && right.kind === 'object' && !right.isOpen)
    return plain(node, right.fields.has(String(left.value)) || String(left.value) in {});
  return outside.derived(node, [left, right], (a, b) => `(${a} ${operator} ${b})`);
}

export function unary(outside: Outside, node: Node, operator: string, value: Value): Value {
  if (operator === '!') return outside.not(node, value);
  if (operator === '-' && isPlain(value)) return plain(node, -(value.value as number));
  if (operator !== 'typeof') return unknown(node);
  if (value.kind === 'unknown') return outside.derived(node, [value], (name) => `typeof ${name}`);
  return plain(node, isPlain(value) ? typeof value.value : value.kind === 'function' ? 'function' : 'object');
}

/** `whole[key]` */
export function lookUp(outside: Outside, node: Node, whole: Value, key: Value): Value {
  const name = isPlain(key) ? String(key.value) : undefined;
  if (whole.kind === 'unknown') {
    const isWord = name !== undefined && /^[a-z_$][\w$]*$/i.test(name);
    return outside.derived(node, [whole, key], (object, index) =>
      isWord ? `${object}.${name}` : `${object}[${index}]`,
    );
  }
  if (whole.kind === 'object') {
    if (name === undefined) return chosenField(outside, node, whole, key);
    return whole.fields.get(name)?.value() ?? (whole.isOpen || name in {} ? unknown(node) : plain(node, undefined));
  }
  const isText = isPlain(whole) && typeof whole.value === 'string';
  if (isText && name === 'length') return plain(node, whole.value.length);
  if (whole.kind !== 'list' || whole.items.some(isSpread) || name === undefined) return unknown(node);
  if (name === 'length') return plain(node, whole.items.length);
  return /^(0|[1-9]\d*)$/.test(name) ? (whole.items[Number(name)] ?? plain(node, undefined)) : unknown(node);
}

const MOST_CHOICES = 8;

/** `RULES[process.env.TIER]` is a branch for each key. */
function chosenField(outside: Outside, node: Node, whole: Extract<Value, { kind: 'object' }>, key: Value): Value {
  // A key that isn't text, such as `true`, would find a field without being equal to its name.
  const areWords = [...whole.fields.keys()].every((name) => /^(?!(true|false|null|undefined)$)[a-z]/i.test(name));
  if (whole.isOpen || whole.fields.size > MOST_CHOICES || !areWords || key.kind !== 'unknown') return unknown(node);
  for (const [name, field] of whole.fields) {
    const holds = outside.isTruthy(outside.equal(node, key, plain(node, name)));
    if (holds !== false) return holds ? field.value() : unknown(node);
  }
  return plain(node, undefined);
}
