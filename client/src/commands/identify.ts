import {
  commands,
  EventEmitter,
  Uri,
  window,
  workspace,
  type Disposable,
  type TextDocument,
  type TextEditor,
} from 'vscode';
import { unlinked, type Step } from '../../../server/src/protocol';
import { fileNameOf } from '../files';
import { reportFailure, type Server } from '../server';
import { takeStep } from './steps';

const SCHEME = 'robots-txt-answer';

const PATH = '/Crawler.md';

const lineOfLog = ({ document, selection }: TextEditor): string =>
  /\blog\b|access|jsonl|ndjson/i.test(`${document.languageId} ${fileNameOf(document.uri)}`)
    ? document.lineAt(selection.active.line).text
    : '';

/** Asks for a user-agent string or a log line, and shows the server's answer in a Markdown preview. */
export class Identifier implements Disposable {
  private answer = '';
  private readonly changes = new EventEmitter<Uri>();
  private readonly provider = workspace.registerTextDocumentContentProvider(SCHEME, {
    onDidChange: this.changes.event,
    provideTextDocumentContent: () => this.answer,
  });

  constructor(private readonly server: Server) {}

  /** From a menu, the line under the cursor is meant, and nothing is asked. */
  async run(document: TextDocument | undefined, isFromMenu: boolean): Promise<void> {
    const editor = window.activeTextEditor;
    const value = editor && (editor.document.getText(editor.selection) || lineOfLog(editor));
    const prompt = 'A user-agent string, or a line of an access log';
    const text =
      (isFromMenu && value) ||
      (await window.showInputBox({ title: 'Identify a crawler', prompt, value, ignoreFocusOut: true }));
    if (!text) return;
    const { markdown, steps } = await this.server.ask('robotsTxt/identify', { text, uri: document?.uri.toString() });
    const uri = Uri.from({ scheme: SCHEME, path: PATH });
    this.answer = markdown;
    this.changes.fire(uri);
    // An answer that is on show is updated where it is.
    const isShown = window.tabGroups.all.some(({ activeTab }) => activeTab?.label.endsWith(PATH.slice(1)));
    if (!isShown) await commands.executeCommand('markdown.showPreviewToSide', uri);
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
