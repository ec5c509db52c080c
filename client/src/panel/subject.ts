import { Uri, window, workspace, type Disposable, type Memento, type TextDocument } from 'vscode';
import { currentDocument, isRobots } from '../server';
import { columnOf } from './editors';

const MEMORY_KEY = 'panel.file';

/** The file that the panel is about: the robots.txt that had the focus last. */
export class Subject implements Disposable {
  private followed: TextDocument | undefined;
  private readonly listeners: Disposable[];

  constructor(
    private readonly memory: Memento,
    onChange: () => void,
    private readonly onSwitch: () => void,
  ) {
    const changed = (document: TextDocument): void => {
      // The language client's own listener has to send the change first.
      if (document === this.followed) queueMicrotask(onChange);
    };
    this.listeners = [
      workspace.onDidChangeTextDocument(({ document }) => changed(document)),
      workspace.onDidSaveTextDocument(changed),
      // A change of language closes a document and opens it again.
      workspace.onDidOpenTextDocument((document) => {
        changed(document);
        if (document === window.activeTextEditor?.document) this.follow(document);
      }),
      workspace.onDidCloseTextDocument((document) => {
        changed(document);
        this.fillVacancy();
      }),
      window.onDidChangeActiveTextEditor((editor) => this.follow(editor?.document)),
      window.onDidChangeVisibleTextEditors(() => this.fillVacancy()),
    ];
  }

  get document(): TextDocument | undefined {
    return this.followed && isRobots(this.followed) && !this.followed.isClosed ? this.followed : undefined;
  }

  follow(document: TextDocument | undefined): void {
    if (!document || !isRobots(document) || document === this.followed) return;
    this.followed = document;
    void this.memory.update(MEMORY_KEY, document.uri.toString());
    queueMicrotask(this.onSwitch);
  }

  /** After a reload, the file may be in a tab that VS Code has not loaded yet. */
  async restore(): Promise<void> {
    this.follow(window.activeTextEditor?.document);
    const kept = this.memory.get<string>(MEMORY_KEY);
    const uri = kept === undefined ? undefined : Uri.parse(kept);
    const isInTab = uri !== undefined && columnOf(uri) !== undefined;
    const document = isInTab ? await workspace.openTextDocument(uri).then(undefined, () => undefined) : undefined;
    if (!this.document) this.follow(document ?? currentDocument());
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
  }

  private fillVacancy(): void {
    if (this.followed && !this.document) this.follow(currentDocument());
  }
}
