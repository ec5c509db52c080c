import { DiagnosticSeverity, type Connection, type Diagnostic, type Disposable } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { optionsFor, siteFolderOf } from '../config/projectFile';
import { readSettings, type Settings } from '../config/settings';
import { Analysis } from '../engine/analysis';
import type { Host } from '../inputs/host';
import type { Site } from '../inputs/site/site';
import { FILE_TOO_LARGE } from '../lint/checks/line/sizeLimit';
import { loadNext, type Next } from '../next/load';
import { CONFIG_FILE, GENERATED_SCHEME, isNextSourcePath, LANGUAGE_ID, type SiteStatus } from '../protocol';
import { isServedName } from '../syntax/fileNames';
import { exceeds, INPUT_TOO_LARGE, MAX_INPUT_BYTES } from '../syntax/limits';
import { attempt, UserError } from '../userError';
import { createDocuments } from './documents';
import { diagnostics } from './features/diagnostics';
import { OpenDocument } from './features/openDocument';
import { SourceDocument } from './features/sourceDocument';
import { whenIdle } from './idle';
import { projectOf, type ProjectState } from './projects';
import { SiteWatch } from './siteWatch';

const TOO_LARGE: Diagnostic = {
  range: { start: { line: 0, character: 0 }, end: { line: 0, character: 1 } },
  severity: DiagnosticSeverity.Error,
  code: FILE_TOO_LARGE.code,
  source: LANGUAGE_ID,
  message: INPUT_TOO_LARGE,
};

const fileNameOf = (uri: string): string => /[^/:]*$/.exec(uri.split('?')[0]!)![0];

const isSource = (uri: string): boolean => isNextSourcePath(uri.split('?')[0]!);

/** The name of the file that crawlers would get. */
const servedNameOf = (uri: string): string => (isSource(uri) ? 'robots.txt' : fileNameOf(uri));

/** Earlier versions of a file, as editors show them. Our own client names any others. */
const COPY_SCHEMES = ['git', 'gitlens', 'fugitive', 'diffview', 'vscode-local-history', GENERATED_SCHEME];

/** The open documents, one lazy analysis for each, and their diagnostics. */
export class Workspace {
  settings: Settings = readSettings(undefined);
  private readonly documents = createDocuments();
  private readonly analysed = new Map<string, OpenDocument | UserError>();
  private next: Next | undefined;
  private readonly encodings = new Map<string, string>();
  private readonly projects = new Map<string, ProjectState>();
  private readonly loading = new Map<string, Promise<ProjectState>>();
  private readonly sites = new Map<string, SiteWatch>();
  /** What the user has picked, for each document. */
  private readonly chosenSites = new Map<string, string>();
  private readonly copies = new Set<string>();
  private readonly waiting = new Map<string, Disposable>();
  /** Whether some document waits for its diagnostics. */
  readonly isBusy = (): boolean => this.waiting.size > 0;

  constructor(
    private readonly connection: Connection,
    private readonly host: Host,
    /** Told whenever the site of a document has been read, has changed or has gone. */
    private readonly onSite: (status: SiteStatus) => void,
  ) {
    this.documents.onDidOpen(({ document }) => this.loadProject(document.uri));
    // Editors watch only their open folders, and a configuration may lie above those.
    this.documents.onDidSave(({ document }) => this.loadProject(document.uri));
    this.documents.onDidChangeContent(({ document }) => this.invalidate(document.uri));
    this.documents.onDidClose(({ document: { uri } }) => {
      this.waiting.get(uri)?.dispose();
      this.sites.get(uri)?.dispose();
      this.copies.delete(uri);
      for (const map of [this.sites, this.analysed, this.encodings, this.waiting, this.projects, this.loading])
        map.delete(uri);
      void connection.sendDiagnostics({ uri, diagnostics: [] });
    });
    this.documents.listen(connection);
  }

  configure(section: unknown): void {
    const settings = readSettings(section);
    if (JSON.stringify(settings) === JSON.stringify(this.settings)) return;
    this.settings = settings;
    for (const uri of this.documents.keys()) {
      this.invalidate(uri);
      this.watchSite(uri);
    }
  }

  noticeChanges(uris: readonly string[]): void {
    if (uris.some((uri) => fileNameOf(uri) === CONFIG_FILE))
      for (const uri of this.documents.keys()) this.loadProject(uri);
    for (const path of uris.flatMap((uri) => this.host.pathOf(uri) ?? []))
      for (const site of this.sites.values()) site.noticeChange(path);
  }

  markAsCopy(uri: string): void {
    this.copies.add(uri);
  }

  /** A copy has no folder around it, and nothing in it can be fixed. */
  private isCopy(uri: string): boolean {
    return this.copies.has(uri) || COPY_SCHEMES.includes(uri.split(':', 1)[0]!);
  }

  /** `folder` is a URI, `auto` or `none`. */
  chooseSite(uri: string, folder: string): void {
    this.chosenSites.set(uri, folder);
    this.watchSite(uri, true);
  }

  /** Resolves once all that the document needs is loaded. */
  async ready(uri: string): Promise<void> {
    await this.loading.get(uri);
  }

  /** The site as soon as it is read, or the reason why there is none. */
  async requireSite(uri: string): Promise<Site> {
    await this.ready(uri);
    await this.sites.get(uri)?.settled();
    const watch = this.sites.get(uri);
    if (watch?.surroundings.site) return watch.surroundings.site;
    throw new UserError(
      `${watch?.summary ?? 'This file is checked without a site.'} Run "robots.txt: Choose the Site".`,
    );
  }

  private watchSite(uri: string, isAnew = false): void {
    if (!this.projects.has(uri) || this.isCopy(uri)) return;
    const choice = this.chosenSites.get(uri) ?? 'auto';
    const picked = choice === 'auto' || choice === 'none' ? undefined : this.host.pathOf(choice);
    const [path, config] = [this.host.pathOf(uri), this.projects.get(uri)!.file];
    const isWanted =
      picked !== undefined ||
      (choice === 'auto' && this.settings.readSite && path !== undefined && isServedName(servedNameOf(uri)));
    const wish = isWanted
      ? { file: path, chosen: picked ?? siteFolderOf(config), url: config?.project.site?.url }
      : undefined;
    const old = this.sites.get(uri);
    if (!isAnew && JSON.stringify(old?.wish) === JSON.stringify(wish)) return;
    old?.dispose();
    this.sites.delete(uri);
    if (old) this.invalidate(uri);
    if (!wish) return this.onSite({ uri, summary: 'This file is checked without a site.' });
    let hadAny = false;
    const watch: SiteWatch = new SiteWatch(this.connection, this.host, wish, this.isBusy, () => {
      const { site, servedInstead } = watch.surroundings;
      if (hadAny || site || servedInstead) this.invalidate(uri);
      hadAny = Boolean(site ?? servedInstead);
      this.onSite({ uri, label: site?.label, summary: watch.summary });
    });
    this.sites.set(uri, watch);
  }

  private loadProject(uri: string): void {
    const parser = isSource(uri) && loadNext().then((next) => (this.next = next));
    const state = Promise.all([this.isCopy(uri) ? {} : projectOf(this.host, uri), parser]).then(([project]) => project);
    this.loading.set(uri, state);
    void state.then((loaded) => {
      if (this.loading.get(uri) !== state) return;
      this.loading.delete(uri);
      const isSame = JSON.stringify(this.projects.get(uri)) === JSON.stringify(loaded);
      this.projects.set(uri, loaded);
      if (!isSame) this.invalidate(uri);
      this.watchSite(uri);
    });
  }

  setEncoding(uri: string, encoding: string): void {
    if ((this.encodings.get(uri) ?? 'utf8') === encoding) return;
    // It may arrive just before the document does.
    this.encodings.set(uri, encoding);
    if (this.documents.get(uri)) this.invalidate(uri);
  }

  private analyse(uri: string): OpenDocument | UserError {
    const source = this.documents.get(uri);
    if (!source || (isSource(uri) && !this.next)) return new UserError(`The document is not open: ${uri}`);
    if (!this.analysed.has(uri))
      this.analysed.set(
        uri,
        attempt(() => this.read(source)),
      );
    return this.analysed.get(uri)!;
  }

  private read(source: TextDocument): OpenDocument {
    const { uri } = source;
    const fileName = servedNameOf(uri);
    const { severity, knownTokens } = this.settings;
    const options = {
      ...optionsFor(this.projects.get(uri)?.file?.project ?? {}, fileName, { severities: severity, knownTokens }),
      surroundings: this.sites.get(uri)?.surroundings,
      encoding: this.encodings.get(uri),
      onError: (error: unknown) => this.logFault(error),
    };
    if (isSource(uri)) return SourceDocument.read(this.next!, source, options);
    if (exceeds(source.getText(), MAX_INPUT_BYTES)) throw new UserError(INPUT_TOO_LARGE);
    return new OpenDocument(source, new Analysis(source.getText(), fileName), options);
  }

  /** Absent where the document is not open, is too large, or is a source that cannot be read. */
  find(uri: string): OpenDocument | undefined {
    const document = this.analyse(uri);
    return document instanceof UserError ? undefined : document;
  }

  require(uri: string): OpenDocument {
    const document = this.analyse(uri);
    if (!(document instanceof UserError)) return document;
    const isUnread = isSource(uri) && this.analysed.has(uri);
    throw isUnread ? new UserError(`What this source writes cannot be told. ${document.message}`) : document;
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
    this.waiting.delete(uri);
    // Without its configuration, a file would show findings that vanish a moment later.
    if (!this.projects.has(uri)) return;
    try {
      const isChecked = !this.isCopy(uri);
      const document = isChecked ? this.find(uri) : undefined;
      const { error } = this.projects.get(uri)!;
      const unusable = error
        ? [{ ...TOO_LARGE, code: 'invalid-config', message: `${error} Until it is fixed, none of it applies.` }]
        : [];
      void this.connection.sendDiagnostics({
        uri,
        version: this.documents.get(uri)?.version,
        diagnostics: document
          ? [...unusable, ...diagnostics(document)]
          : isChecked && !isSource(uri)
            ? [TOO_LARGE]
            : [],
      });
    } catch (error) {
      this.logFault(error);
    }
  }

  private logFault(error: unknown): void {
    this.connection.console.error(`A check failed: ${error instanceof Error ? error.stack : String(error)}`);
  }
}
