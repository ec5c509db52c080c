// From files to URLs.

import { hostOf, pathOf, percentEncode } from '../../engine/matching/url';
import { decoded } from '../host';
import type { Sitemap } from '../sitemap';
import type { PageFacts, Reference } from './page';
import { Judged, type Page, type Resource, type Site } from './site';

interface Contents {
  readonly files: ReadonlySet<string>;
  readonly pages: ReadonlyMap<string, PageFacts>;
  readonly sitemaps: ReadonlyMap<string, Sitemap>;
  readonly cname: string | undefined;
  /** Where the project says that the site is served. */
  readonly url: string | undefined;
}

export const siteNameOf = (url: string): string | undefined => hostOf(url)?.replace(/^www\./, '');

/** `siteNameOf`, for long runs of URLs on one host. */
function siteNamer(): (url: string) => string | undefined {
  let [origin, name]: (string | undefined)[] = [];
  return (url) => {
    if (!origin || !url.startsWith(origin)) [origin, name] = [/^https?:\/\/[^/]+\//.exec(url)?.[0], siteNameOf(url)];
    return name;
  };
}

/** Error pages, and files that only prove who owns the site. */
const NO_PAGE =
  /(^|\/)(_?404|500|_not-found)(\/index)?\.html?$|^(google[\da-f]{10,}|yandex_\w+|baidu_verify_[\w-]+|naver\w{20,})\.html$/i;

function commonest(names: Iterable<string | undefined>): string | undefined {
  const counts = new Map<string, number>();
  for (const name of names) if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

const TO_ESCAPE = /[^\w./~!$&'()*+,;=:@[\]-]+/g;

export const addressOf = (file: string): string =>
  `/${file.search(TO_ESCAPE) < 0 ? file : file.replace(TO_ESCAPE, percentEncode)}`;

/** The paths at which servers commonly answer with this file, the plainest first. */
function addressesOf(file: string): string[] {
  const path = addressOf(file);
  if (!/\/index\.html?$/i.test(path)) return [path, path.replace(/\.html?$/i, '')];
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  return folder === '/' ? [folder, path] : [folder, folder.slice(0, -1), path];
}

const sameness = (path: string): string => (path.includes('%') ? decoded(path) : path);

/** A page that was first published elsewhere names that place, which says nothing of this site. */
const isOwnAddress = (file: string, canonical: string): boolean =>
  addressesOf(file).some((address) => sameness(pathOf(canonical)).endsWith(sameness(address)));

/** The sub-path that the site is served under. Only the project's word, or two signs that agree, make it other than `/`. */
function baseOf({ pages, files, url }: Contents, listed: readonly string[]): string {
  const asFolder = (address: string): string =>
    pathOf(address)
      .replace(/index\.html$/, '')
      .replace(/\/?$/, '/');
  if (url) return asFolder(url);
  const home = pages.get('index.html');
  const canonical = home?.isRedirect ? undefined : home?.canonical;
  const shortest = listed.reduce((a, b) => (b.length < a.length ? b : a), listed[0] ?? '');
  const isOnGitHub = /\.github\.io\//.test(canonical ?? shortest);
  if (!home || !(canonical || isOnGitHub)) return '/';
  const base = asFolder(canonical ?? shortest);
  const isUnder = (each: string): boolean => `${pathOf(each)}/`.startsWith(base);
  // A home page in /en/ is one thing, and a site whose every URL starts with /repo/ another.
  const isOwnPage = (file: string): boolean => file.startsWith(base.slice(1)) || file === `${base.slice(1, -1)}.html`;
  if (base === '/' || [...files].some(isOwnPage) || !listed.every(isUnder)) return '/';
  // One canonical link alone may point to a translation, or to where the page was first published.
  const agrees = (page: PageFacts): boolean =>
    (page !== home && page.canonical !== undefined && isUnder(page.canonical)) ||
    page.references.some((reference) => isUnder(reference.url));
  return listed.length > 0 || isOnGitHub || [...pages.values()].some(agrees) ? base : '/';
}

export function assemble(contents: Contents): Omit<Site, 'label' | 'isWhole' | 'summary' | 'uriOf'> {
  const nameOf = siteNamer();
  const lists = [...contents.sitemaps].filter(([, { kind }]) => kind !== 'index');
  const locations = ([] as string[]).concat(...lists.map(([, sitemap]) => sitemap.locations));
  const onDisk = [...contents.pages].filter(([file]) => !NO_PAGE.test(file));
  const canonicalHost = commonest(
    onDisk.map(([file, { canonical }]) => (canonical && isOwnAddress(file, canonical) ? nameOf(canonical) : undefined)),
  );
  const stated = [
    contents.url && siteNameOf(contents.url),
    contents.cname && siteNameOf(`https://${contents.cname}`),
    canonicalHost,
  ];
  const hosts = [...new Set(stated.filter((host): host is string => Boolean(host)))];
  const own = new Set([undefined, ...hosts, commonest(locations.map(nameOf))]);

  const listed = new Map<string, Page>();
  for (const [sitemap, { locations: urls }] of lists) {
    for (const location of urls) {
      if (!own.has(nameOf(location))) continue;
      const url = pathOf(location);
      listed.set(sameness(url), { url, sitemap });
    }
  }

  const base = baseOf(contents, locations);
  const servedAt = (file: string): string[] =>
    base === '/' ? addressesOf(file) : addressesOf(file).map((address) => base + address.slice(1));

  // A page's address is the one that it or a sitemap states, or else has the form that most others have.
  const formOf = (file: string, { canonical }: PageFacts): number => {
    const addresses = servedAt(file).map(sameness);
    const at = canonical ? addresses.indexOf(sameness(pathOf(canonical))) : -1;
    return at >= 0 ? at : addresses.findIndex((address) => listed.has(address));
  };
  const forms = onDisk.map(([file, facts]) => formOf(file, facts));
  const isIndex = (file: string): boolean => /(^|\/)index\.html?$/i.test(file);
  const [usualForIndex, usualForOther] = [true, false].map((kind) =>
    Number(
      commonest(
        onDisk.map(([file], at) =>
          forms[at]! >= 0 && file !== 'index.html' && isIndex(file) === kind ? String(forms[at]) : undefined,
        ),
      ) ?? 0,
    ),
  );

  const loaders = new Map<Reference, number[]>();
  const pages = onDisk.map(([file, { references, noindex, isRedirect }], at): Page => {
    const usual = file === 'index.html' ? 0 : isIndex(file) ? usualForIndex! : usualForOther!;
    const addresses = servedAt(file);
    const url = addresses[forms[at]! >= 0 ? forms[at]! : usual] ?? addresses[0]!;
    const key = sameness(url);
    const entry = listed.get(key);
    listed.delete(key);
    for (const reference of references) if (!loaders.get(reference)?.push(at)) loaders.set(reference, [at]);
    return { url: entry?.url ?? url, file, sitemap: entry?.sitemap, noindex, isRedirect };
  });

  const resources = new Map<string, Resource>();
  for (const [{ kind, url: written }, loading] of loaders) {
    if (!own.has(siteNameOf(written))) continue;
    const url = pathOf(written);
    // A copy has none of the spare room of an array that grew.
    resources.set(`${kind} ${url}`, {
      url,
      kind,
      pages: resources.get(`${kind} ${url}`)?.pages.concat(loading) ?? loading.slice(),
    });
  }
  return {
    pages: new Judged(pages.concat([...listed.values()])),
    resources: new Judged([...resources.values()]),
    files: contents.files,
    sitemaps: [...contents.sitemaps.keys()],
    hosts,
    base,
  };
}
