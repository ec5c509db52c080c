import {
  languages,
  Uri,
  window,
  type Disposable,
  type ExtensionContext,
  type TextDocument,
  type WebviewPanel,
} from 'vscode';
import { editOne, flipUrl } from '../commands/editCrawlers';
import { recordWish } from '../commands/expectations';
import { messageOf, type Server } from '../server';
import { Answers } from './answers';
import { BranchChoice } from './branches';
import { freeColumn, lockGroupOf, pathOf, revealLine, runOnFile } from './editors';
import type { BaselineKind, FromView, Tab, TabAction, ToView } from './messages';
import { page } from './page';
import { createQuestions, type Questions } from './questions/list';
import { Subject } from './subject';

const VIEW_TYPE = 'robotsTxt.access';
const TITLE = 'Crawler access';
const MEMORY_KEY = 'panel.tab';
const NO_FILE = 'Open a robots.txt to see its answers.';

/** The "Crawler access" panel: the webview, and which tab's question it shows about which file. */
export class AccessPanel implements Disposable {
  private panel: WebviewPanel | undefined;
  private tab: Tab;
  private answers: Answers<Tab> | undefined;
  private wantsFocus = false;
  private fileCommands: Promise<unknown> = Promise.resolve();
  private readonly subject: Subject;
  private readonly branch: BranchChoice;
  private readonly questions: ReturnType<typeof createQuestions>;
  private readonly listeners: Disposable[];

  constructor(
    private readonly context: ExtensionContext,
    private readonly server: Server,
  ) {
    const memory = context.workspaceState;
    const changed = (): void => this.refresh();
    this.branch = new BranchChoice(server, (message) => this.post(message));
    this.questions = createQuestions({ server, memory, changed, branch: () => this.branch.label });
    const kept = memory.get<Tab>(MEMORY_KEY, 'overview');
    this.tab = kept in this.questions ? kept : 'overview';
    this.subject = new Subject(memory, changed, () => {
      this.branch.label = undefined;
      this.post({ type: 'failure' });
      this.refresh();
    });
    let checkedVersion = 1;
    this.listeners = [
      this.subject,
      window.registerWebviewPanelSerializer(VIEW_TYPE, { deserializeWebviewPanel: (panel) => this.restore(panel) }),
      // A file is checked anew without an edit when its configuration or site changes, and once a server has started.
      languages.onDidChangeDiagnostics(({ uris }) => {
        const { document } = this.subject;
        if (!document || !uris.some((uri) => uri.toString() === document.uri.toString())) return;
        if (this.answers?.hasFailed || document.version === checkedVersion) this.refresh();
        checkedVersion = document.version;
      }),
    ];
  }

  /** The robots.txt that had the focus last, also while another file hides it. */
  get document(): TextDocument | undefined {
    return this.subject.document;
  }

  /** The file that commands are meant for while the panel has the focus. */
  get focusedDocument(): TextDocument | undefined {
    return this.panel?.active ? this.subject.document : undefined;
  }

  show(document: TextDocument | undefined, tab: Tab = this.tab, preserveFocus = false): void {
    this.subject.follow(document);
    this.wantsFocus = !preserveFocus;
    if (this.panel) this.panel.reveal(undefined, preserveFocus);
    else {
      const where = { viewColumn: freeColumn(), preserveFocus };
      const panel = window.createWebviewPanel(VIEW_TYPE, TITLE, where, { retainContextWhenHidden: true });
      lockGroupOf(panel);
      this.adopt(panel);
    }
    this.select(tab, this.wantsFocus);
    this.refresh();
  }

  async compare(document: TextDocument, kind: BaselineKind): Promise<void> {
    this.subject.follow(document);
    const isChosen = await this.questions.changes.choose(document, kind);
    // After a slow fetch, the user may be at work on something else.
    if (!isChosen || this.subject.document !== document) return;
    this.show(document, 'changes', (window.activeTextEditor?.document ?? document) !== document);
  }

  /** Without logs, it shows those that are open, or asks for some. */
  async showTraffic(document: TextDocument | undefined, logs: readonly Uri[]): Promise<void> {
    const { traffic } = this.questions;
    const hasLog = logs.length > 0 ? await traffic.open(logs) : traffic.form().hasLog || (await traffic.pick());
    if (hasLog) this.show(document, 'traffic');
  }

  dispose(): void {
    // The webview is left to VS Code, which brings it back after a reload.
    this.answers?.stop();
    for (const question of Object.values(this.questions as Questions)) question.dispose?.();
    for (const listener of this.listeners) listener.dispose();
  }

  private async restore(panel: WebviewPanel): Promise<void> {
    // VS Code restores a hidden panel only when it is shown, and by then there may be a new one.
    this.panel?.dispose();
    this.wantsFocus = false;
    this.adopt(panel);
    await this.subject.restore();
  }

  private adopt(panel: WebviewPanel): void {
    const root = Uri.joinPath(this.context.extensionUri, 'dist');
    this.panel = panel;
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [root] };
    panel.webview.html = page(panel.webview, root);
    panel.webview.onDidReceiveMessage((message: FromView) => this.receive(message));
    panel.onDidChangeViewState(() => this.refresh());
    panel.onDidDispose(() => {
      if (this.panel === panel) this.panel = undefined;
      this.refresh();
    });
  }

  /** The page is told also of its own choice, which may have crossed with a command's. */
  private select(tab: Tab, focus = false): void {
    this.tab = tab;
    this.post({ type: 'show', tab, focus });
    void this.context.workspaceState.update(MEMORY_KEY, tab);
  }

  private post(message: ToView): void {
    void this.panel?.webview.postMessage(message);
  }

  private async receive(message: FromView): Promise<void> {
    this.post({ type: 'failure' });
    try {
      await this.handle(message);
    } catch (error) {
      this.post({ type: 'failure', message: messageOf(error) });
    }
    this.refresh();
  }

  private async handle(message: FromView): Promise<void> {
    if (message.type === 'ready') return this.greet();
    if (message.type === 'tab') return this.select(message.tab);
    const { document } = this.subject;
    if (message.type === 'act') return this.act(message.tab, message.action, document);
    if (!document) return;
    if (['edit', 'flip', 'expect'].includes(message.type)) this.branch.requireLive();
    switch (message.type) {
      case 'branch':
        return void (this.branch.label = message.label);
      case 'reveal':
        return revealLine(document, message.line);
      case 'edit':
        return editOne(this.server, document, message.selection);
      case 'flip':
        return flipUrl(this.server, document, message.flips);
      case 'expect':
        return recordWish(this.server, document.uri, { entry: message.entry });
      case 'file': {
        // A save must not overtake the undo before it.
        const done = this.fileCommands.then(() => runOnFile(document, message.command));
        this.fileCommands = done.catch(() => undefined);
        return done;
      }
    }
  }

  private async act<T extends Tab>(tab: T, action: TabAction<T>, document: TextDocument | undefined): Promise<void> {
    await (this.questions as Questions)[tab].act?.(action, document);
  }

  /** A page starts empty, also when VS Code loads it again after a move to another window. */
  private greet(): void {
    for (const question of Object.values(this.questions as Questions))
      if (question.typed) this.post({ type: 'typed', texts: question.typed() });
    this.post({ type: 'show', tab: this.tab, focus: this.wantsFocus && this.panel?.active === true });
    this.stopAnswers();
  }

  private stopAnswers(): void {
    this.answers?.stop();
    this.answers = undefined;
  }

  refresh(): void {
    const { panel, tab } = this;
    const { document } = this.subject;
    if (panel) panel.title = document ? `${TITLE}: ${pathOf(document.uri)}` : TITLE;
    if (!panel?.visible || !this.answers?.isAbout(tab, document)) this.stopAnswers();
    if (!panel?.visible) return;
    // Changes covers every branch, and a log comes from the live site.
    void this.branch.refresh(tab === 'overview' || tab === 'urls' ? document : undefined);
    const question: Questions[Tab] = this.questions[tab];
    if (!document && !question.withoutFile) return this.post({ type: 'update', tab, outcome: { waiting: NO_FILE } });
    this.answers ??= new Answers<Tab>(tab, this.questions[tab], document, (update) => this.post(update));
    void this.answers.refresh();
  }
}
