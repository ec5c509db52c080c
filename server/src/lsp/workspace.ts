import { DiagnosticSeverity, type Connection, type Diagnostic, type Disposable } from 'vscode-languageserver';
import { diagnostics } from './features/diagnostics';
import { OpenDocument } from './features/openDocument';
import { CONFIG_FILE, LANGUAGE_ID, type SiteStatus } from '../protocol';
import { FILE_TOO_LARGE } from '../lint/checks/line/sizeLimit';
import { exceeds, INPUT_TOO_LARGE, MAX_INPUT_BYTES } from '../syntax/limits';
import { UserError } from '../userError';
import { createDocuments } from './documents';
import type { Site } from '../inputs/site/site';
import { isServedName } from '../syntax/fileNames';
import { SiteWatch } from './siteWatch';
import { optionsFor, siteFolderOf } from '../config/projectFile';
import { parentOf, type Host } from '../inputs/host';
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

const fileNameOf = (uri: string): string => /[^/:]*$/.exec(uri.split('?')[0]!)![0];

/** The open documents, one lazy analysis for each, and their diagnostics. */
export class Workspace {
  settings: Settings = readSettings(undefined);
  private readonly documents = createDocuments();
  private readonly analysed = new Map<string, OpenDocument>();
  private readonly encodings = new Map<string, string>();
  private readonly projects = new Map<string, ProjectState>();
  private readonly loading = new Map<string, Promise<ProjectState>>();
  private readonly sites = new Map<string, SiteWatch>();
  /** What the user has picked, for each document. */
  private readonly chosenSites = new Map<string, string>();
  private readonly waiting = new Map<string, Disposable>();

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

  /** `folder` is a URI, `auto` or `none`. */
  chooseSite(uri: string, folder: string): void {
    this.chosenSites.set(uri, folder);
    this.watchSite(uri, true);
  }

  /** The site as soon as it is read, or the reason why there is none. */
  async requireSite(uri: string): Promise<Site> {
    await this.loading.get(uri);
    await this.sites.get(uri)?.settled();
    const watch = this.sites.get(uri);
    if (watch?.surroundings.site) return watch.surroundings.site;
    throw new UserError(
      `${watch?.summary ?? 'This file is checked without a site.'} Run "robots.txt: Choose the Site".`,
    );
  }

  private watchSite(uri: string, isAnew = false): void {
    if (!this.projects.has(uri)) return;
    const choice = this.chosenSites.get(uri) ?? 'auto';
    const picked = choice === 'auto' || choice === 'none' ? undefined : this.host.pathOf(choice);
    const [path, config] = [this.host.pathOf(uri), this.projects.get(uri)!.file];
    const isWanted =
      picked !== undefined ||
      (choice === 'auto' && this.settings.readSite && path !== undefined && isServedName(fileNameOf(uri)));
    const wish = isWanted
      ? { folder: path && parentOf(path), chosen: picked ?? siteFolderOf(config), url: config?.project.site?.url }
      : undefined;
    const old = this.sites.get(uri);
    if (!isAnew && JSON.stringify(old?.wish) === JSON.stringify(wish)) return;
    old?.dispose();
    this.sites.delete(uri);
    if (old) this.invalidate(uri);
    if (!wish) return this.onSite({ uri, summary: 'This file is checked without a site.' });
    let hadAny = false;
    const watch: SiteWatch = new SiteWatch(
      this.connection,
      this.host,
      wish,
      () => this.waiting.size > 0,
      () => {
        const { site, servedInstead } = watch.surroundings;
        if (hadAny || site || servedInstead) this.invalidate(uri);
        hadAny = Boolean(site ?? servedInstead);
        this.onSite({ uri, label: site?.label, summary: watch.summary });
      },
    );
    this.sites.set(uri, watch);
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
      this.watchSite(uri);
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
      const fileName = fileNameOf(uri);
      const { severity, knownTokens } = this.settings;
      document = new OpenDocument(source, fileName, {
        ...optionsFor(this.projects.get(uri)?.file?.project ?? {}, fileName, { severities: severity, knownTokens }),
        surroundings: this.sites.get(uri)?.surroundings,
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
    this.waiting.delete(uri);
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
