import type { CompletionItem, CompletionParams } from 'vscode-languageserver';
import type { Host } from '../../../inputs/host';
import { CONTENT_SIGNAL, CONTENT_USAGE, SITEMAP } from '../../../syntax/directives';
import { isRule } from '../../../syntax/line';
import { SIGNAL_KEYS, USAGE_KEYS } from '../../../syntax/values';
import type { Abilities, OpenDocument } from '../openDocument';
import type { Cursor } from './cursor';
import { directiveItems } from './directives';
import { pathItems, sitemapItems } from './files';
import { preferenceItems } from './preferences';
import { tokenItems } from './tokens';

export const TRIGGER_CHARACTERS = [':', ' ', '/', ',', '='];

export async function completion(
  document: OpenDocument,
  { position, context }: Pick<CompletionParams, 'position' | 'context'>,
  abilities: Abilities,
  host: Host,
): Promise<CompletionItem[]> {
  const line = document.lineAt(position);
  const offset = document.offsetAt(position);
  if (!line || line.templated || line.kind === 'front-matter' || offset > line.commentStart) return [];
  // In a script, only between the quotes of a crawler's name.
  const isInString = document.range({ start: offset, end: offset }).start.character === position.character;
  if (!document.written && !(line.role === 'user-agent' && offset >= line.valueStart && isInString)) return [];
  const { text } = document.analysis.file;
  const colon = line.hasColon ? text.indexOf(':', line.contentStart) : Infinity;
  const isTriggered = context?.triggerCharacter !== undefined;
  if (offset <= colon) return isTriggered ? [] : directiveItems(document, line, offset, abilities);

  const start = line.value === '' ? offset : Math.min(offset, line.valueStart);
  const cursor: Cursor = {
    document,
    abilities,
    span: { start, end: Math.max(offset, line.contentEnd) },
    typed: text.slice(start, offset),
    lead: start === colon + 1 ? ' ' : '',
  };
  if (line.role === 'user-agent')
    return context?.triggerCharacter === ' ' && cursor.typed !== '' ? [] : tokenItems(cursor);
  // A list that opened on an empty rule would turn the next Enter into a path.
  if (isRule(line.role)) return isTriggered && context.triggerCharacter !== '/' ? [] : pathItems(cursor, host);
  if (line.directive === SITEMAP) return sitemapItems(cursor, host);
  if (line.directive === CONTENT_SIGNAL) return preferenceItems(cursor, SIGNAL_KEYS);
  return line.directive === CONTENT_USAGE ? preferenceItems(cursor, USAGE_KEYS) : [];
}
