import { DiagnosticSeverity, type Connection, type Diagnostic, type Disposable } from 'vscode-languageserver';
import { diagnostics } from './features/diagnostics';
import { OpenDocument } from './features/openDocument';
import { LANGUAGE_ID } from '../protocol';
import { FILE_TOO_LARGE } from '../lint/checks/line/sizeLimit';
import { exceeds, INPUT_TOO_LARGE, MAX_INPUT_BYTES } from '../syntax/limits';
import { UserError } from '../userError';
import { createDocuments } from './documents';
import { optionsFor } from '../config/projectFile';
import type { Host } from '../inputs/host';
import { projectOf, type ProjectState } from './projects';
import { whenIdle } from './idle';
import { readSettings, type Settings } from '../config/settings';

const TOO_LARGE: Diagnostic = {
  range: { start: { line: 0, character: 0 }, end: { line: 0, character: 1 } },
  severity: DiagnosticSeverity.Error,
  code: FILE_TOO_LARGE.code,
  source: LANGUAGE_ID,
  message: INPUT_TOO_LARGE,
};

/** The open documents, one lazy analysis for each, and their diagnostics. */
export class Workspace {
  settings: Settings = readSettings(undefined);
  private readonly documents = createDocuments();
  private readonly analysed = new Map<string, OpenDocument>();
  private readonly encodings = new Map<string, string>();
  private readonly projects = new Map<string, ProjectState>();
  private readonly loading = new Map<string, Promise<ProjectState>>();
  private readonly waiting = new Map<string, Disposable>();

  constructor(
    private readonly connection: Connection,
    private readonly host: Host,
  ) {
    this.documents.onDidOpen(({ document }) => this.loadProject(document.uri));
    // Editors watch only their open folders, and a configuration may lie above those.
    this.documents.onDidSave(({ document }) => this.loadProject(document.uri));
    this.documents.onDidChangeContent(({ document }) => this.invalidate(document.uri));
    this.documents.onDidClose(({ document: { uri } }) => {
      this.waiting.get(uri)?.dispose();
      for (const map of [this.analysed, this.encodings, this.waiting, this.projects, this.loading]) map.delete(uri);
      void connection.sendDiagnostics({ uri, diagnostics: [] });
    });
    this.documents.listen(connection);
  }

  configure(section: unknown): void {
    const settings = readSettings(section);
    if (JSON.stringify(settings) === JSON.stringify(this.settings)) return;
    this.settings = settings;
    for (const uri of this.documents.keys()) this.invalidate(uri);
  }

  /** A configuration has been made, changed or deleted. */
  reloadProjects(): void {
    for (const uri of this.documents.keys()) this.loadProject(uri);
  }

  private loadProject(uri: string): void {
    const state = projectOf(this.host, uri);
    this.loading.set(uri, state);
    void state.then((loaded) => {
      if (this.loading.get(uri) !== state) return;
      this.loading.delete(uri);
      const isSame = JSON.stringify(this.projects.get(uri)) === JSON.stringify(loaded);
      this.projects.set(uri, loaded);
      if (!isSame) this.invalidate(uri);
    });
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
      const { severity, knownTokens } = this.settings;
      document = new OpenDocument(source, fileName, {
        ...optionsFor(this.projects.get(uri)?.file?.project ?? {}, fileName, { severities: severity, knownTokens }),
        encoding: this.encodings.get(uri),
        onError: (error) => this.logFault(error),
      });
      this.analysed.set(uri, document);
    }
    return document;
  }

  require(uri: string): OpenDocument {
    const document = this.find(uri);
    if (document) return document;
    throw new UserError(this.documents.get(uri) ? INPUT_TOO_LARGE : `The document is not open: ${uri}`);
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

  /** It runs from a timer, where an error would end the process. */
  private publish(uri: string): void {
    // Without its configuration, a file would show findings that vanish a moment later.
    if (!this.projects.has(uri)) return;
    try {
      const document = this.find(uri);
      const { error } = this.projects.get(uri)!;
      const unusable = error
        ? [{ ...TOO_LARGE, code: 'invalid-config', message: `${error} Until it is mended, none of it applies.` }]
        : [];
      void this.connection.sendDiagnostics({
        uri,
        version: this.documents.get(uri)?.version,
        diagnostics: document ? [...unusable, ...diagnostics(document)] : [TOO_LARGE],
      });
    } catch (error) {
      this.logFault(error);
    }
  }

  private logFault(error: unknown): void {
    this.connection.console.error(`A check failed: ${error instanceof Error ? error.stack : String(error)}`);
  }
}
