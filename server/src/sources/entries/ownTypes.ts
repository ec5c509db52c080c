// A source may declare its own type for a rule, which is narrower than that of Next.js.

import { type Module } from '../script/module';
import { codeOf, keyOf, walk } from '../script/syntax';
import type { Entry } from './output';

interface Member {
  readonly isOptional: boolean;
  readonly takesOne: boolean;
  readonly takesList: boolean;
}

export type EntryType = ReadonlyMap<string, Member>;

const LIST = /\w+\[\]|\w*Array<[^>]*>/g;

export function entryTypesIn({ file: { program }, text }: Module): EntryType[] {
  const types: EntryType[] = [];
  walk(program, (node) => {
    const members = node.type === 'TSTypeLiteral' ? node.members : node.type === 'TSInterfaceBody' ? node.body : [];
    const type = new Map<string, Member>();
    for (const member of members) {
      if (member.type !== 'TSPropertySignature' || !member.typeAnnotation) continue;
      const code = codeOf(text, member.typeAnnotation).replace(/readonly|undefined/g, '');
      const rest = code.replace(LIST, '');
      const isOptional = member.optional === true;
      type.set(keyOf(member.key, false) ?? '', { isOptional, takesOne: /\w/.test(rest), takesList: rest !== code });
    }
    if (type.has('userAgent')) types.push(type);
  });
  return types;
}

export function fits({ value }: Entry, type: EntryType): boolean {
  if (value.kind !== 'object') return true;
  const takes = (member: Member | undefined, kind: string): boolean =>
    member !== undefined && (kind === 'unknown' || (kind === 'list' ? member.takesList : member.takesOne));
  return (
    [...type].every(([name, { isOptional }]) => isOptional || value.fields.has(name)) &&
    [...value.fields].every(([name, field]) => takes(type.get(name), field.value().kind))
  );
}
