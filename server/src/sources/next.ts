// A Next.js app/robots.ts: the text that Next.js writes for the value that it returns.

import { UserError } from '../userError';
import { ENTRY_FIELDS, FILE_FIELDS } from './entries/fieldNames';
import { Output } from './entries/output';
import type { Module } from './script/module';
import type { Outside } from './script/outside';
import { awaited, isFalsy, isNullish, plain, unknown, type ObjectValue, type Value } from './script/values';
import type { Program } from './source';

type Items = Map<string, readonly Value[]>;

class NextOutput extends Output {
  constructor(module: Module, outside: Outside, result: Value) {
    super(module, outside, result, result.kind === 'object' ? result.fields.get('rules') : undefined);
    const rules = this.rules?.value() ?? unknown(result.node);
    for (const value of rules.kind === 'list' ? rules.items : [rules]) this.writeEntry(value);
    this.endGroups();
    if (result.kind === 'object') this.writeFields(result, FILE_FIELDS, this.root.items);
  }

  private writeEntry(value: Value): void {
    const items: Items = new Map();
    this.entries.push({ value, items });
    const other = value.kind === 'object' ? value.fields.get('other')?.value() : undefined;
    if (value.kind !== 'object' || value.isOpen) this.writeUnknown(value.node);
    else {
      this.writeFields(value, ENTRY_FIELDS, items);
      if (other?.kind === 'object' && !other.isOpen) this.writeOther(other, items);
      else if (other && !isFalsy(other)) this.writeUnknown(other.node);
    }
    this.text += '\n';
  }

  private writeFields(object: ObjectValue, names: Record<string, string>, into: Items): void {
    for (const [field, name] of Object.entries(names)) {
      const value = object.fields.get(field)?.value();
      if (value && !isFalsy(value)) into.set(field, this.write(name, value));
      else if (field === 'userAgent') into.set(field, this.write(name, plain(value?.node ?? object.node, '*')));
    }
  }

  private writeOther(other: ObjectValue, into: Items): void {
    for (const [name, field] of other.fields)
      if (!isNullish(field.value())) into.set(`other.${name}`, this.write(name, field.value()));
  }
}

export const nextProgram = (module: Module): Program =>
  module.program((exportOf, outside) => {
    const robots = exportOf('default');
    if (robots?.kind !== 'function') throw new UserError('Its default export is no function of this file.');
    return new NextOutput(module, outside, awaited(robots.call([])));
  });
