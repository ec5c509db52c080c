import {
  DiagnosticSeverity,
  LSPErrorCodes,
  ResponseError,
  TextDocuments,
  type Connection,
  type Diagnostic,
  type Disposable,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { diagnostics } from '../features/diagnostics';
import { OpenDocument } from '../features/openDocument';
import { LANGUAGE_ID } from '../protocol';
import { fileTooLarge } from '../rules/wholeFile';
import { exceeds, INPUT_TOO_LARGE, MAX_INPUT_BYTES } from '../syntax/limits';
import { whenIdle } from './idle';
import { readSettings, type Settings } from './settings';

const REFUSAL: Diagnostic = {
  range: { start: { line: 0, character: 0 }, end: { line: 0, character: 1 } },
  severity: DiagnosticSeverity.Error,
  code: fileTooLarge.code,
  source: LANGUAGE_ID,
  message: INPUT_TOO_LARGE,
};

/** The open documents, one lazy analysis for each, and their diagnostics. */
export class Workspace {
  settings: Settings = readSettings(undefined);
  private readonly documents = new TextDocuments(TextDocument);
  private readonly analysed = new Map<string, OpenDocument>();
  private readonly encodings = new Map<string, string>();
  private readonly waiting = new Map<string, Disposable>();

  constructor(private readonly connection: Connection) {
    this.documents.onDidChangeContent(({ document }) => this.invalidate(document.uri));
    this.documents.onDidClose(({ document: { uri } }) => {
      this.waiting.get(uri)?.dispose();
      for (const map of [this.analysed, this.encodings, this.waiting]) map.delete(uri);
      void connection.sendDiagnostics({ uri, diagnostics: [] });
    });
    this.documents.listen(connection);
  }

  configure(section: unknown): void {
    const settings = readSettings(section);
    const comparable = (each: Settings): string => JSON.stringify({ ...each, severities: [...each.severities] });
    if (comparable(settings) === comparable(this.settings)) return;
    this.settings = settings;
    for (const uri of this.documents.keys()) this.invalidate(uri);
  }

  setEncoding(uri: string, encoding: string): void {
    if ((this.encodings.get(uri) ?? 'utf8') === encoding) return;
    // It may arrive just before the document does.
    this.encodings.set(uri, encoding);
    if (this.documents.get(uri)) this.invalidate(uri);
  }

  /** Absent where the document is not open, or too large. */
  find(uri: string): OpenDocument | undefined {
    let document = this.analysed.get(uri);
    const source = this.documents.get(uri);
    if (!document && source && !exceeds(source.getText(), MAX_INPUT_BYTES)) {
      const fileName = /[^/:]*$/.exec(uri.split('?')[0]!)![0];
      document = new OpenDocument(source, fileName, {
        ...this.settings,
        encoding: this.encodings.get(uri),
        onError: (error) =>
          this.connection.console.error(`A check failed: ${error instanceof Error ? error.stack : String(error)}`),
      });
      this.analysed.set(uri, document);
    }
    return document;
  }

  require(uri: string): OpenDocument {
    const document = this.find(uri);
    if (document) return document;
    throw new ResponseError(
      LSPErrorCodes.RequestFailed,
      this.documents.get(uri) ? INPUT_TOO_LARGE : `The document is not open: ${uri}`,
    );
  }

  /** Each change starts the wait again, so a burst of edits is analysed once. */
  private invalidate(uri: string): void {
    this.analysed.delete(uri);
    this.waiting.get(uri)?.dispose();
    this.waiting.set(
      uri,
      whenIdle(() => this.publish(uri)),
    );
  }

  private publish(uri: string): void {
    const document = this.find(uri);
    void this.connection.sendDiagnostics({
      uri,
      version: this.documents.get(uri)?.version,
      diagnostics: document ? diagnostics(document) : [REFUSAL],
    });
  }
}
