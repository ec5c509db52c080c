import type { Range, TextEdit } from 'vscode-languageserver';
import { format } from '../../edits/text/format';
import { attempt, UserError } from '../../userError';
import type { OpenDocument } from './openDocument';

/** The edits for the whole document, or for the lines that a range touches. */
export function formatting(document: OpenDocument, range?: Range): TextEdit[] {
  const edits = attempt(() => format(document.analysis));
  if (edits instanceof UserError) return [];
  if (!range) return document.textEdits(edits);
  const lastLine = range.end.character === 0 && range.end.line > range.start.line ? range.end.line - 1 : range.end.line;
  const start = document.offsetAt({ line: range.start.line, character: 0 });
  const end = document.offsetAt({ line: lastLine + 1, character: 0 });
  const isLast = end === document.analysis.file.text.length;
  return document.textEdits(
    edits.filter((edit) => edit.start >= start && edit.end <= end && (edit.start < end || isLast)),
  );
}
