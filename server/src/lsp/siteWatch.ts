// One site, read beside the editor's other work, for all the documents that belong to it.

import type { Connection } from 'vscode-languageserver';
import { counted } from '../english';
import type { Host } from '../inputs/host';
import type { SiteFolder } from '../inputs/site/locate';
import type { Site } from '../inputs/site/site';
import { readerFor, type Reader } from '../inputs/site/surroundings';
import { messageOf, UserError } from '../userError';
import { inSlices, ProgressBar } from './progress';

const MANY_PAGES = 10_000;

export class SiteWatch {
  isStale = true;
  isDisposed = false;
  private reader: Reader | undefined;
  private isCancelled = false;
  private latest: Promise<Site | UserError | undefined> = Promise.resolve(undefined);

  constructor(
    private readonly connection: Connection,
    private readonly host: Host,
    readonly place: SiteFolder,
    private readonly url: string | undefined,
    /** Whether some document waits for its diagnostics. */
    private readonly isBusy: () => boolean,
  ) {}

  /** The same object as before, unless the site has changed. An error says why there is none. */
  current(): Promise<Site | UserError> {
    const next = this.latest.then((last) => (last && (!this.isStale || this.isCancelled) ? last : this.read(last)));
    this.latest = next;
    return next;
  }

  private async read(last: Site | UserError | undefined): Promise<Site | UserError> {
    const { label } = this.place;
    const cancelled = `Reading ${label} was cancelled. Choose the site again to read it.`;
    const bar = new ProgressBar(this.connection, `Reading the site in ${label}`, cancelled);
    const pause = inSlices(this.isBusy, (pagesRead: number) => {
      if (this.isDisposed) throw new UserError(cancelled);
      if (pagesRead > MANY_PAGES) this.host.saveMemory?.();
      return pagesRead > 0 ? bar.report(counted(pagesRead, 'page')) : undefined;
    });
    this.isStale = false;
    try {
      this.reader ??= await readerFor(this.host, this.place);
      const hasChanged = await this.reader.read(pause);
      return hasChanged || !last || last instanceof UserError ? this.reader.site(this.url) : last;
    } catch (error) {
      this.isCancelled = messageOf(error) === cancelled;
      return new UserError(messageOf(error));
    } finally {
      bar.end();
    }
  }
}
