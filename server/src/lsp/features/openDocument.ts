import type { Position, Range, TextEdit } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Edit } from '../../edits/text/edit';
import type { Analysis } from '../../engine/analysis';
import { type LintOptions } from '../../lint/run';
import { silenceFixes } from '../../lint/silence';
import { lintSource } from '../../lint/sources';
import type { Finding } from '../../lint/types';
import { type Branch, type Source } from '../../sources/source';
import type { Line, Span } from '../../syntax/line';

/** About 40 KB, which very few real files have. */
const MANY_RECORDS = 1000;

/** One version of a document in an editor. Every feature shares its analysis, and its findings once they are asked for. */
export class OpenDocument {
  readonly uri: string;
  readonly version: number;
  readonly analysis: Analysis;
  private found: readonly Finding[] | undefined;

  constructor(
    protected readonly text: TextDocument,
    readonly source: Source,
    readonly branch: Branch,
    readonly options: LintOptions,
  ) {
    this.uri = text.uri;
    this.version = text.version;
    this.analysis = branch.analysis;
  }

  get findings(): readonly Finding[] {
    return (this.found ??= lintSource(this.source, this.options).get(this.branch)!);
  }

  /** Comparing all its rules with each other would be felt while typing. */
  get isLarge(): boolean {
    return this.source.kind === 'plain' && this.analysis.records.length > MANY_RECORDS;
  }

  /** What is worth showing before typing pauses. The `suspects` keep warnings that are on show from flickering. */
  urgentFindings(suspects: ReadonlySet<string> | undefined): readonly Finding[] {
    if (this.found || !this.isLarge) return this.findings;
    return lintSource(this.source, { ...this.options, mostHints: 0, suspects }).get(this.branch)!;
  }

  /** Each text that the document may stand for. */
  get branches(): readonly OpenDocument[] {
    return [this];
  }

  /** The document read as a robots.txt, tags and all. A script has none. */
  get written(): OpenDocument | undefined {
    return this;
  }

  /** The one that a place in the editor is about. */
  branchAt(position: Position): OpenDocument {
    const { branches } = this;
    return (
      branches.find((each) => each.offsetAt(position) >= 0) ?? branches.find((each) => each.lineAt(position)) ?? this
    );
  }

  linesIn({ start, end }: Range): readonly Line[] {
    return this.analysis.file.lines.slice(start.line, end.line + 1);
  }

  /** Absent where a hint on the line has no good place. */
  hintPosition(line: Line): Position | undefined {
    return this.range(line).end;
  }

  /** Absent past the size limit, and in text that is no robots.txt. */
  lineAt(position: Position): Line | undefined {
    return this.analysis.foreign ? undefined : this.analysis.file.lines[position.line];
  }

  offsetAt(position: Position): number {
    return this.text.offsetAt(position);
  }

  range({ start, end }: Span): Range {
    return { start: this.text.positionAt(start), end: this.text.positionAt(end) };
  }

  /** For edits of the branch's text. Throws a `UserError` where they can't be made in the document. */
  textEdits(edits: readonly Edit[]): TextEdit[] {
    return this.asTextEdits(edits);
  }

  /** For edits of the document's own text. */
  asTextEdits(edits: readonly Edit[]): TextEdit[] {
    return edits.map(({ start, end, text }) => ({
      range: { start: this.text.positionAt(start), end: this.text.positionAt(end) },
      newText: text,
    }));
  }

  silences(finding: Finding): { title: string; edits: TextEdit[] }[] {
    const fixes = this.analysis.foreign ? [] : silenceFixes(this.analysis.file, finding);
    return fixes.map(({ title, edits }) => ({ title, edits: this.textEdits(edits) }));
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
