// A robots.txt as the entries that would write it, and which entries of the source those are.

import { parse } from '../../syntax/parse';
import { ENTRY_FIELDS, FILE_FIELDS } from './fieldNames';
import {} from './output';

/** The values of each field. */
export type Fields = ReadonlyMap<string, readonly string[]>;

export interface Wanted {
  readonly entries: readonly Fields[];
  readonly root: Fields;
}

const byName = (fields: Record<string, string>): Map<string, string> =>
  new Map(Object.entries(fields).map(([field, name]) => [name.toLowerCase(), field]));
const [OF_ENTRY, OF_FILE] = [byName(ENTRY_FIELDS), byName(FILE_FIELDS)];

export function wantedFrom(text: string): Wanted {
  const root = new Map<string, string[]>();
  const entries: Map<string, string[]>[] = [];
  let isInRun = false;
  for (const line of parse(text).lines) {
    if (line.kind === 'comment') continue;
    const name = line.name.toLowerCase();
    const field = OF_FILE.get(name) ?? OF_ENTRY.get(name) ?? `other.${line.name}`;
    const isUnknown = line.templated && !line.directive;
    if (field === 'userAgent' ? !isInRun : isUnknown && text[line.start - 2] === '\n') entries.push(new Map());
    isInRun = field === 'userAgent';
    if (line.kind === 'blank') continue;
    if (entries.length === 0 && !OF_FILE.has(name)) entries.push(new Map());
    if (isUnknown) continue;
    const fields = OF_FILE.has(name) ? root : entries.at(-1)!;
    // With what looks like a comment, which is part of the string.
    const value = text.slice(line.valueStart, line.end).trimStart();
    if (!fields.get(field)?.push(value)) fields.set(field, [value]);
  }
  return { entries, root };
}

/** The same for fields that differ only in order. */
export const contentOf = (fields: Fields): string =>
  JSON.stringify([...fields].map(([field, values]) => [field, values.toSorted()]).sort());

/** For each new entry, the position of the old one that it continues. */
export function matchEntries(old: readonly Fields[], wanted: readonly Fields[]): (number | undefined)[] {
  const agentsOf = (fields: Fields): readonly string[] => fields.get('userAgent') ?? [];
  const likenesses: ((fields: Fields) => readonly string[])[] = [
    (fields) => [contentOf(fields)],
    (fields) => [JSON.stringify(agentsOf(fields))],
    (fields) => agentsOf(fields).map((agent) => JSON.stringify([agent, contentOf(withoutAgents(fields))])),
    agentsOf,
    (fields) => [contentOf(withoutAgents(fields))],
  ];
  const matches = wanted.map((): number | undefined => undefined);
  const free = new Set(old.keys());
  for (const marksOf of likenesses) {
    const byMark = new Map<string, number[]>();
    for (const at of free)
      for (const mark of marksOf(old[at]!)) if (!byMark.get(mark)?.push(at)) byMark.set(mark, [at]);
    wanted.forEach((fields, position) => {
      if (matches[position] !== undefined) return;
      matches[position] = marksOf(fields)
        .flatMap((mark) => byMark.get(mark) ?? [])
        .find((at) => free.delete(at));
    });
  }
  return matches;
}

const withoutAgents = (fields: Fields): Fields => new Map([...fields].filter(([field]) => field !== 'userAgent'));
