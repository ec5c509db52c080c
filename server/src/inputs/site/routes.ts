// The site of a Next.js project, from the names of its files. Only next.config is opened.

import { counted, formatNumber } from '../../english';
import { type Addressing } from '../../sources/nextConfig';
import { messageOf } from '../../userError';
import { asText, joinPath, readBytes, type Host } from '../host';
import { addressOf } from './assemble';
import { isPageName, type SiteFolder } from './locate';
import type { Pause } from './reader';
import { Judged, type Page, type Resource, type Site } from './site';

const MOST_FILES = 200_000;
const MOST_CONFIG_BYTES = 1024 * 1024;
const ROOTS = ['app/', 'pages/', 'src/app/', 'src/pages/', 'public/'];
const CONFIGS = ['js', 'mjs', 'ts', 'mts', 'cjs'].map((ending) => `next.config.${ending}`);

const USUAL_ENDINGS = ['tsx', 'ts', 'jsx', 'js', 'mdx', 'md'];
const USUAL_ADDRESSING: Addressing = { trailingSlash: false, basePath: '' };

const isInRoots = (file: string): boolean => ROOTS.some((root) => `${file}/`.startsWith(root));

/** The segments of the route that a file makes, if it makes one. */
function routeOf(file: string, endings: readonly string[] = USUAL_ENDINGS): string[] | undefined {
  const ending = endings.find((each) => file.endsWith(`.${each}`));
  const [, router, path] = (ending && /^(?:src\/)?(app|pages)\/(.+)$/.exec(file.slice(0, -ending.length - 1))) || [];
  const steps = path?.split('/') ?? [];
  if (router === 'pages') {
    if (/^(api\/|(_app|_document|_error|404|500)$)|\.d$/.test(path!)) return undefined;
    return steps.at(-1) === 'index' ? steps.slice(0, -1) : steps;
  }
  // A private folder, or a route that only intercepts another.
  if (steps.pop() !== 'page' || steps.some((step) => /^(_|\(\.+\))/.test(step))) return undefined;
  return steps.filter((step) => !/^(\(.*\)$|@)/.test(step)).map((step) => step.replace(/^%5F/i, '_'));
}

export class RouteReader {
  private files: string[] = [];
  private addressing = USUAL_ADDRESSING;
  private stamp = '';
  private failure: string | undefined;

  constructor(
    private readonly host: Host,
    readonly place: SiteFolder,
  ) {}

  /** Tells whether anything has changed since the last time. */
  async read(pause: Pause = () => undefined): Promise<boolean> {
    const [config, files] = [await this.config(), await this.list(pause)];
    const stamp = JSON.stringify([config, files]);
    if (stamp === this.stamp) return false;
    [this.stamp, this.files, this.addressing, this.failure] = [stamp, files, USUAL_ADDRESSING, undefined];
    try {
      if (config) this.addressing = (await import('../../sources/scripts')).readAddressing(config.text);
    } catch (error) {
      this.files = [];
      this.failure = `The routes are not checked, because of ${config!.name}. ${messageOf(error)}`;
    }
    return true;
  }

  site(): Site {
    const { trailingSlash, basePath, pageExtensions } = this.addressing;
    const pages = new Map<string, Page>();
    const resources: Resource[] = [];
    for (const file of this.files) {
      const route = routeOf(file, pageExtensions);
      // `[[...slug]]` also answers at its folder.
      const routes = route?.at(-1)?.startsWith('[[...') ? [route.slice(0, -1), route] : route ? [route] : [];
      for (const steps of routes) {
        const url = basePath + addressOf(steps.join('/') + (trailingSlash && steps.length > 0 ? '/' : ''));
        if (!pages.has(url)) pages.set(url, { url, file });
      }
      if (!file.startsWith('public/')) continue;
      const url = basePath + addressOf(file.slice('public/'.length));
      if (isPageName(file)) pages.set(url, { url, file });
      else resources.push({ url, kind: 'image', pages: [] });
    }
    const limit = this.files.length >= MOST_FILES ? ` Stopped at the limit of ${formatNumber(MOST_FILES)} files.` : '';
    return {
      label: this.place.label,
      pages: new Judged([...pages.values()]),
      resources: new Judged(resources),
      files: new Set(),
      sitemaps: [],
      hosts: [],
      base: `${basePath}/`,
      isWhole: false,
      summary:
        this.failure ??
        `Found the Next.js project in ${this.place.label}: ${counted(pages.size, 'route')} and ${counted(resources.length, 'public file')}.${limit}`,
      uriOf: (file) => this.host.uriOf(joinPath(this.place.folder, file)),
    };
  }

  private async config(): Promise<{ name: string; text: string } | undefined> {
    const entries = await this.host.list(this.place.folder);
    const name = CONFIGS.find((each) => entries.some((entry) => entry.name === each && entry.kind === 'file'));
    if (name === undefined) return undefined;
    const path = joinPath(this.place.folder, name);
    return { name, text: asText(await readBytes(this.host, path, MOST_CONFIG_BYTES, 'It is larger than 1 MiB.')) };
  }

  private async list(pause: Pause): Promise<string[]> {
    const [folders, files] = [[''], [] as string[]];
    for (const folder of folders) {
      await pause(0);
      const path = folder ? joinPath(this.place.folder, folder) : this.place.folder;
      for (const { name, kind } of await this.host.list(path).catch(() => [])) {
        const file = folder + name;
        const isInside = isInRoots(file);
        if (/^(\.(?!well-known)|node_modules$)/.test(name) || !(isInside || file === 'src')) continue;
        if (kind === 'folder') folders.push(`${file}/`);
        else if (kind === 'file' && files.push(file) === MOST_FILES) return files;
      }
    }
    return files;
  }
}
