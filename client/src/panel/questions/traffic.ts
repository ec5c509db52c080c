import { Uri, window, workspace, type TextDocument } from 'vscode';
import type { TrafficOrder } from '../../../../server/src/protocol';
import { blockPattern, pickRobots, takeStep } from '../../commands/steps';
import { accepted, isRobots, messageOf } from '../../server';
import { pathOf } from '../editors';
import type { Answer, Form, TabAction, Waiting } from '../messages';
import { withRotated } from '../rotatedLogs';
import type { PanelServices, Question } from './question';

const MEMORY_KEY = 'panel.logs';
const BASELINES_KEY = 'panel.logBaselines';
const PAGE_OF_ROWS = 15;
const NO_LOG =
  'Open an access log to see who ignores your robots.txt, and what crawlers cost. It is read on this machine.';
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

  private verifying: string | undefined;
  /** Each robots.txt as it was when the log was opened, by URI. A crawler can't have ignored a later edit. */
  private baselines: Record<string, string>;
  private readonly listener = workspace.onDidOpenTextDocument((document) => this.noteBaseline(document));

  constructor(private readonly services: PanelServices) {
    this.logs = services.memory.get<string[]>(MEMORY_KEY, []);
    this.baselines = services.memory.get(BASELINES_KEY, {});
  }

  dispose(): void {
    this.listener.dispose();
  }

  form(): Form<'traffic'> {
    return { hasLog: this.logs.length > 0 };
  }

  topic(): unknown {
    return this.logs;
  }

  /** Tells whether the user went through with it. */
  async open(given: readonly Uri[]): Promise<boolean> {
    const isOpen = (uri: Uri): boolean => this.logs.some((log) => `${uri.toString()}/`.startsWith(`${log}/`));
    if (given.every(isOpen)) return true;
    const uris = given.length === 1 ? await withRotated(given[0]!) : given;
    if (uris.length === 0) return false;
    const question = 'Replace the logs that are open?';
    const isReplacing = this.logs.length > 0 && this.reading.state !== 'failed';
    const choice = isReplacing
      ? await window.showInformationMessage(question, { modal: true }, 'Replace', 'Add to Them')
      : 'Replace';
    if (choice) this.show([...(choice === 'Replace' ? [] : this.logs), ...uris.map(String)], choice === 'Replace');
    return choice !== undefined;
  }

  /** Tells whether any was chosen. */
  async pick(): Promise<boolean> {
    const defaultUri = this.logs[0] ? Uri.parse(this.logs[0]) : workspace.workspaceFolders?.[0]?.uri;
    const uris = await window.showOpenDialog({ title: 'Open access logs', canSelectMany: true, defaultUri });
    return uris !== undefined && this.open(uris);
  }

  async act(action: TabAction<'traffic'>, document: TextDocument | undefined): Promise<void> {
    switch (action.type) {
      case 'pickLog':
        return void (await this.pick());
      case 'readAgain':
        return this.read();
      case 'close':
        return this.show([], true);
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
      case 'pattern':
        return blockPattern(this.services.server, document, action.pattern, action.token);
    }
  }

  async ask(document?: TextDocument): Promise<Answer<'traffic'> | Waiting> {
    if (this.logs.length === 0) return { waiting: NO_LOG };
    if (this.reading.state === 'unread') this.read();
    const { reading, order, limit, isVerifying } = this;
    if (reading.state === 'failed') throw new Error(reading.why);
    if (reading.state !== 'read') return { waiting: READING };
    const { server } = this.services;
    if (document) this.noteBaseline(document);
    const uri = document?.uri.toString();
    const report = await server.ask('robotsTxt/traffic', { uri, before: uri && this.baselines[uri], order, limit });
    if (!report) {
      // The server has started anew.
      if (this.reading === reading) this.read();
      return { waiting: READING };
    }
    this.verifying = report.verifying;
    return { report, order, file: document && pathOf(document.uri), isVerifying };
  }

  private show(logs: readonly string[], isNew: boolean): void {
    this.logs = logs;
    this.limit = PAGE_OF_ROWS;
    if (isNew) this.baselines = {};
    void this.services.memory.update(MEMORY_KEY, logs);
    void this.services.memory.update(BASELINES_KEY, this.baselines);
    for (const document of workspace.textDocuments) this.noteBaseline(document);
    this.read();
  }

  private noteBaseline(document: TextDocument): void {
    const uri = document.uri.toString();
    if (this.logs.length === 0 || !isRobots(document) || uri in this.baselines) return;
    this.baselines[uri] = document.getText();
    void this.services.memory.update(BASELINES_KEY, this.baselines);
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
    const options = { modal: true, detail: this.verifying };
    if (this.isVerifying || !(await window.showInformationMessage('Verify the crawlers?', options, 'Verify'))) return;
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
