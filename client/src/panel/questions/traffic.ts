import { Uri, window, workspace, type TextDocument } from 'vscode';
import type { TrafficOrder } from '../../../../server/src/protocol';
import { pickRobots, takeStep } from '../../commands/steps';
import { accepted, messageOf } from '../../server';
import { savedFile } from '../baselines';
import type { Answer, Form, TabAction, Waiting } from '../messages';
import type { PanelServices, Question } from './question';

const MEMORY_KEY = 'panel.logs';
const PAGE_OF_ROWS = 30;
const NO_LOG = 'Open an access log to see what each crawler costs. It is read on this machine.';
const READING = 'Reading… The status bar shows how far, and "Close the log" cancels it.';

type Reading = { readonly state: 'unread' | 'reading' | 'read' } | { readonly state: 'failed'; readonly why: string };

/** What crawlers cost in the open log. The log stays on a switch of file. */
export class TrafficQuestion implements Question<'traffic'> {
  readonly withoutFile = this;
  private logs: readonly string[];
  private reading: Reading = { state: 'unread' };
  private order: TrafficOrder = 'requests';
  private limit = PAGE_OF_ROWS;
  private isVerifying = false;

  constructor(private readonly services: PanelServices) {
    this.logs = services.memory.get<string[]>(MEMORY_KEY, []);
  }

  form(): Form<'traffic'> {
    return { hasLog: this.logs.length > 0 };
  }

  topic(): unknown {
    return this.logs;
  }

  open(uris: readonly Uri[]): void {
    this.logs = uris.map(String);
    this.limit = PAGE_OF_ROWS;
    void this.services.memory.update(MEMORY_KEY, this.logs);
    this.read();
  }

  /** Tells whether any was chosen. */
  async pick(): Promise<boolean> {
    const defaultUri = this.logs[0] ? Uri.parse(this.logs[0]) : workspace.workspaceFolders?.[0]?.uri;
    const uris = await window.showOpenDialog({ title: 'Open access logs', canSelectMany: true, defaultUri });
    if (uris) this.open(uris);
    return uris !== undefined;
  }

  async act(action: TabAction<'traffic'>, document: TextDocument | undefined): Promise<void> {
    switch (action.type) {
      case 'pickLog':
        return void (await this.pick());
      case 'readAgain':
        return this.read();
      case 'close':
        return this.open([]);
      case 'verify':
        return this.verify();
      case 'more':
        return void (this.limit += PAGE_OF_ROWS * 3);
      case 'order':
        return void (this.order = action.order);
      case 'pickFile':
        return void (await pickRobots());
      case 'step':
        return takeStep(this.services.server, document, action.step);
    }
  }

  async ask(document?: TextDocument): Promise<Answer<'traffic'> | Waiting> {
    if (this.logs.length === 0) return { waiting: NO_LOG };
    if (this.reading.state === 'unread') this.read();
    const { reading, order, limit, isVerifying } = this;
    if (reading.state === 'failed') throw new Error(reading.why);
    if (reading.state !== 'read') return { waiting: READING };
    const { server } = this.services;
    const report = await server.ask('robotsTxt/traffic', { uri: document?.uri.toString(), order, limit });
    if (!report) {
      // The server has started anew.
      if (this.reading === reading) this.read();
      return { waiting: READING };
    }
    const saving = document && (await this.savingOf(document));
    return { report, order, hasFile: document !== undefined, isVerifying, saving };
  }

  private async savingOf(document: TextDocument): Promise<string | undefined> {
    if (!document.isDirty) return undefined;
    try {
      const saved = await savedFile(() => '').read(document);
      if ('waiting' in saved) return undefined;
      return (await this.services.server.ask('robotsTxt/compare', { uri: document.uri.toString(), before: saved.text }))
        .saving;
    } catch {
      // Changes says why.
      return undefined;
    }
  }

  private read(): void {
    const reading = (this.reading = { state: 'reading' } as const);
    const end = (outcome: Reading): void => {
      if (this.reading === reading) this.reading = outcome;
      this.services.changed();
    };
    this.services.server
      .ask('robotsTxt/openLog', { logs: this.logs })
      .then(accepted)
      .then(
        () => end({ state: 'read' }),
        (error: unknown) => end({ state: 'failed', why: messageOf(error) }),
      );
  }

  private async verify(): Promise<void> {
    if (this.isVerifying) return;
    const { reading } = this;
    this.isVerifying = true;
    this.services.changed();
    try {
      const answer = await this.services.server.ask('robotsTxt/verifyLog', {});
      if (this.reading === reading) accepted(answer);
    } finally {
      this.isVerifying = false;
    }
  }
}
