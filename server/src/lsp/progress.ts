// Long work beside the editor's other requests.

import { RAL, type Connection, type WorkDoneProgressServerReporter } from 'vscode-languageserver';
import { unlinked } from '../protocol';
import { UserError } from '../userError';

/** A message takes several turns of the event loop to be handled, and waits for a slice in each. */
const SLICE_MS = 2;
const PROGRESS_AFTER_MS = 500;

export const sleep = (ms: number): Promise<void> =>
  new Promise((done) => (ms > 0 ? RAL().timer.setTimeout(done, ms) : RAL().timer.setImmediate(done)));

/** Makes a function to call between steps. Every few milliseconds it gives way, and then runs `between`. */
export function inSlices<Args extends unknown[]>(
  isBusy: () => boolean,
  between: (...args: Args) => Promise<void> | void,
): (...args: Args) => Promise<void> | undefined {
  let sliceStart = 0;
  const breathe = async (args: Args): Promise<void> => {
    await sleep(0);
    while (isBusy()) await sleep(1);
    await between(...args);
    sliceStart = Date.now();
  };
  return (...args) => (Date.now() - sliceStart < SLICE_MS ? undefined : breathe(args));
}

/** Shows how far the work is, once it has taken a while. */
export class ProgressBar {
  private due = Date.now() + PROGRESS_AFTER_MS;
  private reporter: WorkDoneProgressServerReporter | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly title: string,
    private readonly whenCancelled: string,
  ) {}

  /** Throws once the user has cancelled. */
  async report(message: string): Promise<void> {
    if (this.reporter?.token.isCancellationRequested) throw new UserError(this.whenCancelled);
    if (Date.now() <= this.due) return;
    this.due = Infinity;
    const isNew = !this.reporter;
    this.reporter ??= await this.connection.window.createWorkDoneProgress();
    if (isNew) this.reporter.begin(unlinked(this.title), undefined, undefined, true);
    this.reporter.report(message);
    this.due = Date.now() + PROGRESS_AFTER_MS;
  }

  end(): void {
    this.reporter?.done();
  }
}
