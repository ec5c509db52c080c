// New code, in the quotes and indentation of the code around it.

import type { Node } from '@babel/types';
import { OPENER } from '../../syntax/templates';
import { UserError } from '../../userError';
import { ENTRY_FIELDS } from './fieldNames';
import { type Output } from './output';
import { entryTypesIn } from './ownTypes';
import type { Fields } from './wanted';

const WIDTH = 80;

export class CodeStyle {
  readonly text: string;
  readonly eol: string;
  readonly unit: string;
  private readonly quote: string;
  private readonly trailingComma: string;

  /** The fields that the source, or a type of its own, has only as arrays. */
  private readonly listFields: ReadonlySet<string>;

  constructor(output: Output) {
    const [{ text }, entryTypes] = [output.module, entryTypesIn(output.module)];
    this.text = text;
    const isAlwaysList = (name: string): boolean => {
      const given = output.entries.flatMap(({ value }) => (value.kind === 'object' && value.fields.get(name)) || []);
      if (entryTypes.some((type) => type.get(name)?.takesOne === false)) return true;
      return name !== 'userAgent' && given.length > 0 && given.every(({ value }) => value().kind === 'list');
    };
    this.listFields = new Set(Object.keys(ENTRY_FIELDS).filter(isAlwaysList));
    this.eol = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
    this.unit = /^(\t| +)(?=[\w'"])/m.exec(text)?.[1] ?? '  ';
    this.quote = text[output.pieces.find(({ node }) => node.type === 'StringLiteral')?.node.start ?? -1] ?? "'";
    this.trailingComma = /,[ \t]*[\r\n]\s{0,80}[}\]]/.test(text) ? ',' : '';
  }

  lineStart(offset: number): number {
    while (offset > 0 && !'\r\n'.includes(this.text[offset - 1]!)) offset--;
    return offset;
  }

  indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.lineStart(offset), offset))![0];
  }

  startsLine(node: Node): boolean {
    return this.lineStart(node.start!) + this.indentAt(node.start!).length === node.start;
  }

  string(value: string): string {
    if (OPENER.test(value)) throw new UserError('It would copy a value that is known only when the site is built.');
    const inside = JSON.stringify(value).slice(1, -1);
    return this.quote === '"' ? `"${inside}"` : `'${inside.replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
  }

  /** `indent` is that of the line on which it starts. */
  bracketed([open, close]: '[]' | '{}', members: readonly string[], indent: string, isTall = false): string {
    const space = open === '{' ? ' ' : '';
    const flat = `${open}${space}${members.join(', ')}${space}${close}`;
    if (!isTall && !flat.includes(this.eol) && indent.length + flat.length <= WIDTH - 'disallow: ,'.length) return flat;
    const lines = members.map((member) => this.eol + indent + this.unit + member);
    return `${open}${lines.join(',')}${this.trailingComma}${this.eol}${indent}${close}`;
  }

  value(field: string, values: readonly string[], indent: string): string {
    if (field === 'crawlDelay' && values.length === 1 && Number(values[0]) > 0) return String(Number(values[0]));
    if (field === 'crawlDelay') throw new UserError('Next.js writes one Crawl-delay for a rule, and only above 0.');
    // A lone empty string would write no line.
    if (values.length === 1 && values[0] !== '' && !this.listFields.has(field)) return this.string(values[0]!);
    return this.bracketed(
      '[]',
      values.map((value) => this.string(value)),
      indent,
    );
  }

  property(name: string, values: readonly string[], indent: string): string {
    return `${/^[a-z]\w*$/i.test(name) ? name : this.string(name)}: ${this.value(name, values, indent)}`;
  }

  entry(fields: Fields, indent: string, isTall: boolean): string {
    const inner = indent + this.unit;
    const own = Object.keys(ENTRY_FIELDS).filter((field) => fields.has(field));
    const others = [...fields]
      .filter(([field]) => !own.includes(field))
      .map(([field, values]) => this.property(field.slice('other.'.length), values, inner + this.unit));
    const members = own.map((field) => this.property(field, fields.get(field)!, inner));
    if (others.length > 0) members.push(`other: ${this.bracketed('{}', others, inner)}`);
    return this.bracketed('{}', members, indent, isTall);
  }
}
