import { Range, TextEdit, type Position } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { editBetween, type Edit } from '../../edits/text/edit';
import type { LintOptions } from '../../lint/run';
import { silencing } from '../../lint/silence';
import { lintSource, optionsForBranch } from '../../lint/sources';
import type { Finding } from '../../lint/types';
import { withFix } from '../../sources/edit';
import { plainSource } from '../../sources/plain';
import type { Branch, Source } from '../../sources/source';
import { rowOf, type Line, type Span } from '../../syntax/line';
import { OpenDocument } from './openDocument';

interface Shared {
  readonly documents: BranchDocument[];
  readonly options: LintOptions;
  readonly written: OpenDocument | undefined;
  findings?: Map<Branch, Finding[]>;
}

export function documentOf(text: TextDocument, source: Source, options: LintOptions): OpenDocument {
  if (source.kind === 'plain') return new OpenDocument(text, source, source.branches[0], options);
  const written = source.written && documentOf(text, plainSource(source.written), options);
  const shared: Shared = { documents: [], options, written };
  shared.documents.push(...source.branches.map((branch) => new BranchDocument(text, source, branch, shared)));
  return shared.documents[0]!;
}

/** One branch of a template or a script. Features see the text that it writes, and their places and edits are translated. */
class BranchDocument extends OpenDocument {
  constructor(
    text: TextDocument,
    source: Source,
    branch: Branch,
    private readonly shared: Shared,
  ) {
    super(text, source, branch, optionsForBranch(branch, shared.options));
  }

  override get findings(): readonly Finding[] {
    return (this.shared.findings ??= lintSource(this.source, this.shared.options)).get(this.branch)!;
  }

  override get branches(): readonly OpenDocument[] {
    return this.shared.documents;
  }

  override get written(): OpenDocument | undefined {
    return this.shared.written;
  }

  override linesIn({ start, end }: Range): readonly Line[] {
    return this.analysis.records.filter((line) => rowOf(line) >= start.line && rowOf(line) <= end.line);
  }

  /** That of the text at the cursor, or else the first of its row. */
  override lineAt(position: Position): Line | undefined {
    const offset = this.offsetAt(position);
    if (offset < 0) return this.linesIn({ start: position, end: position })[0];
    return this.analysis.records.find(({ start, end }) => start <= offset && offset <= end);
  }

  /** -1 where the document writes nothing in this branch. */
  override offsetAt(position: Position): number {
    return this.branch.rendering.offsetOf(this.text.offsetAt(position));
  }

  override range(span: Span): Range {
    return super.range(this.branch.rendering.sourceOf(span));
  }

  /** At the end of the row, if no other line there could be meant. In the middle it would push the code apart. */
  override hintPosition(line: Line): Position | undefined {
    const start = { line: rowOf(line), character: this.range(line).start.character };
    const rivals = this.linesIn({ start, end: start }).filter(
      ({ role }) => line.role !== 'user-agent' || role === line.role,
    );
    if (rivals.some((each) => this.range(each).start.character !== start.character)) return undefined;
    return { line: start.line, character: this.rowText(start.line).trimEnd().length };
  }

  override textEdits(edits: readonly Edit[]): TextEdit[] {
    const text = withFix(this.source, this.branch, edits);
    return this.asTextEdits(text === this.source.text ? [] : [editBetween(this.source.text, text)]);
  }

  override silences(finding: Finding): { title: string; edits: TextEdit[] }[] {
    const { code, line } = finding;
    const { written } = this;
    if (written) return written.silences({ ...finding, line: written.analysis.file.lines[rowOf(line)]! });
    const eol = /\r\n?/.exec(this.source.text)?.[0] ?? '\n';
    const above = (row: number, scope: 'next-line' | 'file'): TextEdit[] => {
      const [indent] = /^[ \t]*/.exec(this.rowText(row))!;
      return [TextEdit.insert({ line: row, character: 0 }, `${indent}// ${silencing(scope, code)}${eol}`)];
    };
    return [
      { title: `Disable ${code} for this line`, edits: above(rowOf(line), 'next-line') },
      { title: `Disable ${code} for this file`, edits: above(0, 'file') },
    ];
  }

  private rowText(row: number): string {
    return this.text.getText(Range.create(row, 0, row + 1, 0));
  }
}
