import { Uri, ViewColumn, window, workspace, type Disposable, type TextDocument, type WebviewPanel } from 'vscode';
import { LANGUAGE_ID } from '../../../server/src/protocol';
import { pickBaseline, savedFile, type Baseline } from '../baseline';
import { editCrawlers } from '../commands/editCrawlers';
import { fileNameOf, readText } from '../files';
import { messageOf, type Server } from '../server';
import type { Answer, FromView, Tab, ToView } from './messages';
import { page } from './page';

const PAGE_OF_URLS = 100;

/** The "Crawler access" panel. It holds the user's questions, and passes the server's answers to the page. */
export class AccessPanel implements Disposable {
  private panel: WebviewPanel | undefined;
  private document: TextDocument | undefined;
  private tab: Tab = 'overview';
  private question: { list: string; sitemap?: string; agent: string; limit: number } = {
    list: '',
    agent: '',
    limit: PAGE_OF_URLS,
  };
  private baseline: Baseline | undefined;
  private refreshing: 'no' | 'yes' | 'again' = 'no';
  private readonly listeners: Disposable[];

  constructor(
    private readonly extensionUri: Uri,
    private readonly server: Server,
  ) {
    const refreshFor = (document: TextDocument): void => {
      // The language client's own listener has to send the change first.
      if (document === this.document && this.panel) queueMicrotask(() => void this.refresh());
    };
    this.listeners = [
      workspace.onDidChangeTextDocument(({ document }) => refreshFor(document)),
      workspace.onDidSaveTextDocument(refreshFor),
      workspace.onDidCloseTextDocument(refreshFor),
      window.onDidChangeActiveTextEditor(
        (editor) => editor?.document.languageId === LANGUAGE_ID && this.follow(editor.document),
      ),
    ];
  }

  show(document: TextDocument, tab: Tab = this.tab, baseline?: Baseline): void {
    this.tab = tab;
    this.panel?.reveal();
    this.panel ??= this.create();
    this.follow(document, baseline);
    this.post({ type: 'show', tab });
  }

  dispose(): void {
    this.panel?.dispose();
    for (const listener of this.listeners) listener.dispose();
  }

  private create(): WebviewPanel {
    const root = Uri.joinPath(this.extensionUri, 'dist');
    const options = {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [root],
      retainContextWhenHidden: true,
    };
    const panel = window.createWebviewPanel('robotsTxt.access', 'Crawler access', ViewColumn.Beside, options);
    panel.webview.html = page(panel.webview, root);
    panel.webview.onDidReceiveMessage((message: FromView) =>
      this.receive(message).catch((error: unknown) => this.post({ type: 'error', message: messageOf(error) })),
    );
    panel.onDidChangeViewState(() => this.refresh());
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }

  private follow(document: TextDocument, baseline?: Baseline): void {
    if (baseline ?? document !== this.document) this.baseline = baseline;
    this.document = document;
    if (this.panel) this.panel.title = `Crawler access: ${fileNameOf(document.uri)}`;
    void this.refresh();
  }

  private post(message: ToView): void {
    void this.panel?.webview.postMessage(message);
  }

  private async receive(message: FromView): Promise<void> {
    const document = this.document!;
    const asked = { ...this.question, limit: PAGE_OF_URLS };
    switch (message.type) {
      case 'ready': {
        this.question = { list: '', agent: '', limit: PAGE_OF_URLS };
        this.post({ type: 'show', tab: this.tab });
        const { sections } = await this.server.overview(document);
        this.post({ type: 'tokens', tokens: sections.flatMap(({ crawlers }) => crawlers.map(({ token }) => token)) });
        break;
      }
      case 'tab':
        this.tab = message.tab;
        break;
      case 'list':
        this.question = { ...asked, list: message.list, sitemap: undefined };
        break;
      case 'agent':
        this.question = { ...asked, agent: message.agent };
        break;
      case 'more':
        this.question.limit += PAGE_OF_URLS * 2;
        break;
      case 'sitemap': {
        const defaultUri = document.isUntitled ? undefined : Uri.joinPath(document.uri, '..');
        const [uri] =
          (await window.showOpenDialog({
            title: 'Test a sitemap',
            defaultUri,
            filters: { Sitemaps: ['xml', 'gz', 'txt'] },
          })) ?? [];
        if (uri) this.question = { ...asked, list: await readText(uri), sitemap: fileNameOf(uri) };
        break;
      }
      case 'baseline':
        this.baseline = (await pickBaseline(this.server, document, message.kind)) ?? this.baseline;
        break;
      case 'reveal': {
        const viewColumn =
          window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn ?? ViewColumn.One;
        await window.showTextDocument(document, { viewColumn, selection: document.lineAt(message.line).range });
        return;
      }
      case 'edit':
        return editCrawlers(this.server, document, message.selection);
    }
    await this.refresh();
  }

  /** One question at a time: whatever changes meanwhile is asked about once, afterwards. */
  private async refresh(): Promise<void> {
    if (!this.panel?.visible || !this.document) return;
    if (this.refreshing !== 'no') return void (this.refreshing = 'again');
    this.refreshing = 'yes';
    try {
      this.post({ type: 'answer', answer: await this.ask(this.document) });
    } catch (error) {
      this.post({ type: 'error', message: messageOf(error) });
    }
    const isStale = (this.refreshing as string) === 'again';
    this.refreshing = 'no';
    if (isStale) await this.refresh();
  }

  private async ask(document: TextDocument): Promise<Answer> {
    if (document.isClosed) throw new Error('The file is closed. Open a robots.txt to see its answers.');
    const uri = document.uri.toString();
    const { tab, server } = this;
    if (tab === 'overview') return { tab, overview: await server.overview(document) };
    if (tab === 'urls') {
      const { sitemap, ...question } = this.question;
      return { tab, sitemap, report: await server.ask('robotsTxt/urlReport', { uri, ...question }) };
    }
    const { label, text } = this.baseline ?? savedFile(document);
    return { tab, baseline: label, comparison: await server.ask('robotsTxt/compare', { uri, before: await text() }) };
  }
}
