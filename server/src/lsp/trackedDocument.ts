// All that the server holds for one open document.

import { DiagnosticSeverity, type Connection, type Diagnostic, type Disposable } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Settings } from '../config/settings';
import { isScriptPath } from '../frameworks';
import { plainPath, type Host } from '../inputs/host';
import { FILE_TOO_LARGE } from '../lint/checks/line/sizeLimit';
import { EXPECTATION_FAILED } from '../lint/checks/meaning/expectations';
import { MOST_DIAGNOSTICS } from '../lint/shown';
import { buildOf } from '../lint/sources';
import { isMainFile, NO_SETUP, optionsFor, setupOf, type Setup } from '../project/sites';
import { CONFIG_FILE, LANGUAGE_ID, type SiteStatus } from '../protocol';
import { readerFor, type SourceReader } from '../sources/kinds';
import type { Source } from '../sources/source';
import { NoSource } from '../sources/source';
import { exceeds, INPUT_TOO_LARGE, MAX_INPUT_BYTES } from '../syntax/limits';
import { attempt, messageOf, UserError } from '../userError';
import { documentOf } from './features/branchDocument';
import { Diagnostics } from './features/diagnostics';
import type { OpenDocument } from './features/openDocument';
import { whenIdle } from './idle';
import type { Follower, Sites } from './sites';

const TOO_LARGE: Diagnostic = {
  range: { start: { line: 0, character: 0 }, end: { line: 0, character: 1 } },
  severity: DiagnosticSeverity.Error,
  code: FILE_TOO_LARGE.code,
  source: LANGUAGE_ID,
  message: INPUT_TOO_LARGE,
};

/** A large file has all its rules compared once typing has paused for this long. */
const PAUSE_MS = 700;

export const WITHOUT_SITE = 'This file is checked without a site.';

/** What the client has said of a document, maybe before it was open. */
export interface Preferences {
  /** The user can't edit it, and it has no folder around it. */
  isCopy?: boolean;
  encoding?: string;
  /** The URI of the site's folder, `auto` or `none`. */
  site?: string;
}

export interface Services {
  readonly connection: Connection;
  readonly host: Host;
  readonly sites: Sites;
  settings(): Settings;
  onSite(status: SiteStatus): void;
}

interface Loaded {
  readonly read: SourceReader;
  readonly setup: Setup;
  /** Why the configuration that applies can't be used. */
  readonly error?: string;
}

export class TrackedDocument {
  /** Resolves once all that the document needs is loaded. */
  loading: Promise<void> = Promise.resolve();
  follower: Follower | undefined;
  waiting: Disposable | undefined;
  /** As the user sees it, also where it is on no disk. */
  readonly path: string;
  private loaded: Loaded | undefined;
  private analysed: OpenDocument | UserError | undefined;
  private readonly diagnostics = new Diagnostics();
  private isClosed = false;
  private pause: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly text: TextDocument,
    private readonly preferences: Preferences,
    private readonly services: Services,
  ) {
    this.path = plainPath(text.uri.split('?', 1)[0]!).replace(/^[a-z-]{2,}:/i, '');
    this.load();
  }

  load(): void {
    const { host } = this.services;
    const path = this.preferences.isCopy ? undefined : host.pathOf(this.text.uri);
    const state = (path === undefined ? Promise.resolve(NO_SETUP) : setupOf(host, path)).then(
      (setup) => ({ setup }),
      (error: unknown) => ({ setup: NO_SETUP, error: messageOf(error) }),
    );
    const loading = Promise.all([state, readerFor(this.path)]).then(([loaded, read]) => {
      if (this.loading !== loading || this.isClosed) return;
      const isSame = JSON.stringify(this.loaded) === JSON.stringify(loaded);
      this.loaded = { ...loaded, read };
      if (!isSame) this.invalidate();
      this.followSite();
    });
    this.loading = loading;
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.pause);
    this.waiting?.dispose();
    if (this.follower) this.services.sites.unfollow(this.follower);
    void this.services.connection.sendDiagnostics({ uri: this.text.uri, diagnostics: [] });
  }

  /** Each change starts the wait again, so a burst of edits is analysed once. */
  invalidate(isTyping = false): void {
    this.analysed = undefined;
    this.waiting?.dispose();
    clearTimeout(this.pause);
    this.waiting = whenIdle(() => this.publish(isTyping));
  }

  followSite(isAnew = false): void {
    const { host, sites } = this.services;
    const { site: choice = 'auto', isCopy } = this.preferences;
    if (!this.loaded || isCopy) return;
    const [{ uri }, { setup }] = [this.text, this.loaded];
    const picked = choice === 'auto' || choice === 'none' ? undefined : host.pathOf(choice);
    const file = host.pathOf(uri);
    const isFound = choice === 'auto' && this.services.settings().readSite && file !== undefined && isMainFile(file);
    const wish =
      picked !== undefined || isFound ? { file, chosen: picked ?? setup.siteFolder, url: setup.siteUrl } : undefined;
    const old = this.follower;
    if (!isAnew && JSON.stringify(old?.wish) === JSON.stringify(wish)) return;
    if (old) sites.unfollow(old);
    if (old) this.invalidate();
    let hadAny = false;
    const follower: Follower | undefined =
      wish &&
      sites.follow(wish, () => {
        const { site } = follower!.surroundings;
        const hasAny = Object.values(follower!.surroundings).some(Boolean);
        if (hadAny || hasAny) this.invalidate();
        hadAny = hasAny;
        const { built } = follower!.surroundings;
        const note = built && !(this.current instanceof UserError) && buildOf(this.current.source, built).note;
        this.services.onSite({ uri, label: site?.label, summary: follower!.summary + (note ? ` ${note}` : '') });
      });
    this.follower = follower;
    if (!follower) this.services.onSite({ uri, summary: WITHOUT_SITE });
  }

  /** Another text, read as this document is. */
  read(text: string): Source {
    if (!this.loaded) throw new UserError(`The document is not open: ${this.text.uri}`);
    if (!isScriptPath(this.path) && exceeds(text, MAX_INPUT_BYTES)) throw new UserError(INPUT_TOO_LARGE);
    return this.loaded.read(text, this.loaded.setup.file?.config.production);
  }

  get current(): OpenDocument | UserError {
    return (this.analysed ??= attempt(() => {
      const { severity, knownTokens } = this.services.settings();
      return documentOf(this.text, this.read(this.text.getText()), {
        ...optionsFor(this.loaded!.setup, { severities: severity, knownTokens }),
        surroundings: this.follower?.surroundings,
        encoding: this.preferences.encoding,
        mostHints: MOST_DIAGNOSTICS,
        onError: (error) => this.logFault(error),
      });
    }));
  }

  /** It runs from a timer, where an error would end the process. */
  private publish(isTyping: boolean): void {
    this.waiting = undefined;
    // Without its configuration, a file would show findings that vanish a moment later.
    if (!this.loaded) return;
    try {
      const { uri, version } = this.text;
      void this.services.connection.sendDiagnostics({
        uri,
        version,
        diagnostics: this.preferences.isCopy ? [] : this.problems(isTyping),
      });
      if (isTyping && !(this.current instanceof UserError) && this.current.isLarge)
        this.pause = setTimeout(() => this.publish(false), PAUSE_MS);
    } catch (error) {
      this.logFault(error);
    }
  }

  private problems(isTyping: boolean): Diagnostic[] {
    const [document, { error, setup }] = [this.current, this.loaded!];
    const onTop = (code: string, message: string): Diagnostic[] => [{ ...TOO_LARGE, code, message }];
    const unusable = error ? onTop('invalid-config', `${error} Until it is fixed, none of it applies.`) : [];
    if (!(document instanceof UserError)) return [...unusable, ...this.diagnostics.of(document, isTyping)];
    if (!isScriptPath(this.path)) return [TOO_LARGE];
    // A syntax error has a diagnostic of its own language, and comes and goes with typing.
    const level = optionsFor(setup, { severities: this.services.settings().severity }).severities?.[EXPECTATION_FAILED];
    // With a build named in the configuration, `check` proves them on that.
    if (
      setup.entries.length === 0 ||
      setup.siteFolder ||
      level === 'off' ||
      document instanceof NoSource ||
      document.message.includes('syntax error')
    )
      return [];
    return onTop(
      EXPECTATION_FAILED,
      `The expectations of ${CONFIG_FILE} can't be proved on this file. ${document.message}`,
    );
  }

  private logFault(error: unknown): void {
    this.services.connection.console.error(`A check failed: ${error instanceof Error ? error.stack : String(error)}`);
  }
}
