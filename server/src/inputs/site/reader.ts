// Reads a site's folder. Each time it lists all of it again, but opens only the files that have changed. It uses no network, runs nothing and follows no link.

import { counted, formatNumber, listed } from '../../english';
import { BUILD_FOLDERS, SERVED_FOLDERS, TEMPLATE_FOLDERS } from '../../frameworks';
import {} from '../../protocol';
import { SITEMAP } from '../../syntax/directives';
import { parse } from '../../syntax/parse';
import { textOfList } from '../bytes';
import { asText, decoded, joinPath, type Host } from '../host';
import { MAX_LIST_BYTES } from '../listLimits';
import { parseSitemap, type Sitemap } from '../sitemap';
import { addressOf, assemble } from './assemble';
import { isPageName, isSitemapName, type SiteFolder } from './locate';
import { readPage, References, type PageFacts } from './page';
import { textOf } from './root';
import type { Site } from './site';

const MOST_PAGES = 200_000;
const MOST_FILES = 1_000_000;
const MOST_LISTED = 500_000;
const MOST_PAGE_BYTES = 10 * 1024 * 1024;

/** In a project's root, these hold sources or other copies. */
const NOT_SERVED = new Set([
  ...BUILD_FOLDERS,
  ...SERVED_FOLDERS,
  ...TEMPLATE_FOLDERS,
  'themes',
  'src',
  'test',
  'tests',
  'coverage',
  'vendor',
]);

/** Called between files. It may wait, so that other work goes first, and throws to cancel. */
export type Pause = (pagesRead: number) => Promise<void> | undefined;

const folderOf = (file: string): string => file.slice(0, file.lastIndexOf('/') + 1);

type Skipped = 'unreadable file' | 'unreadable folder' | 'link' | 'unbuilt source' | 'broken sitemap';

/** What one file gave. While its stamp is the same, so is that. */
interface Content {
  stamp?: number | undefined;
  readonly page?: PageFacts;
  readonly sitemap?: Sitemap;
  readonly cname?: string | undefined;
  readonly skipped?: Skipped;
}

/** What one walk through the folder found. */
class Walk {
  readonly files = new Set<string>();
  readonly contents = new Map<string, Content>();
  pages = 0;
  listed = 0;
  opened = 0;
  isCutShort = false;
}

/** A disk's clock moves in steps, so a file that has just changed may change again with the same time. */
const CLOCK_STEP_MS = 20;

export class SiteReader {
  private last = new Walk();
  private readonly references: References;

  constructor(
    private readonly host: Host,
    readonly place: SiteFolder,
  ) {
    this.references = new References(place.kind !== 'built');
  }

  /** Tells whether anything has changed since the last time. */
  async read(pause: Pause = () => undefined): Promise<boolean> {
    const walk = new Walk();
    const folders = [''];
    for (const folder of folders) {
      const entries = await this.host
        .list(this.pathOf(folder))
        .catch(() => void walk.contents.set(folder, { skipped: 'unreadable folder' }));
      // Another site, or another build of this one.
      const isOther = folder && this.place.kind !== 'built' && entries?.some(({ name }) => name === 'robots.txt');
      if (!entries || isOther) continue;
      for (const { name, kind } of entries) {
        walk.isCutShort ||= walk.files.size >= MOST_FILES || walk.pages >= MOST_PAGES;
        if (walk.isCutShort) break;
        const file = folder + name;
        if (!this.isInSite(folder, name)) continue;
        if (kind === 'folder') folders.push(`${file}/`);
        else if (kind === 'link') walk.contents.set(file, { skipped: 'link' });
        else if (kind === 'file') walk.files.add(file);
        if (kind === 'file' && (isPageName(name) || isSitemapName(name) || file === 'CNAME'))
          await this.take(walk, file, isSitemapName(name));
        const waiting = pause(walk.opened);
        if (waiting) await waiting;
      }
      if (walk.isCutShort) break;
    }
    await this.followIndexes(walk);
    const { files, contents } = this.last;
    this.last = walk;
    return (
      walk.opened > 0 ||
      files.size !== walk.files.size ||
      contents.size !== walk.contents.size ||
      [...walk.files].some((file) => !files.has(file))
    );
  }

  site(url: string | undefined): Site {
    const { place } = this;
    const { files, contents, isCutShort } = this.last;
    const [pages, sitemaps, reasons] = [new Map<string, PageFacts>(), new Map<string, Sitemap>(), [] as Skipped[]];
    for (const [file, { page, sitemap, skipped }] of contents) {
      if (page) pages.set(file, page);
      if (sitemap) sitemaps.set(file, sitemap);
      if (skipped) reasons.push(skipped);
    }
    const site = assemble({ files, pages, sitemaps, cname: contents.get('CNAME')?.cname, url });
    const isWhole =
      place.kind === 'built' &&
      pages.has('index.html') &&
      !isCutShort &&
      reasons.every((reason) => reason === 'broken sitemap');
    const skips = [...new Set(reasons)].map((reason) =>
      counted(reasons.filter((each) => each === reason).length, reason),
    );
    const summary = [
      `Found ${isWhole ? 'the site' : 'part of the site'} in ${place.label}: ${counted(pages.size, 'page')} and ${counted(sitemaps.size, 'sitemap')}.`,
      skips.length > 0 && `Skipped ${listed(skips, 5)}.`,
      isCutShort &&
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

  private isInSite(folder: string, name: string): boolean {
    if (/^(\.(?!well-known)|node_modules$)/.test(name)) return false;
    return folder !== '' || this.place.kind !== 'project' || !(name.startsWith('_') || NOT_SERVED.has(name));
  }

  private async take(walk: Walk, file: string, isSitemap: boolean): Promise<void> {
    walk.isCutShort ||= isSitemap && walk.listed >= MOST_LISTED;
    if (isSitemap && walk.listed >= MOST_LISTED) return;
    const path = this.pathOf(file);
    const changedAt = (await this.host.stat(path).catch(() => undefined))?.changedAt;
    let content = this.last.contents.get(file);
    if (!content || changedAt === undefined || content.stamp !== changedAt) {
      const isSettled = changedAt !== undefined && Math.abs(Date.now() - changedAt) > CLOCK_STEP_MS;
      content = await this.open(file, isSitemap).catch((): Content => ({
        skipped: isSitemap ? 'broken sitemap' : 'unreadable file',
      }));
      content.stamp = isSettled ? changedAt : undefined;
      walk.opened++;
    }
    walk.contents.set(file, content);
    walk.pages += Number(content.page !== undefined);
    walk.listed += content.sitemap?.locations.length ?? 0;
  }

  private async open(file: string, isSitemap: boolean): Promise<Content> {
    const bytes = await this.host.read(this.pathOf(file), isSitemap ? MAX_LIST_BYTES : MOST_PAGE_BYTES);
    if (isSitemap) {
      const text = await textOfList(bytes);
      if (/^\s*---|\{%|\{\{/.test(text.slice(0, 2000))) return { skipped: 'unbuilt source' };
      // Pieces of a string keep all of it in memory, and copies do not.
      return { sitemap: structuredClone(parseSitemap(text)) };
    }
    if (bytes.length > MOST_PAGE_BYTES || bytes.subarray(0, 512).includes(0)) return { skipped: 'unreadable file' };
    if (file === 'CNAME') return { cname: asText(bytes).trim().split(/\s/, 1)[0] };
    const page = readPage(asText(bytes), addressOf(folderOf(file)), this.references);
    return page ? { page } : { skipped: 'unbuilt source' };
  }

  /** Each sitemap is read once, so an index that names itself ends. */
  private async followIndexes(walk: Walk): Promise<void> {
    const follow = async (locations: readonly string[]): Promise<void> => {
      for (const location of locations) {
        const file = decoded(location.replace(/^(https?:\/\/[^/]*)?\/|[?#].*/gi, ''));
        if (walk.files.has(file) && !walk.contents.has(file)) await this.take(walk, file, true);
      }
    };
    // A sitemap may have any name, as long as robots.txt gives it.
    const hasOthers = [...walk.files].some((file) => /\.xml(\.gz)?$/i.test(file) && !walk.contents.has(file));
    const robots = hasOthers && walk.files.has('robots.txt') ? await textOf(this.host, this.pathOf('robots.txt')) : '';
    await follow(
      parse(robots).records.flatMap(({ directive, value }) =>
        directive === SITEMAP && /\.xml(\.gz)?$/i.test(value) ? value : [],
      ),
    );
    for (const { sitemap } of walk.contents.values()) if (sitemap?.kind === 'index') await follow(sitemap.locations);
  }
}
