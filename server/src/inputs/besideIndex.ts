// Finds the files that a sitemap index on disk means by its addresses.

import { decoded, joinPath, parentOf, plainPath, type FolderEntry, type Host } from './host';

interface Match {
  readonly url: URL;
  readonly path: string;
  /** The file's path ends in the whole of the URL's, so more than its name agrees. */
  readonly isExact: boolean;
}

/** The same sitemap may be named with http and with https. */
const identityOf = ({ host, pathname, search }: URL): string => host + pathname + search;

export class BesideIndex {
  private readonly listings = new Map<string, Promise<Map<string, FolderEntry['kind']>>>();
  /** The address that each file stands for. One file never answers for two, or the second would go untested. */
  private readonly owners = new Map<string, string>();
  /** The hosts whose sitemaps have been found here. */
  private readonly hosts = new Set<string>();

  /** `root` is the absolute path of the index that the user chose. */
  constructor(
    private readonly host: Host,
    private readonly root: string,
  ) {}

  /** The files of those entries of one index that have one, by `href`. */
  async find(index: string, entries: readonly URL[]): Promise<Map<string, string>> {
    const byFile = new Map<string, Match[]>();
    for (const url of entries) {
      const match = await this.match(index, url);
      if (!match) continue;
      if (match.path !== this.root) this.hosts.add(url.host);
      if (!byFile.get(match.path)?.push(match)) byFile.set(match.path, [match]);
    }
    const isOneSite = new Set(entries.map((url) => url.host)).size === 1;
    const found = new Map<string, string>();
    for (const [path, matches] of byFile) {
      // /en/sitemap.xml, sitemap.xml?page=2 and another site's sitemap.xml are not the index naming itself.
      const exact = matches.filter(
        ({ url, isExact }) => isExact && (path !== this.root || isOneSite || this.hosts.has(url.host)),
      );
      const claims = new Set(
        (exact.length > 0 || path === this.root ? exact : matches).map(({ url }) => identityOf(url)),
      );
      if (claims.size === 1 && !this.owners.has(path)) this.owners.set(path, [...claims][0]!);
      for (const { url } of matches) if (this.owners.get(path) === identityOf(url)) found.set(url.href, path);
    }
    return found;
  }

  /** By the URL's whole path, then by ever less of it, down to the file name. */
  private async match(index: string, url: URL): Promise<Match | undefined> {
    const names = url.pathname.split('/').filter(Boolean).map(decoded);
    for (let skipped = 0; skipped < names.length; skipped++) {
      for (const folder of new Set([parentOf(index), parentOf(this.root)])) {
        const path = await this.fileAt(folder, names.slice(skipped));
        if (path) return { url, path, isExact: !url.search && plainPath(path).endsWith(`/${names.join('/')}`) };
      }
    }
    return undefined;
  }

  /** Only names that a folder lists are followed, and no links, so nothing leads out of it. */
  private async fileAt(folder: string, names: readonly string[]): Promise<string | undefined> {
    let path = folder;
    for (const [at, name] of names.entries()) {
      if ((await this.listing(path)).get(name) !== (at === names.length - 1 ? 'file' : 'folder')) return undefined;
      path = joinPath(path, name);
    }
    return path;
  }

  private listing(folder: string): Promise<Map<string, FolderEntry['kind']>> {
    const listing =
      this.listings.get(folder) ??
      this.host.list(folder).then((entries) => new Map(entries.map(({ name, kind }) => [name, kind])));
    this.listings.set(folder, listing);
    return listing;
  }
}
