import type { Position, Range, TextEdit } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Edit } from '../../edits/text/edit';
import { Analysis } from '../../engine/analysis';
import type { Finding } from '../../lint/types';
import { lint, type LintOptions } from '../../lint/run';
import type { Line, Span } from '../../syntax/line';

/** One version of a document in an editor. Every feature shares its analysis, and its findings once they are asked for. */
export class OpenDocument {
  readonly uri: string;
  readonly version: number;
  readonly analysis: Analysis;
  private found: readonly Finding[] | undefined;

  constructor(
    private readonly source: TextDocument,
    fileName: string | undefined,
    readonly options: LintOptions,
  ) {
    this.uri = source.uri;
    this.version = source.version;
    this.analysis = new Analysis(source.getText(), fileName);
  }

  get findings(): readonly Finding[] {
    return (this.found ??= lint(this.analysis, this.options));
  }

  /** Absent past the size limit, and in text that is no robots.txt. */
  lineAt(position: Position): Line | undefined {
    return this.analysis.foreign ? undefined : this.analysis.file.lines[position.line];
  }

  offsetAt(position: Position): number {
    return this.source.offsetAt(position);
  }

  range({ start, end }: Span): Range {
    return { start: this.source.positionAt(start), end: this.source.positionAt(end) };
  }

  textEdits(edits: readonly Edit[]): TextEdit[] {
    return edits.map((edit) => ({ range: this.range(edit), newText: edit.text }));
  }
}

/** What the editor at the other end can do. */
export interface Abilities {
  readonly markdown: boolean;
  readonly snippets: boolean;
  readonly versionedEdits: boolean;
  readonly nestedSymbols: boolean;
  readonly ownCommands: boolean;
}
