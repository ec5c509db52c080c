// A sitemap or list that the server reads, and when it has to read it again.

import { Uri, window, type TextDocument } from 'vscode';
import { THIS_SITE, type UrlReport, type UrlSource } from '../../../server/src/protocol';
import { fileNameOf } from '../files';
import { stampOf } from './stamps';

const isAddress = (location: string): boolean => /^https?:\/\//i.test(location);

function addressOf(typed: string): string | undefined {
  const text = typed.trim();
  const full = /^[a-z][a-z0-9+.-]*:(?!\d)|^[/.\\]/i.test(text) ? text : `https://${text}`;
  return isAddress(full) && URL.canParse(full) ? new URL(full).href : undefined;
}

export async function pickLocation(document: TextDocument | undefined): Promise<string | undefined> {
  const title = 'Test a sitemap or list';
  const file = { label: 'A file…', description: 'A sitemap, feed, list or CSV export, plain or .gz' };
  const address = { label: 'An address…', description: 'Fetches it, and the sitemaps that it names' };
  const site = { label: 'This site', description: 'The pages of the built site around this file' };
  const choice = await window.showQuickPick([file, address, site], { title });
  if (!choice) return undefined;
  if (choice === site) return THIS_SITE;
  if (choice === file) {
    const defaultUri = !document || document.isUntitled ? undefined : Uri.joinPath(document.uri, '..');
    return (await window.showOpenDialog({ title, defaultUri }))?.[0]?.toString();
  }
  const typed = await window.showInputBox({
    title,
    prompt: 'The address of the sitemap or list',
    placeHolder: 'https://example.com/sitemap.xml',
    value: /^[ \t]*sitemap[ \t]*:[ \t]*(https?:\/\/[^\s#]+)/im.exec(document?.getText() ?? '')?.[1],
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() === '' || addressOf(text) ? undefined : 'Type an http or https address.'),
  });
  return typed?.trim() ? addressOf(typed) : undefined;
}

let lastRevision = 0;

export class ListSource {
  private revision = ++lastRevision;
  /** The stamp of each file that this revision was read from. */
  private readonly stamps = new Map<string, string>();

  constructor(
    private readonly location: string,
    private readonly origin: 'chosen' | 'restored',
    private readonly agreedHosts: readonly string[] = [],
  ) {}

  get name(): string {
    if (this.location === THIS_SITE) return 'This site';
    if (!isAddress(this.location)) return fileNameOf(Uri.parse(this.location));
    const { origin, pathname, search } = new URL(this.location);
    return origin + pathname + search;
  }

  /** A password is never written down. */
  get locationToKeep(): string {
    return isAddress(this.location) ? this.name : this.location;
  }

  get needsConsent(): boolean {
    return this.origin === 'restored' && isAddress(this.location);
  }

  again(moreHosts: readonly string[] = []): ListSource {
    return new ListSource(this.location, 'chosen', [...this.agreedHosts, ...moreHosts]);
  }

  async report(request: (source: UrlSource) => Promise<UrlReport>): Promise<UrlReport> {
    const { location, revision, agreedHosts: network } = this;
    // The server keeps the site current.
    if (location === THIS_SITE) return request({ location, revision, network });
    const started = Date.now();
    if (!isAddress(location)) await this.note([location], Infinity);
    const report = await request({ location, revision, network });
    await this.note(report.files ?? [], started);
    if (!report.unfetchedHosts?.length) return report;
    // A missing sitemap may yet appear beside the index.
    await this.note([Uri.joinPath(Uri.parse(location), '..').toString()], started);
    return report;
  }

  async isStale(): Promise<boolean> {
    const now = await Promise.all(
      [...this.stamps].map(async ([file, before]) => ({ file, before, ...(await stampOf(Uri.parse(file))) })),
    );
    if (now.every(({ id, before }) => id === before)) return false;
    for (const { file, id } of now) this.stamps.set(file, id);
    this.revision = ++lastRevision;
    return true;
  }

  /** A file that is heard of only after it was read may have changed since `readAt`. */
  private async note(files: readonly string[], readAt: number): Promise<void> {
    const unknown = files.filter((file) => !this.stamps.has(file));
    await Promise.all(
      unknown.map(async (file) => {
        const { id, modified } = await stampOf(Uri.parse(file));
        this.stamps.set(file, modified >= readAt ? 'changed' : id);
      }),
    );
  }
}
