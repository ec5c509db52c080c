import type { Command, Range, TextEdit } from 'vscode-languageserver';
import type { Span } from '../../../syntax/line';
import type { Abilities, OpenDocument } from '../openDocument';

/** The value that the cursor is in. */
export interface Cursor {
  readonly document: OpenDocument;
  readonly abilities: Abilities;
  /** The whole value, so that completing in its middle leaves no tail. */
  readonly span: Span;
  /** The value up to the cursor. */
  readonly typed: string;
  /** The space that is still missing after the colon. */
  readonly lead: string;
}

export const replaceValue = ({ document, span, lead }: Cursor, value: string): TextEdit => ({
  range: document.range(span),
  newText: lead + value,
});

export const typedRange = ({ document, span, typed }: Cursor): Range =>
  document.range({ start: span.start, end: span.start + typed.length });

export const inOrder = (position: number): string => String(position).padStart(4, '0');

/** Opens the list again for what comes next. */
export const continuing = ({ ownCommands }: Abilities): Command | undefined =>
  ownCommands ? { title: 'Suggest', command: 'editor.action.triggerSuggest' } : undefined;
