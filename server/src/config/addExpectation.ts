import { applyEdits, modify } from 'jsonc-parser';
import type { ExpectEntry } from '../protocol';
import { parseProject } from './projectFile';

const keyOf = ({ crawlers = [], purposes = [] }: ExpectEntry): string =>
  [crawlers, purposes]
    .map((names) =>
      names
        .map((name) => name.toLowerCase())
        .sort()
        .join(),
    )
    .join(' ');

/** The configuration with the entry in it. The rest of the text stays as it is. */
export async function addExpectation(typed: string, entry: ExpectEntry): Promise<string> {
  const { expect = [] } = typed.trim() === '' ? {} : await parseProject(typed);
  const [, bom = '', body = ''] = /^(\uFEFF?)(.*)$/s.exec(typed)!;
  const indent = /^[ \t]+(?=")/m.exec(body)?.[0] ?? '  ';
  const formattingOptions = {
    insertSpaces: indent[0] === ' ',
    tabSize: indent.length,
    eol: body.includes('\r\n') ? '\r\n' : '\n',
  };
  let text = body.trim() === '' ? '{}\n' : body;
  const set = (path: (string | number)[], value: unknown): void => {
    text = applyEdits(text, modify(text, ['expect', ...path], value, { formattingOptions }));
  };

  const position = expect.findIndex((each) => keyOf(each) === keyOf(entry));
  const known = expect[position];
  if (!known) set([-1], entry);
  for (const [verdict, opposite] of known
    ? ([
        ['allowed', 'blocked'],
        ['blocked', 'allowed'],
      ] as const)
    : []) {
    // The new wish takes the place of its opposite.
    const kept = (known![verdict] ?? []).filter((path) => !entry[opposite]?.includes(path));
    const paths = [...new Set([...kept, ...(entry[verdict] ?? [])])];
    if (paths.join('\n') !== (known![verdict] ?? []).join('\n'))
      set([position, verdict], paths.length > 0 ? paths : undefined);
  }
  await parseProject(text);
  return bom + text;
}
