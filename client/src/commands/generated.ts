import {
  EventEmitter,
  languages,
  Uri,
  ViewColumn,
  window,
  workspace,
  type Disposable,
  type TextDocument,
} from 'vscode';
import { GENERATED_SCHEME } from '../../../server/src/protocol';
import { isSource, messageOf, type Server } from '../server';

/** Its name gives it the colours of a robots.txt. */
const viewOf = (source: Uri): Uri =>
  Uri.from({ scheme: GENERATED_SCHEME, path: '/robots.generated.txt', query: source.toString() });

/** The read-only view of what a Next.js source writes, which follows typing. */
export class GeneratedView implements Disposable {
  private readonly changes = new EventEmitter<Uri>();
  private readonly listeners: Disposable[];

  constructor(private readonly server: Server) {
    this.listeners = [
      this.changes,
      workspace.registerTextDocumentContentProvider(GENERATED_SCHEME, {
        onDidChange: this.changes.event,
        provideTextDocumentContent: ({ query }) => this.textOf(Uri.parse(query)),
      }),
      // The server sends diagnostics for each version, even where there are none.
      languages.onDidChangeDiagnostics(({ uris }) => {
        const sources = workspace.textDocuments.filter(isSource).map(({ uri }) => uri.toString());
        for (const uri of uris) if (sources.includes(uri.toString())) this.changes.fire(viewOf(uri));
      }),
    ];
  }

  async show(document: TextDocument): Promise<void> {
    if (!isSource(document)) throw new Error('Open the app/robots.ts of a Next.js project first.');
    this.changes.fire(viewOf(document.uri));
    await window.showTextDocument(viewOf(document.uri), {
      viewColumn: ViewColumn.Beside,
      preserveFocus: true,
      preview: false,
    });
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
  }

  private async textOf(source: Uri): Promise<string> {
    try {
      // After a reload, its tab may not be loaded yet.
      await workspace.openTextDocument(source);
      const answer = await this.server.ask('robotsTxt/generated', { uri: source.toString() });
      return 'refused' in answer ? `# ${answer.refused}\n` : answer.text;
    } catch (error) {
      return `# ${messageOf(error)}\n`;
    }
  }
}
