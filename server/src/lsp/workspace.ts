import type { Connection } from 'vscode-languageserver';
import { readSettings, type Settings } from '../config/settings';
import { isScriptPath, SCRIPT_LANGUAGES } from '../frameworks';
import { nameOf, plainPath, type Host } from '../inputs/host';
import type { Site } from '../inputs/site/site';
import { CONFIG_FILE, GENERATED_SCHEME, type SiteStatus } from '../protocol';
import { UserError } from '../userError';
import { createDocuments } from './documents';
import type { OpenDocument } from './features/openDocument';
import { Sites } from './sites';
import { TrackedDocument, WITHOUT_SITE, type Preferences } from './trackedDocument';

/** Earlier versions of a file, as editors show them. Our own client names any others. */
const COPY_SCHEMES = ['git', 'gitlens', 'fugitive', 'diffview', 'vscode-local-history', GENERATED_SCHEME];

/** The open documents. */
export class Workspace {
  settings: Settings = readSettings(undefined);
  private readonly documents = new Map<string, TrackedDocument>();
  private readonly preferences = new Map<string, Preferences>();
  private readonly sites: Sites;
  /** Whether some document waits for its diagnostics. */
  readonly isBusy = (): boolean => [...this.documents.values()].some(({ waiting }) => waiting);

  constructor(
    connection: Connection,
    private readonly host: Host,
    /** Told whenever the site of a document has been read, has changed or has gone. */
    onSite: (status: SiteStatus) => void,
  ) {
    this.sites = new Sites(connection, host, this.isBusy);
    const services = { connection, host, sites: this.sites, settings: () => this.settings, onSite };
    const texts = createDocuments();
    texts.onDidOpen(({ document }) => {
      // The patterns that editors take also match files such as robots.test.ts.
      if (SCRIPT_LANGUAGES.includes(document.languageId) && !isScriptPath(plainPath(document.uri.split('?', 1)[0]!)))
        return;
      this.documents.get(document.uri)?.close();
      this.documents.set(document.uri, new TrackedDocument(document, this.preferencesOf(document.uri), services));
    });
    // Editors watch only their open folders, and a configuration may lie above those.
    texts.onDidSave(({ document }) => this.documents.get(document.uri)?.load());
    texts.onDidChangeContent(({ document }) => this.documents.get(document.uri)?.invalidate(true));
    texts.onDidClose(({ document: { uri } }) => {
      const { site } = this.preferencesOf(uri);
      this.documents.get(uri)?.close();
      this.documents.delete(uri);
      this.preferences.delete(uri);
      // The next new buffer gets the same URI.
      if (site && !uri.startsWith('untitled:')) this.preferencesOf(uri).site = site;
    });
    texts.listen(connection);
  }

  configure(section: unknown): void {
    const settings = readSettings(section);
    if (JSON.stringify(settings) === JSON.stringify(this.settings)) return;
    this.settings = settings;
    for (const document of this.documents.values()) {
      document.invalidate();
      document.followSite();
    }
  }

  noticeChanges(uris: readonly string[]): void {
    if (uris.some((uri) => nameOf(uri) === CONFIG_FILE))
      for (const document of this.documents.values()) document.load();
    for (const path of uris.flatMap((uri) => this.host.pathOf(uri) ?? [])) this.sites.noticeChange(path);
  }

  markAsCopy(uri: string): void {
    this.preferencesOf(uri).isCopy = true;
  }

  /** `folder` is a URI, `auto` or `none`. */
  chooseSite(uri: string, folder: string): void {
    this.preferencesOf(uri).site = folder;
    this.documents.get(uri)?.followSite(true);
  }

  setEncoding(uri: string, encoding: string): void {
    const preferences = this.preferencesOf(uri);
    if ((preferences.encoding ?? 'utf8') === encoding) return;
    preferences.encoding = encoding;
    this.documents.get(uri)?.invalidate();
  }

  /** Resolves once all that the document needs is loaded. */
  async ready(uri: string): Promise<void> {
    for (let loading; loading !== this.documents.get(uri)?.loading;) await (loading = this.documents.get(uri)?.loading);
  }

  /** The site as soon as it is read, or the reason why there is none. */
  async requireSite(uri: string): Promise<Site> {
    const { follower } = this.tracked(uri);
    if (follower) await this.sites.settled(follower);
    if (follower?.surroundings.site) return follower.surroundings.site;
    throw new UserError(`${follower?.summary ?? WITHOUT_SITE} Run "robots.txt: Choose the Site".`);
  }

  tracked(uri: string): TrackedDocument {
    const document = this.documents.get(uri);
    if (!document) throw new UserError(`The document is not open: ${uri}`);
    return document;
  }

  /** Absent where the document is not open, is too large, or is a script that can't be read. */
  find(uri: string): OpenDocument | undefined {
    const document = this.documents.get(uri)?.current;
    return document instanceof UserError ? undefined : document;
  }

  /** The branch with this label, or else the first. */
  require(uri: string, label?: string): OpenDocument {
    const { current, path } = this.tracked(uri);
    if (!(current instanceof UserError))
      return current.branches.find(({ branch }) => branch.label === label) ?? current;
    throw isScriptPath(path) ? new UserError(`We can't tell what this file generates. ${current.message}`) : current;
  }

  private preferencesOf(uri: string): Preferences {
    if (!this.preferences.has(uri)) this.preferences.set(uri, { isCopy: COPY_SCHEMES.includes(uri.split(':', 1)[0]!) });
    return this.preferences.get(uri)!;
  }
}
