import type { TextDocument } from 'vscode';
import { messageOf } from '../server';
import type { Outcome, Tab, Update } from './messages';
import type { Question } from './questions/question';

const LOOK_EVERY_MS = 1000;

/** Keeps the page's answer to one question about one file current, until it is stopped. */
export class Answers<T extends Tab> {
  hasFailed = false;
  private readonly topic: unknown;
  private isStopped = false;
  private isAsking = false;
  private isOutdated = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly tab: T,
    private readonly question: Question<T>,
    /** Absent only for a question that needs no file. */
    private readonly document: TextDocument | undefined,
    private readonly post: (update: Update<T>) => void,
  ) {
    this.topic = question.topic?.(document);
    this.show({ waiting: 'Working…' });
    this.lookLater();
  }

  isAbout(tab: Tab, document: TextDocument | undefined): boolean {
    return tab === this.tab && document === this.document && this.question.topic?.(document) === this.topic;
  }

  /** One request at a time: whatever changes meanwhile is asked about once, afterwards. */
  async refresh(): Promise<void> {
    this.isOutdated = true;
    if (this.isAsking) return;
    this.isAsking = true;
    while (this.isOutdated && !this.isStopped) {
      this.isOutdated = false;
      this.show(await this.ask());
    }
    this.isAsking = false;
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  private async ask(): Promise<Outcome<T>> {
    try {
      const answer = await (this.document ? this.question.ask(this.document) : this.question.withoutFile!.ask());
      return 'waiting' in answer ? answer : { answer };
    } catch (error) {
      return { error: messageOf(error) };
    }
  }

  private show(outcome: Outcome<T>): void {
    this.hasFailed = 'error' in outcome;
    const form = this.document ? this.question.form(this.document) : this.question.withoutFile!.form();
    if (!this.isStopped) this.post({ type: 'update', tab: this.tab, form, outcome });
  }

  private lookLater(): void {
    if (this.question.isStale && !this.isStopped) this.timer = setTimeout(() => void this.look(), LOOK_EVERY_MS);
  }

  private async look(): Promise<void> {
    // If it cannot tell, asking again brings the reason to the page.
    if (this.document && !this.isAsking && (await this.question.isStale?.(this.document).catch(() => true)))
      void this.refresh();
    this.lookLater();
  }
}
