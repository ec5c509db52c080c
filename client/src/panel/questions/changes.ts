import { Uri, window, workspace, type Disposable, type TextDocument } from 'vscode';
import { askForLiveFile } from '../../commands/liveFile';
import { isRobots, messageOf } from '../../server';
import {
  lastCommit,
  liveSite,
  liveSiteAwaited,
  liveSiteFailed,
  otherFile,
  savedFile,
  type Baseline,
  type Earlier,
} from '../baselines';
import type { Answer, BaselineKind, Form, TabAction, Waiting } from '../messages';
import type { PanelServices, Question } from './question';

const MEMORY_KEY = 'panel.baselines';

/** Each file's choice, by URI. */
type Kept = Record<string, { readonly kind: BaselineKind; readonly uri?: string }>;

/** What has changed, against the baseline that was chosen for each file. */
export class ChangesQuestion implements Question<'changes'> {
  private readonly baselines = new Map<string, Baseline>();
  /** What each wait for the live site came to. */
  private readonly settled = new WeakMap<Baseline, Baseline>();
  private readonly asOpened = new WeakMap<TextDocument, string>();
  private readonly saved = savedFile((document) => this.asOpened.get(document) ?? document.getText());
  private last: { document: TextDocument; baseline: Baseline; stamp?: string; earlier?: Earlier | Waiting } | undefined;
  private allPages = false;
  private readonly listeners: Disposable[];

  constructor(private readonly services: PanelServices) {
    for (const [file, { kind, uri }] of Object.entries(services.memory.get<Kept>(MEMORY_KEY, {}))) {
      if (kind === 'commit') this.baselines.set(file, lastCommit());
      else if (kind === 'file' && uri) this.baselines.set(file, otherFile(Uri.parse(uri)));
      else if (kind === 'live')
        this.baselines.set(file, liveSiteAwaited('Nothing is fetched after a reload until you press "Live site…".'));
    }
    const opened = (document: TextDocument): void => {
      if (isRobots(document)) this.asOpened.set(document, document.getText());
    };
    workspace.textDocuments.forEach(opened);
    this.listeners = [
      workspace.onDidOpenTextDocument(opened),
      // The next new buffer gets the same URI.
      workspace.onDidCloseTextDocument((document) => document.isUntitled && this.set(document, this.saved)),
    ];
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
  }

  form(document: TextDocument): Form<'changes'> {
    return { kind: this.topic(document).kind };
  }

  topic(document: TextDocument | undefined): Baseline {
    return this.baselines.get(document?.uri.toString() ?? '') ?? this.saved;
  }

  async act({ kind }: TabAction<'changes'>, document: TextDocument | undefined): Promise<void> {
    this.allPages = kind === 'allPages';
    if (document && kind !== 'allPages') await this.choose(document, kind);
  }

  /** Tells whether the choice was made, and still stands. */
  async choose(document: TextDocument, kind: BaselineKind): Promise<boolean> {
    if (kind === 'live') return this.chooseLive(document);
    if (kind === 'file') {
      const defaultUri = document.isUntitled ? undefined : document.uri;
      const [uri] = (await window.showOpenDialog({ title: 'Compare with', defaultUri })) ?? [];
      if (!uri) return false;
      this.set(document, otherFile(uri));
    } else this.set(document, kind === 'commit' ? lastCommit() : this.saved);
    return true;
  }

  async ask(document: TextDocument): Promise<Answer<'changes'> | Waiting> {
    const baseline = this.topic(document);
    const stamp = await baseline.stamp?.(document);
    if (this.last?.document !== document || this.last.baseline !== baseline || this.last.stamp !== stamp)
      this.last = { document, baseline, stamp };
    const { last } = this;
    const earlier = (last.earlier ??= await baseline.read(document));
    if ('waiting' in earlier) return earlier;
    const params = {
      uri: document.uri.toString(),
      before: earlier.text,
      status: earlier.status,
      isLive: baseline.kind === 'live',
      allPages: this.allPages,
    };
    return { baseline: earlier.label, comparison: await this.services.server.ask('robotsTxt/compare', params) };
  }

  async isStale(document: TextDocument): Promise<boolean> {
    return (await this.topic(document).stamp?.(document)) !== this.last?.stamp;
  }

  private async chooseLive(document: TextDocument): Promise<boolean> {
    const before = this.topic(document);
    const awaited = liveSiteAwaited('Waiting for the live site…');
    this.set(document, awaited);
    const fetched = await askForLiveFile(this.services.server, document).then(
      (file) => file && liveSite(file),
      (error: unknown) => liveSiteFailed(messageOf(error)),
    );
    this.settled.set(awaited, fetched ?? before);
    // A choice that was made meanwhile wins over a slow fetch.
    if (this.topic(document) !== awaited) return false;
    // A second prompt, if cancelled, goes back to a first fetch that may have ended since.
    let baseline = awaited;
    while (this.settled.has(baseline)) baseline = this.settled.get(baseline)!;
    this.set(document, baseline);
    return fetched !== undefined;
  }

  private set(document: TextDocument, baseline: Baseline): void {
    if (baseline === this.topic(document)) return;
    if (baseline === this.saved) this.baselines.delete(document.uri.toString());
    else this.baselines.set(document.uri.toString(), baseline);
    const kept: Kept = {};
    for (const [file, { kind, uri }] of this.baselines)
      if (!file.startsWith('untitled:')) kept[file] = { kind, uri: uri?.toString() };
    void this.services.memory.update(MEMORY_KEY, kept);
    this.services.changed();
  }
}
