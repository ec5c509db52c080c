// Gives the fields of one entry new values.

import type { Node, ObjectProperty } from '@babel/types';
import { UserError } from '../../userError';
import { bare, codeOf, spanOf } from '../script/syntax';
import { shown, type ObjectValue, type Value } from '../script/values';
import { membersOf, type CodePatch } from './codePatch';
import { ENTRY_FIELDS } from './fieldNames';
import { type Entry } from './output';
import type { Fields } from './wanted';

export const notLiteral = (node: Node): UserError =>
  new UserError(`It would change what line ${node.loc!.start.line} computes.`);

/** Edits a constant where it is declared, or leaves it alone and writes the change where it is used. */
export type Reach = 'constants' | 'entry';

export function setProperty(patch: CodePatch, property: ObjectProperty, code: string): void {
  const name = property.shorthand ? `${codeOf(patch.style.text, property.key)}: ` : '';
  patch.replace(spanOf(property.value), name + code);
}

export function changeFields(patch: CodePatch, entry: Entry, old: Fields, wanted: Fields, reach: Reach): void {
  for (const field of new Set([...old.keys(), ...wanted.keys()])) {
    const values = wanted.get(field) ?? [];
    const before = old.get(field) ?? [];
    if (JSON.stringify(before.toSorted()) === JSON.stringify(values.toSorted())) continue;
    const isOther = field.startsWith('other.');
    const holder = isOther && entry.value.kind === 'object' ? entry.value.fields.get('other')?.value() : entry.value;
    if (holder?.kind !== 'object') throw notLiteral(entry.value.node);
    const name = isOther ? field.slice('other.'.length) : field;
    changeField(patch, holder, name, entry.items.get(field) ?? [], values, reach);
  }
}

function changeField(
  patch: CodePatch,
  { node, fields }: ObjectValue,
  name: string,
  items: readonly Value[],
  values: readonly string[],
  reach: Reach,
): void {
  if (node.type !== 'ObjectExpression') throw notLiteral(node);
  const { style } = patch;
  const field = fields.get(name);
  if (!field || !node.properties.includes(field.property)) {
    const order = Object.keys(ENTRY_FIELDS);
    const earlier = order.slice(0, order.indexOf(name)).flatMap((each) => fields.get(each)?.property ?? []);
    // Below a spread that has the field, this one wins.
    const after = field ? undefined : earlier.findLast((each) => node.properties.includes(each));
    return patch.add(node, after ?? (name === 'userAgent' && !field ? undefined : membersOf(node).at(-1)), (indent) =>
      style.property(name, values, indent),
    );
  }
  const { property } = field;
  const value = field.value();
  const written = bare(property.value);
  if (written.type === 'ConditionalExpression' && value.kind === 'plain' && values.length > 0)
    return patch.replace(spanOf(value.node), style.value(name, values, style.indentAt(value.node.start!)));
  if (
    values.length === 0 &&
    items.length > 0 &&
    written.type !== 'ConditionalExpression' &&
    !hasComment(patch, written)
  )
    return patch.remove(node, property);
  const isHere = (each: Node): boolean => each.start! >= property.start! && each.end! <= property.end!;
  if (value.kind === 'list' && changeList(patch, value, values, (each) => reach === 'constants' || isHere(each)))
    return;

  const indent = style.indentAt(property.start!);
  const present = new Set(items.map((item) => shown(style.text, item)));
  const added = values.filter((each) => !present.has(each));
  const isLonger = items.length > 0 && values.length - added.length === items.length;
  if (isLonger && (value.kind === 'list' || (value.kind === 'plain' && value.value && name !== 'crawlDelay'))) {
    const kept = (value.kind === 'list' ? '...' : '') + codeOf(style.text, property.value);
    return setProperty(
      patch,
      property,
      style.bracketed('[]', [kept, ...added.map((each) => style.string(each))], indent),
    );
  }
  const isOneLiteral = value.kind === 'plain' && values.length === 1 && value.node.type.endsWith('Literal');
  if (isOneLiteral && reach === 'constants' && !isHere(value.node) && name !== 'userAgent')
    return patch.replace(spanOf(value.node), style.value(name, values, indent));
  if (items.some(({ kind }) => kind !== 'plain') || hasComment(patch, property.value)) throw notLiteral(property.value);
  setProperty(patch, property, style.value(name, values, indent));
}

/** It errs towards yes, since a path may hold the same characters. */
const hasComment = ({ style }: CodePatch, node: Node): boolean => /\s\/[/*]/.test(codeOf(style.text, node));

/** Tells whether it could be done element by element. */
function changeList(
  patch: CodePatch,
  { node, items }: Extract<Value, { kind: 'list' }>,
  values: readonly string[],
  mayEdit: (node: Node) => boolean,
): boolean {
  const { style } = patch;
  const unused = new Map<string, Value[]>();
  for (const item of items) {
    const text = shown(style.text, item);
    if (!unused.get(text)?.push(item)) unused.set(text, [item]);
  }
  const kept = values.map((value) => unused.get(value)?.shift());
  const going = [...unused.values()].flat();
  if (!going.every(({ slot }) => slot && mayEdit(slot.list))) return false;
  const isAdding = kept.includes(undefined);
  if (isAdding && (node.type !== 'ArrayExpression' || !mayEdit(node))) return false;
  for (const { slot } of going) patch.remove(slot!.list, slot!.element);
  if (node.type !== 'ArrayExpression') return true;
  // A new value takes the place of one that goes, or else follows its neighbour.
  let after = going[0]?.outer;
  values.forEach((value, at) => {
    if (!kept[at]) patch.add(node, after ?? membersOf(node).at(-1), () => style.string(value));
    else if (going.length === 0) after = kept[at].outer;
  });
  return true;
}
