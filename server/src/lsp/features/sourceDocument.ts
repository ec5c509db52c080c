import { Range, TextEdit, type Position } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { editBetween, type Edit } from '../../edits/text/edit';
import type { LintOptions } from '../../lint/run';
import { silencing } from '../../lint/silence';
import { lintSource, optionsForBranch } from '../../lint/sources';
import type { Finding } from '../../lint/types';
import type { Intent } from '../../next/edit/editSource';
import type { Next } from '../../next/load';
import type { Piece } from '../../next/output';
import type { Branch, NextSource } from '../../next/source';
import { rowOf, type Line, type Span } from '../../syntax/line';
import { OpenDocument } from './openDocument';

interface Shared {
  readonly next: Next;
  readonly program: NextSource;
  readonly documents: SourceDocument[];
  readonly options: LintOptions;
  findings?: Map<Branch, Finding[]>;
}

/** One branch of a Next.js source. Features see the text that it writes, and their places and edits are translated. */
export class SourceDocument extends OpenDocument {
  private constructor(
    source: TextDocument,
    private readonly branch: Branch,
    private readonly shared: Shared,
  ) {
    super(source, branch.analysis, optionsForBranch(branch, shared.options));
  }

  /** Throws a `UserError` where the source cannot be read. */
  static read(next: Next, source: TextDocument, options: LintOptions): SourceDocument {
    const shared: Shared = { next, program: next.readNextSource(source.getText()), documents: [], options };
    shared.documents.push(...shared.program.branches.map((branch) => new SourceDocument(source, branch, shared)));
    return shared.documents[0]!;
  }

  get generated(): string {
    return this.shared.next.generatedText(this.shared.program);
  }

  override get findings(): readonly Finding[] {
    const { shared } = this;
    return (shared.findings ??= lintSource(shared.program, shared.options)).get(this.branch)!;
  }

  override get branches(): readonly OpenDocument[] {
    return this.shared.documents;
  }

  override linesIn({ start, end }: Range): readonly Line[] {
    return this.analysis.records.filter((line) => rowOf(line) >= start.line && rowOf(line) <= end.line);
  }

  /** That of the string at the cursor, or else the first of its row. */
  override lineAt(position: Position): Line | undefined {
    const offset = this.offsetAt(position);
    if (offset < 0) return this.linesIn({ start: position, end: position })[0];
    return this.analysis.records.find(({ start, end }) => start <= offset && offset <= end);
  }

  /** -1 outside the values that write a line. */
  override offsetAt(position: Position): number {
    const { output } = this.branch;
    const offset = this.source.offsetAt(position);
    const isHere = ({ node }: Piece): boolean =>
      node.type.endsWith('Literal') && node.start! <= offset && offset < node.end!;
    const piece = output.pieces.find(isHere);
    if (!piece) return -1;
    return piece.valueStart + Math.max(0, offset - (output.literalOf(piece)?.start ?? offset));
  }

  override range(span: Span): Range {
    return super.range(this.branch.output.sourceOf(span));
  }

  /** At the end of the row, if no other string there could be meant. In the middle it would push the code apart. */
  override hintPosition(line: Line): Position | undefined {
    const { start } = this.range(line);
    const rivals = this.linesIn({ start, end: start }).filter(
      ({ role }) => line.role !== 'user-agent' || role === line.role,
    );
    if (rivals.some((each) => this.range(each).start.character !== start.character)) return undefined;
    const row = this.source.getText(Range.create(start.line, 0, start.line + 1, 0));
    return { line: start.line, character: row.trimEnd().length };
  }

  /** Whether the cursor is between the quotes of a string that completion can fill. */
  isInString(position: Position): boolean {
    const { output } = this.branch;
    const [at, offset] = [this.offsetAt(position), this.source.offsetAt(position)];
    const inside = at >= 0 && output.literalOf(output.pieceAt(at)!);
    return inside ? offset >= inside.start : false;
  }

  override silences({ code, line }: Finding): { title: string; edits: TextEdit[] }[] {
    const eol = /\r\n?/.exec(this.source.getText())?.[0] ?? '\n';
    const above = (row: number, scope: 'next-line' | 'file'): TextEdit[] => {
      const [indent] = /^[ \t]*/.exec(this.source.getText(Range.create(row, 0, row + 1, 0)))!;
      return [TextEdit.insert({ line: row, character: 0 }, `${indent}// ${silencing(scope, code)}${eol}`)];
    };
    return [
      { title: `Silence ${code} on this line`, edits: above(rowOf(line), 'next-line') },
      { title: `Silence ${code} in this file`, edits: above(0, 'file') },
    ];
  }

  protected override readonly ownEdits = (edits: readonly Edit[], intent: Intent): Edit[] => {
    const { next, program } = this.shared;
    const text = next.editSource(program, this.branch, edits, intent);
    return text === program.text ? [] : [editBetween(program.text, text)];
  };
}
