// The log that the editor has open. It is read once, and then held against any document.

import type { Connection } from 'vscode-languageserver';
import { clipped } from '../english';
import { nameOf, type Host } from '../inputs/host';
import { describeProgress, readLog, type Log, type Progress } from '../inputs/log/log';
import { verify, type Verified } from '../inputs/log/verify';
import { UserError } from '../userError';
import { inSlices, ProgressBar } from './progress';

export class OpenLog {
  log: Log | undefined;
  verified: Verified | undefined;
  private round = 0;

  constructor(
    private readonly connection: Connection,
    private readonly host: Host,
    /** Whether some document waits for its diagnostics. */
    private readonly isBusy: () => boolean,
  ) {}

  async open(uris: readonly string[]): Promise<void> {
    this.round++;
    this.log = this.verified = undefined;
    const paths = uris.map((uri) => {
      const path = this.host.pathOf(uri);
      if (path === undefined) throw new UserError(`"${clipped(uri)}" is no file. Save the log first.`);
      return path;
    });
    if (paths.length > 0)
      this.log = await this.run(`Reading ${nameOf(paths[0]!)}`, (progress) => readLog(this.host, paths, progress));
  }

  async verify(): Promise<void> {
    const { log } = this;
    if (!log) throw new UserError('Open a log first.');
    this.verified = await this.run('Verifying crawlers', (progress) => verify(this.host, log.tally, progress));
  }

  private async run<Result>(title: string, work: (progress: Progress) => Promise<Result>): Promise<Result> {
    const round = ++this.round;
    const cancelled = `${title} was cancelled.`;
    const bar = new ProgressBar(this.connection, title, cancelled);
    const requireCurrent = (): void => {
      if (round !== this.round) throw new UserError(cancelled);
    };
    try {
      const result = await work(
        inSlices(this.isBusy, (share: number | undefined, lines: number) => {
          requireCurrent();
          return bar.report(describeProgress(share, lines));
        }),
      );
      requireCurrent();
      return result;
    } finally {
      bar.end();
    }
  }
}
