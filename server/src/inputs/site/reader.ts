// Reads a site's folder, and then only what changes in it. It uses no network, runs nothing and follows no link.

import { counted, formatNumber, listed } from '../../english';
import { MAX_LIST_BYTES } from '../../protocol';
import { textOfList } from '../bytes';
import { asText, decoded, joinPath, type FileFacts, type Host } from '../host';
import { parseSitemap, type Sitemap } from '../sitemap';
import { addressOf, assemble } from './assemble';
import { BUILD_FOLDERS, isPageName, isSitemapName, SERVED_FOLDERS, type Place } from './locate';
import { readPage, References, type PageFacts } from './page';
import type { Site } from './site';
import { Stamps } from './stamps';

const MOST_PAGES = 200_000;
const MOST_FILES = 1_000_000;
const MOST_LISTED = 500_000;
const MOST_PAGE_BYTES = 10 * 1024 * 1024;

/** In a project's root, these hold sources or other copies. */
const NOT_SERVED = new Set([...BUILD_FOLDERS, ...SERVED_FOLDERS, 'src', 'test', 'tests', 'coverage', 'vendor']);

/** Called between files. It may wait, so that other work goes first, and throws to cancel. */
export type Pause = (pagesRead: number) => Promise<void> | undefined;

const folderOf = (file: string): string => file.slice(0, file.lastIndexOf('/') + 1);

type Skipped = 'unreadable file' | 'unreadable folder' | 'link' | 'unbuilt source' | 'broken sitemap';

export class SiteReader {
  private readonly files = new Set<string>();
  /** Each ends in a slash. Those that were left out are false. */
  private readonly folders = new Map<string, boolean>();
  private readonly pages = new Map<string, PageFacts>();
  private readonly sitemaps = new Map<string, Sitemap>();
  private readonly skipped = new Map<string, Skipped>();
  private readonly references = new References();
  private cname: string | undefined;
  private isCutShort = false;
  private readonly stamps = new Stamps();

  constructor(
    private readonly host: Host,
    readonly place: Place,
  ) {}

  async readAll(pause: Pause = () => undefined): Promise<void> {
    const folders = [''];
    for (const folder of folders) {
      const entries = await this.host
        .list(this.pathOf(folder))
        .catch(() => void this.skipped.set(folder, 'unreadable folder'));
      // Another site, or another build of this one.
      const isOther = folder && this.place.kind !== 'built' && entries?.some(({ name }) => name === 'robots.txt');
      this.folders.set(folder, entries !== undefined && !isOther);
      if (!entries || isOther) continue;
      for (const { name, kind } of entries) {
        this.isCutShort ||= this.files.size >= MOST_FILES || this.pages.size >= MOST_PAGES;
        if (this.isCutShort) break;
        const file = folder + name;
        // Its folder has passed, so only a hidden or special name can keep it out.
        if ((!folder || name.startsWith('.') || name === 'node_modules') && !this.isInSite(file)) continue;
        if (kind === 'folder') folders.push(`${file}/`);
        else if (kind === 'link') this.skipped.set(file, 'link');
        else if (kind === 'file') await this.read(file);
        const waiting = pause(this.pages.size);
        if (waiting) await waiting;
      }
      if (this.isCutShort) break;
    }
    await this.followIndexes();
  }

  /** Takes in a change to one file. False where only reading everything again will do. */
  async update(file: string): Promise<boolean> {
    if (!this.isInSite(file)) return true;
    this.stamps.markRead(file);
    const folder = folderOf(file);
    const entries = await this.host.list(this.pathOf(folder)).catch(() => []);
    const kind = entries.find(({ name }) => folder + name === file)?.kind;
    if (!this.files.has(file)) {
      // It came and went, as an editor's temporary file does.
      if (kind === undefined && !this.skipped.has(file) && !this.folders.has(`${file}/`)) return true;
      if (kind !== 'file' || !this.folders.get(folder)) return false;
    }
    if (file === 'CNAME') this.cname = undefined;
    for (const each of [this.files, this.pages, this.sitemaps, this.skipped]) each.delete(file);
    if (kind === 'file') await this.read(file);
    await this.followIndexes();
    return true;
  }

  /** The paths that have changed, come or gone since they were read. Absent where that cannot be told. */
  async findChanges(pause: Pause): Promise<string[] | undefined> {
    const factsOf = async (file: string): Promise<FileFacts | undefined> => {
      await pause(0);
      return this.host.stat(this.pathOf(file)).catch(() => undefined);
    };
    const root = await factsOf('');
    if (this.isCutShort || (root && root.changedAt === undefined)) return undefined;
    const round = this.stamps.startRound();
    const changed: string[] = [];
    const touched = new Set<string>();
    for (const [folder, isRead] of this.folders) {
      if (!isRead) continue;
      const facts = await factsOf(folder);
      if (!facts) return [this.pathOf(folder.slice(0, -1))];
      if (!round.isNew(folder, facts)) continue;
      touched.add(folder);
      for (const { name, kind } of await this.host.list(this.pathOf(folder)).catch(() => [])) {
        const file = folder + name;
        const isKnown = this.files.has(file) || this.skipped.has(file) || this.folders.has(`${file}/`);
        if (!isKnown && kind !== 'other' && this.isInSite(file)) changed.push(file);
      }
    }
    for (const file of this.files) {
      const isRead = this.pages.has(file) || this.sitemaps.has(file) || this.skipped.has(file) || file === 'CNAME';
      if (!isRead && !touched.has(folderOf(file))) continue;
      const facts = await factsOf(file);
      if (!facts || (isRead && round.isNew(file, facts))) changed.push(file);
    }
    round.end();
    return changed.map((file) => this.pathOf(file));
  }

  site(url: string | undefined): Site {
    const { files, pages, sitemaps, cname, place } = this;
    const reasons = [...this.skipped.values()];
    const site = assemble({ files, pages, sitemaps, cname, url });
    const isWhole =
      place.kind === 'built' &&
      pages.has('index.html') &&
      !this.isCutShort &&
      reasons.every((reason) => reason === 'broken sitemap');
    const skips = [...new Set(reasons)].map((reason) =>
      counted(reasons.filter((each) => each === reason).length, reason),
    );
    const summary = [
      `Read ${isWhole ? 'the site' : 'part of the site'} in ${place.label}: ${counted(pages.size, 'page')} and ${counted(sitemaps.size, 'sitemap')}.`,
      skips.length > 0 && `Skipped ${listed(skips, 5)}.`,
      this.isCutShort &&
        `Stopped at the limit of ${formatNumber(MOST_PAGES)} pages, ${formatNumber(MOST_FILES)} files or ${formatNumber(MOST_LISTED)} sitemap entries.`,
    ];
    return {
      ...site,
      label: place.label,
      isWhole,
      summary: summary.filter(Boolean).join(' '),
      uriOf: (file) => this.host.uriOf(this.pathOf(file)),
    };
  }

  private pathOf(file: string): string {
    return file === '' ? this.place.folder : joinPath(this.place.folder, file);
  }

  private isInSite(file: string): boolean {
    if (/(^|\/)(\.(?!well-known)|node_modules(\/|$))/.test(file)) return false;
    if (this.place.kind !== 'project') return true;
    const top = file.split('/', 1)[0]!;
    return !(top.startsWith('_') || NOT_SERVED.has(top));
  }

  private async read(file: string, isSitemap = isSitemapName(file)): Promise<void> {
    this.files.add(file);
    try {
      if (isSitemap) await this.readSitemap(file);
      else if (file === 'CNAME')
        this.cname = asText(await this.host.read(this.pathOf(file), 1000))
          .trim()
          .split(/\s/, 1)[0];
      else if (isPageName(file)) await this.readHtml(file);
    } catch {
      this.skipped.set(file, isSitemap ? 'broken sitemap' : 'unreadable file');
    }
  }

  private async readHtml(file: string): Promise<void> {
    const bytes = await this.host.read(this.pathOf(file), MOST_PAGE_BYTES);
    if (bytes.length > MOST_PAGE_BYTES || bytes.subarray(0, 512).includes(0))
      return void this.skipped.set(file, 'unreadable file');
    const facts = readPage(asText(bytes), addressOf(folderOf(file)), this.references);
    if (facts) this.pages.set(file, facts);
    else this.skipped.set(file, 'unbuilt source');
  }

  private async readSitemap(file: string): Promise<void> {
    const count = [...this.sitemaps.values()].reduce((sum, { locations }) => sum + locations.length, 0);
    this.isCutShort ||= count >= MOST_LISTED;
    if (count >= MOST_LISTED) return;
    const text = await textOfList(await this.host.read(this.pathOf(file), MAX_LIST_BYTES));
    if (/^\s*---|\{%|\{\{/.test(text.slice(0, 2000))) return void this.skipped.set(file, 'unbuilt source');
    // Pieces of a string keep all of it in memory, and copies do not.
    this.sitemaps.set(file, structuredClone(parseSitemap(text)));
  }

  /** Each sitemap is read once, so an index that names itself ends. */
  private async followIndexes(): Promise<void> {
    for (const { kind, locations } of this.sitemaps.values()) {
      for (const location of kind === 'index' ? locations : []) {
        const file = decoded(location.replace(/^(https?:\/\/[^/]*)?\/|[?#].*/gi, ''));
        if (this.files.has(file) && !this.sitemaps.has(file) && !this.skipped.has(file) && !isPageName(file))
          await this.read(file, true);
      }
    }
  }
}
