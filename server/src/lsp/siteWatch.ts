// The site of one open document: found, read beside the editor's other work, and kept current.

import type { Connection } from 'vscode-languageserver';
import { counted } from '../english';
import { isUri, joinPath, nameOf, parentOf, plainPath, type Host } from '../inputs/host';
import type { Pause } from '../inputs/site/reader';
import type { Surroundings } from '../inputs/site/site';
import { findSite, readerFor, type Location, type Reader } from '../inputs/site/surroundings';
import { messageOf, UserError } from '../userError';
import { inSlices, ProgressBar, sleep } from './progress';

export interface SiteWish {
  /** The document. */
  readonly file: string | undefined;
  readonly chosen: string | undefined;
  readonly url: string | undefined;
}

/** A build writes many files. It is read once it has been quiet for this long. */
const SETTLE_MS = 300;
const MOST_UPDATES = 50;
const MANY_PAGES = 10_000;
const SWEEP_AFTER_MS = 2000;
/** So that looking for changes takes about 1% of the time. */
const REST_PER_SWEEP = 100;
/** A clean build first deletes its folder. The old site stands for this long, so that warnings do not flicker. */
const GRACE_MS = 4000;

/** Changes to these can make another folder the site. */
const LANDMARK = /^(robots\.txt|index\.html?|.*sitemap.*|package\.json|dist|out|build|_site|public|static)$/;

export const NO_SITE = 'No built site was found around this file.';

export class SiteWatch {
  surroundings: Surroundings = {};
  summary = 'Looking for the site…';
  private reader: Reader | undefined;
  /** Known before the reader is, so that changes during a read count. */
  private folder: string | undefined;
  private readonly changed = new Set<string>();
  private vanishedAt: number | undefined;
  private round = 0;
  private isDisposed = false;
  private work = Promise.resolve();

  constructor(
    private readonly connection: Connection,
    private readonly host: Host,
    readonly wish: SiteWish,
    /** Whether some document waits for its diagnostics. */
    private readonly isBusy: () => boolean,
    private readonly onChange: () => void,
  ) {
    this.refresh(0);
  }

  /** Resolves once what is known to have changed has been read. */
  async settled(): Promise<void> {
    for (let work; work !== this.work;) await (work = this.work);
  }

  dispose(): void {
    this.round++;
    this.isDisposed = true;
  }

  noticeChange(path: string): void {
    const folder = this.folder ?? this.wish.chosen;
    const isInside = folder !== undefined && `${plainPath(path)}/`.startsWith(`${plainPath(folder)}/`);
    if (/\/(\.git|\.next|node_modules)\//.test(path) || !(isInside || LANDMARK.test(nameOf(path)))) return;
    this.changed.add(path);
    this.refresh(SETTLE_MS);
  }

  private refresh(delay: number): void {
    const round = ++this.round;
    const quiet = sleep(delay);
    this.work = this.work.then(async () => {
      await quiet;
      if (round !== this.round) return;
      try {
        await this.read(round);
      } catch (error) {
        if (round !== this.round) return;
        [this.reader, this.surroundings, this.summary] = [undefined, {}, messageOf(error)];
      }
      if (round !== this.round) return;
      this.onChange();
      void (this.reader && this.vanishedAt === undefined ? this.sweep(round) : this.awaitSite(round));
    });
  }

  /** Editors miss changes: outside their workspace, in excluded folders, and on Linux in folders made in one go. */
  private async sweep(round: number): Promise<void> {
    const { reader } = this;
    for (let rest = SWEEP_AFTER_MS; reader;) {
      await sleep(rest);
      if (round !== this.round) return;
      const started = Date.now();
      if (reader.place.kind !== 'built' && (await this.locate()).place?.folder !== reader.place.folder)
        return round === this.round ? this.refresh(SETTLE_MS) : undefined;
      const paths = await reader.findChanges(this.pause(round)).catch(() => undefined);
      if (!paths) return;
      for (const path of paths) this.changed.add(path);
      if (paths.length > 0 && !this.isDisposed) return this.refresh(SETTLE_MS);
      rest = Math.max(SWEEP_AFTER_MS, (Date.now() - started) * REST_PER_SWEEP);
    }
  }

  /** Nor is a build reported that is yet to come. A site that was found, but cancelled, is left alone. */
  private async awaitSite(round: number): Promise<void> {
    if (this.vanishedAt === undefined && (this.folder || isUri(this.wish.chosen ?? this.wish.file ?? ''))) return;
    do await sleep(SWEEP_AFTER_MS);
    while (round === this.round && this.vanishedAt === undefined && !(await this.locate()).place);
    if (round === this.round) this.refresh(SETTLE_MS);
  }

  private locate(): Promise<Location & { error?: Error }> {
    return findSite(this.host, this.wish.file, this.wish.chosen).catch((error: Error) => ({ error }));
  }

  private async read(round: number): Promise<void> {
    const { place, servedInstead, error } = await this.locate();
    if (this.reader?.place.kind === 'built' && place?.kind !== 'built') {
      this.vanishedAt ??= Date.now();
      if (Date.now() - this.vanishedAt < GRACE_MS) return;
    }
    if (this.vanishedAt !== undefined) this.reader = undefined;
    [this.folder, this.vanishedAt] = [place?.folder, undefined];
    if (error) throw error;
    if (!place) return void ([this.reader, this.surroundings, this.summary] = [undefined, { servedInstead }, NO_SITE]);
    const paths = [...this.changed];
    this.changed.clear();
    const isSame = this.reader?.place.folder === place.folder && this.reader.place.kind === place.kind;
    if (!isSame || !(await this.update(this.reader!, paths))) {
      // Until the new one is whole, any further change starts it again.
      this.reader = undefined;
      const reader = await readerFor(this.host, place);
      await this.withProgress(round, place.label, (pause) => reader.readAll(pause));
      this.reader = reader;
    }
    const site = this.reader!.site(this.wish.url);
    [this.surroundings, this.summary] = [{ site }, site.summary];
  }

  private async update(reader: Reader, paths: readonly string[]): Promise<boolean> {
    const root = plainPath(joinPath(reader.place.folder, 'x')).slice(0, -1);
    if (
      paths.length > MOST_UPDATES ||
      paths.some((path) => joinPath(parentOf(path), nameOf(path)) === reader.place.folder)
    )
      return false;
    for (const path of paths.map(plainPath).filter((each) => each.startsWith(root)))
      if (!(await reader.update(path.slice(root.length)))) return false;
    return true;
  }

  /** It gives up once its round is over. */
  private pause(round: number, between?: (pagesRead: number) => Promise<void>): Pause {
    return inSlices(this.isBusy, (pagesRead: number) => {
      if (round !== this.round) throw new UserError('The site has changed.');
      return between?.(pagesRead);
    });
  }

  private async withProgress(round: number, label: string, work: (pause: Pause) => Promise<void>): Promise<void> {
    const cancelled = `Reading ${label} was cancelled. Choose the site again to read it.`;
    const bar = new ProgressBar(this.connection, `Reading the site in ${label}`, cancelled);
    const pause = this.pause(round, (pagesRead) => {
      if (pagesRead > MANY_PAGES) this.host.saveMemory?.();
      return bar.report(counted(pagesRead, 'page'));
    });
    try {
      await pause(0);
      await work(pause);
    } finally {
      bar.end();
    }
  }
}
