// Which folder each robots.txt is checked against: shown in the status bar, and chosen by a command.

import {
  EventEmitter,
  languages,
  Uri,
  window,
  workspace,
  type Disposable,
  type LanguageStatusItem,
  type Memento,
  type TextDocument,
} from 'vscode';
import { State, type BaseLanguageClient } from 'vscode-languageclient';
import {
  CHOOSE_SITE_NOTIFICATION,
  LANGUAGE_ID,
  SCRIPT_GLOBS,
  SITE_NOTIFICATION,
  unlinked,
  type ChooseSiteParams,
  type SiteStatus,
} from '../../server/src/protocol';
import { currentDocument } from './server';

export const CHOOSE_SITE_COMMAND = 'robotsTxt.chooseSite';
const MEMORY_KEY = 'sites';
const TITLE = 'The site of this robots.txt';

const CHOICES = [
  { id: 'auto', label: 'Find it', description: 'As robotstxt.config.json says, or around the file' },
  { id: 'folder', label: 'A folder…', description: 'One that holds the built site' },
  { id: 'none', label: 'None', description: 'Check the file alone' },
] as const;

export class Sites implements Disposable {
  private readonly changes = new EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private readonly statuses = new Map<string, SiteStatus>();
  private readonly item: LanguageStatusItem = languages.createLanguageStatusItem('robotsTxt.site', [
    LANGUAGE_ID,
    ...SCRIPT_GLOBS.map((pattern) => ({ pattern })),
  ]);
  private readonly listeners: Disposable[];

  constructor(
    private readonly client: BaseLanguageClient,
    private readonly memory: Memento,
  ) {
    this.item.name = TITLE;
    this.item.command = { command: CHOOSE_SITE_COMMAND, title: 'Choose' };
    this.show();
    this.listeners = [
      this.item,
      this.changes,
      client.onNotification(SITE_NOTIFICATION, (status: SiteStatus) => {
        this.statuses.set(status.uri, status);
        this.show();
        this.changes.fire();
      }),
      client.onDidChangeState(({ newState }) => {
        if (newState === State.Running) for (const [uri, folder] of Object.entries(this.chosen)) this.send(uri, folder);
      }),
      window.onDidChangeActiveTextEditor(() => this.show()),
      workspace.onDidCloseTextDocument(({ uri }) => this.statuses.delete(uri.toString())),
    ];
  }

  async choose(document: TextDocument): Promise<void> {
    const uri = document.uri.toString();
    const choice = await window.showQuickPick(CHOICES, { title: TITLE, placeHolder: this.statuses.get(uri)?.summary });
    const folder = choice?.id === 'folder' ? await pickFolder(document) : choice?.id;
    if (folder === undefined) return;
    this.send(uri, folder);
    // The next new buffer gets the same URI.
    if (!document.isUntitled) await this.memory.update(MEMORY_KEY, { ...this.chosen, [uri]: folder });
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
  }

  private get chosen(): Record<string, string> {
    return this.memory.get<Record<string, string>>(MEMORY_KEY, {});
  }

  private send(uri: string, folder: string): void {
    void this.client.sendNotification(CHOOSE_SITE_NOTIFICATION, { uri, folder } satisfies ChooseSiteParams);
  }

  private show(): void {
    const status = this.statuses.get(currentDocument()?.uri.toString() ?? '');
    // The text takes `$(icon)`, and both take links.
    this.item.text = status?.label ? `Site: ${unlinked(status.label).replaceAll('$(', '\\$(')}` : 'No site';
    this.item.detail = status && unlinked(status.summary);
  }
}

async function pickFolder(document: TextDocument): Promise<string | undefined> {
  const defaultUri = document.isUntitled ? undefined : Uri.joinPath(document.uri, '..');
  const options = { title: TITLE, defaultUri, canSelectFiles: false, canSelectFolders: true };
  return (await window.showOpenDialog(options))?.[0]?.toString();
}
