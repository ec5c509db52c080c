import { CompletionItemKind, type CompletionItem } from 'vscode-languageserver';
import type { PreferenceKey } from '../../../syntax/values';
import { continuing, inOrder, type Cursor } from './cursor';
import { ranked, rankedBelowTyped } from './ranking';

/** The keys of Content-Signal or Content-Usage that the line lacks, or the values of the key at the cursor. */
export function preferenceItems(
  { document, abilities, span, typed, lead }: Cursor,
  keys: readonly PreferenceKey[],
): CompletionItem[] {
  const value = document.analysis.file.text.slice(span.start, span.end);
  const wordStart = Math.max(...[' ', '\t', ',', '='].map((separator) => typed.lastIndexOf(separator))) + 1;
  const wordEnd = typed.length + value.slice(typed.length).search(/[\s,=]|$/);
  const range = document.range({ start: span.start + wordStart, end: span.start + wordEnd });
  const before = typed.slice(0, wordStart).toLowerCase();
  if (value[wordStart] === '/') return [];

  if (before.endsWith('=')) {
    const values = keys.find(({ key }) => before.slice(0, -1).split(/[\s,]/).at(-1) === key)?.values ?? [];
    const word = typed.slice(wordStart);
    const items = values
      .filter((label) => label.startsWith(word.toLowerCase()))
      .map((label): CompletionItem => ({
        label,
        kind: CompletionItemKind.EnumMember,
        textEdit: { range, newText: label },
      }));
    const wordRange = document.range({ start: span.start + wordStart, end: span.start + typed.length });
    return values.includes(word.toLowerCase()) ? rankedBelowTyped(items, word, wordRange) : ranked(items, word);
  }
  // Only a comma asks for another key; a stray space after a value does not.
  const lastPair = typed.slice(typed.lastIndexOf(',') + 1).replace(/^\/\S*/, '');
  if (wordStart === typed.length && lastPair.includes('=')) return [];
  const space = before.endsWith(',') ? ' ' : before === '' ? lead : '';
  const others = (before + value.slice(wordEnd)).toLowerCase().split(/[\s,=]/);
  const hasValue = value[wordEnd] === '=';
  return keys
    .filter(({ key }) => !others.includes(key))
    .map(({ key, meaning }, position) => ({
      label: key,
      kind: CompletionItemKind.Property,
      detail: meaning,
      sortText: inOrder(position),
      textEdit: { range, newText: space + key + (hasValue ? '' : '=') },
      command: hasValue ? undefined : continuing(abilities),
    }));
}
