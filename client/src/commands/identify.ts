import { commands, Uri, window, workspace, type Disposable } from 'vscode';
import { currentDocument, type Server } from '../server';

const SCHEME = 'robots-txt-answer';

/** Asks for a user-agent string or a log line, and shows the server's answer in a Markdown preview. */
export class Identifier implements Disposable {
  private readonly answers = new Map<string, string>();
  private readonly provider = workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: (uri) => this.answers.get(uri.path),
  });

  constructor(private readonly server: Server) {}

  async run(): Promise<void> {
    const editor = window.activeTextEditor;
    const text = await window.showInputBox({
      title: 'Identify a crawler',
      prompt: 'A user-agent string, or a line of an access log',
      value: editor?.document.getText(editor.selection),
      ignoreFocusOut: true,
    });
    if (!text) return;
    const { markdown } = await this.server.ask('robotsTxt/identify', { text, uri: currentDocument()?.uri.toString() });
    const path = `/${this.answers.size}/Crawler.md`;
    this.answers.set(path, markdown);
    await commands.executeCommand('markdown.showPreviewToSide', Uri.from({ scheme: SCHEME, path }));
  }

  dispose(): void {
    this.provider.dispose();
  }
}
