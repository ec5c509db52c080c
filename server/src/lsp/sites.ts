// Keeps the sites of the open documents current: one watch for each site, and one timer for them all.

import type { Connection } from 'vscode-languageserver';
import { BUILD_FOLDERS, isMarkerFile, SERVED_FOLDERS } from '../frameworks';
import { isInside, isUri, nameOf, type Host } from '../inputs/host';
import type { Surroundings } from '../inputs/site/site';
import { findSite, type Whereabouts } from '../inputs/site/surroundings';
import { messageOf, UserError } from '../userError';
import { sleep } from './progress';
import { SiteWatch } from './siteWatch';

export interface SiteWish {
  /** The document. */
  readonly file: string | undefined;
  readonly chosen: string | undefined;
  readonly url: string | undefined;
}

/** A build writes many files. It is read once it has been quiet for a moment, or else after the longest wait. */
const QUIET_MS = 300;
const LONGEST_WAIT_MS = 2000;
const LOOK_EVERY_MS = 2000;
/** So that looking for changes takes well under 0.5% of the time. */
const REST_PER_LOOK = 500;
/** A clean build first deletes its folder. The old site stands for this long, so that warnings don't flicker. */
const GRACE_MS = 4000;

const NO_SITE = 'No built site was found around this file.';

/** A change to such a file or folder can make another folder the site. */
const isLandmark = (name: string): boolean =>
  /^(index\.html?|.*sitemap.*)$/.test(name) ||
  isMarkerFile(name) ||
  name.startsWith('robots') ||
  name === 'site' ||
  [...BUILD_FOLDERS, ...SERVED_FOLDERS].includes(name);

/** One document's view of its site. */
export class Follower {
  surroundings: Surroundings = {};
  summary = 'Looking for the site…';
  watch: SiteWatch | undefined;
  vanishedAt: number | undefined;
  work = Promise.resolve();

  constructor(
    readonly wish: SiteWish,
    readonly onChange: () => void,
  ) {}
}

export class Sites {
  private readonly followers = new Set<Follower>();
  private readonly watches = new Map<string, SiteWatch>();
  private readonly concerned = new Set<Follower>();
  private settling: Promise<void> | undefined;
  private lastChangeAt = 0;
  private isLooking = false;

  constructor(
    private readonly connection: Connection,
    private readonly host: Host,
    private readonly isBusy: () => boolean,
  ) {}

  follow(wish: SiteWish, onChange: () => void): Follower {
    const follower = new Follower(wish, onChange);
    this.followers.add(follower);
    void this.update(follower).then(() => this.keepLooking());
    return follower;
  }

  unfollow(follower: Follower): void {
    this.followers.delete(follower);
    this.dropUnused();
  }

  /** Resolves once what is known to have changed has been read. */
  async settled(follower: Follower): Promise<void> {
    await this.settling;
    await follower.work;
  }

  noticeChange(path: string): void {
    if (/\/(\.git|\.next|node_modules)\//.test(path)) return;
    for (const follower of this.followers) {
      const { watch, wish } = follower;
      const folder = watch?.place.folder ?? wish.chosen;
      const isInSite = folder !== undefined && (isInside(folder, path) || isInside(path, folder));
      if (isInSite && watch) watch.isStale = true;
      if (!isInSite && !isLandmark(nameOf(path))) continue;
      this.concerned.add(follower);
      this.lastChangeAt = Date.now();
      this.settling ??= this.settle();
    }
  }

  private async settle(): Promise<void> {
    const deadline = Date.now() + LONGEST_WAIT_MS;
    for (let left; (left = Math.min(this.lastChangeAt + QUIET_MS, deadline) - Date.now()) > 0;) await sleep(left);
    this.settling = undefined;
    for (const follower of this.concerned) void this.update(follower);
    this.concerned.clear();
  }

  /** Editors miss changes: outside their workspace, in excluded folders, and on Linux in folders made in one go. */
  private async keepLooking(): Promise<void> {
    if (this.isLooking) return;
    this.isLooking = true;
    for (let rest = LOOK_EVERY_MS; this.followers.size > 0;) {
      await sleep(rest);
      const started = performance.now();
      const before = [...this.followers].map(({ surroundings }) => surroundings);
      // Only a disk tells cheaply whether a file has changed.
      const onDisk = [...this.followers].filter(({ wish }) => !isUri(wish.chosen ?? wish.file ?? ''));
      for (const { watch } of onDisk) if (watch) watch.isStale = true;
      for (const follower of onDisk) await this.update(follower);
      const isIdle = [...this.followers].every(({ surroundings }, at) => surroundings === before[at]);
      rest = Math.max(LOOK_EVERY_MS, isIdle ? (performance.now() - started) * REST_PER_LOOK : 0);
    }
    this.isLooking = false;
  }

  private update(follower: Follower): Promise<void> {
    return (follower.work = follower.work.then(async () => {
      const { file, chosen, url } = follower.wish;
      const { place, error, ...shipping } = await findSite(this.host, file, chosen).then(
        (found): Whereabouts & { error?: string } => found,
        (cause: unknown): Whereabouts & { error?: string } => ({ error: messageOf(cause) }),
      );
      if (!this.followers.has(follower) || this.isInGrace(follower, place?.kind === 'built')) return;
      const key = JSON.stringify([place?.folder, place?.kind, url]);
      if (place && !this.watches.has(key))
        this.watches.set(key, new SiteWatch(this.connection, this.host, place, url, this.isBusy));
      follower.watch = this.watches.get(key);
      this.dropUnused();

      const read = await follower.watch?.current();
      const site = read instanceof UserError ? undefined : read;
      const surroundings = { ...shipping, url, site };
      const summary = site?.summary ?? (read instanceof UserError ? read.message : (error ?? NO_SITE));

      const stateOf = (each: Surroundings): string => JSON.stringify({ ...each, site: undefined });
      const { surroundings: old } = follower;
      if (
        !this.followers.has(follower) ||
        (old.site === site && stateOf(old) === stateOf(surroundings) && follower.summary === summary)
      )
        return;
      [follower.surroundings, follower.summary] = [surroundings, summary];
      follower.onChange();
    }));
  }

  private isInGrace(follower: Follower, isBuilt: boolean): boolean {
    if (isBuilt || follower.watch?.place.kind !== 'built') follower.vanishedAt = undefined;
    else if (follower.vanishedAt === undefined) {
      follower.vanishedAt = Date.now();
      void sleep(GRACE_MS + QUIET_MS).then(() => this.update(follower));
    }
    return follower.vanishedAt !== undefined && Date.now() - follower.vanishedAt < GRACE_MS;
  }

  private dropUnused(): void {
    const used = new Set([...this.followers].map(({ watch }) => watch));
    for (const [key, watch] of this.watches) {
      watch.isDisposed = !used.has(watch);
      if (watch.isDisposed) this.watches.delete(key);
    }
  }
}
