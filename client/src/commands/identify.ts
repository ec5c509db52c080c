import { commands, Uri, window, workspace, type Disposable, type TextDocument, type TextEditor } from 'vscode';
import { unlinked, type Step } from '../../../server/src/protocol';
import { currentDocument, reportFailure, type Server } from '../server';
import { takeStep } from './steps';

const SCHEME = 'robots-txt-answer';

const lineOfLog = ({ document, selection }: TextEditor): string =>
  document.languageId === 'log' ? document.lineAt(selection.active.line).text : '';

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
      value: editor && (editor.document.getText(editor.selection) || lineOfLog(editor)),
      ignoreFocusOut: true,
    });
    if (!text) return;
    const document = currentDocument();
    const { markdown, steps } = await this.server.ask('robotsTxt/identify', { text, uri: document?.uri.toString() });
    const path = `/${this.answers.size}/Crawler.md`;
    this.answers.set(path, markdown);
    await commands.executeCommand('markdown.showPreviewToSide', Uri.from({ scheme: SCHEME, path }));
    if (steps.length > 0) reportFailure(this.offer(steps, document));
  }

  private async offer(steps: readonly Step[], document: TextDocument | undefined): Promise<void> {
    const step = await window.showInformationMessage(unlinked(`Does ${steps[0]!.token} cost too much?`), ...steps);
    if (step) await takeStep(this.server, document?.isClosed ? undefined : document, step);
  }

  dispose(): void {
    this.provider.dispose();
  }
}
