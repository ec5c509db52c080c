import {
  EventEmitter,
  FileChangeType,
  FileSystemError,
  FileType,
  languages,
  Uri,
  ViewColumn,
  window,
  workspace,
  type Disposable,
  type FileChangeEvent,
  type FileSystemProvider,
  type TextDocument,
} from 'vscode';
import { GENERATED_SCHEME } from '../../../server/src/protocol';
import { accepted, isRobots, messageOf, type Server } from '../server';

/** Its name gives it the colours of a robots.txt. */
const viewOf = (source: Uri): Uri =>
  Uri.from({ scheme: GENERATED_SCHEME, path: '/robots.generated.txt', query: source.toString() });

/** The read-only view of what a template or a script writes, which follows typing. */
export class GeneratedView implements Disposable {
  private readonly changes = new EventEmitter<FileChangeEvent[]>();
  private changedAt = Date.now();
  private readonly listeners: Disposable[];

  constructor(private readonly server: Server) {
    this.listeners = [
      this.changes,
      workspace.registerFileSystemProvider(GENERATED_SCHEME, this.files(), { isReadonly: true }),
      // The server sends diagnostics for each version, even where there are none.
      languages.onDidChangeDiagnostics(({ uris }) => {
        const sources = workspace.textDocuments.filter(isRobots).map(({ uri }) => uri.toString());
        for (const uri of uris) if (sources.includes(uri.toString())) this.refresh(uri);
      }),
    ];
  }

  async show(document: TextDocument): Promise<void> {
    accepted(await this.server.ask('robotsTxt/generated', { uri: document.uri.toString() }));
    this.refresh(document.uri);
    await window.showTextDocument(viewOf(document.uri), {
      viewColumn: ViewColumn.Beside,
      preserveFocus: true,
      preview: false,
    });
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
  }

  private refresh(source: Uri): void {
    this.changedAt = Math.max(Date.now(), this.changedAt + 1);
    this.changes.fire([{ type: FileChangeType.Changed, uri: viewOf(source) }]);
  }

  /** Unlike a provider of text, one of files has its tabs restored after a reload. */
  private files(): FileSystemProvider {
    const refuse = (): never => {
      throw FileSystemError.NoPermissions();
    };
    return {
      onDidChangeFile: this.changes.event,
      watch: () => ({ dispose: () => undefined }),
      stat: () => ({ type: FileType.File, ctime: 0, mtime: this.changedAt, size: 0 }),
      readFile: async ({ query }) => new TextEncoder().encode(await this.textOf(Uri.parse(query))),
      readDirectory: () => [],
      createDirectory: refuse,
      writeFile: refuse,
      delete: refuse,
      rename: refuse,
    };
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
