// One XML document: a sitemap, a sitemap index, or an RSS or Atom feed.

import { SaxesParser } from 'saxes';
import { UserError } from '../userError';
import { requireFewUrls } from './listLimits';

export interface Sitemap {
  /** The locations of an index are those of other sitemaps. */
  readonly kind: 'index' | 'pages';
  readonly locations: string[];
}

/** By the root element, where an entry's location stands. Those of images, videos and the feed itself lie elsewhere. */
const LOCATIONS = new Map([
  ['urlset', 'url/loc'],
  ['sitemapindex', 'sitemap/loc'],
  ['rss', 'channel/item/link'],
  ['RDF', 'item/link'],
  ['feed', 'entry/link'],
]);

/** The parser keeps every open element and every attribute of a tag, so both are bounded. */
const MOST_DEPTH = 100;
const MOST_BETWEEN_TAGS = 8 * 1024 * 1024;
const CHARACTERS_AT_ONCE = 65_536;

export const isMarkup = (text: string): boolean => /^\s*<([?!]|([\w.-]+:)?[a-z][\w.-]*(\s|\/?>))/i.test(text);

interface Element {
  /** From below the root. */
  readonly path: string;
  readonly base: string | undefined;
}

const resolved = (link: string, base: string | undefined): string =>
  !URL.canParse(link) && URL.canParse(link, base) ? new URL(link, base).href : link;

export function parseSitemap(xml: string): Sitemap {
  if (/^\s*<(!doctype\s+html|html)\b/i.test(xml))
    throw new UserError('This is a web page, not a sitemap or a list of URLs.');
  const locations: string[] = [];
  const open: Element[] = [];
  let [root, prefix, text] = ['', '', ''];
  let lastTagAt = 0;
  // In RSS, an item without a link may have its address as its guid.
  let item = { hasLink: false, guid: '', isPermalink: false };
  const add = (location: string): void => {
    if (location) requireFewUrls(locations.push(location));
  };

  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    const parent = open.at(-1);
    if (!parent) {
      prefix = name.slice(0, name.indexOf(':') + 1);
      root = name.slice(prefix.length);
      if (!LOCATIONS.has(root))
        throw new UserError('This XML is no sitemap: it has no <urlset>, <sitemapindex>, <rss> or <feed>.');
    }
    if (open.length === MOST_DEPTH) throw new UserError('This XML is no sitemap: it is nested too deeply.');
    const local = name.startsWith(prefix) ? name.slice(prefix.length) : name;
    const path = !parent ? '' : parent.path ? `${parent.path}/${local}` : local;
    const { href, rel = 'alternate', isPermaLink, 'xml:base': ownBase } = attributes;
    const base = ownBase === undefined ? parent?.base : resolved(ownBase, parent?.base);
    open.push({ path, base });
    if (path === LOCATIONS.get(root) && href && rel === 'alternate') add(resolved(href.trim(), base));
    if (path === 'channel/item') item = { hasLink: false, guid: '', isPermalink: false };
    if (path === 'channel/item/guid') item.isPermalink = isPermaLink !== 'false';
    [text, lastTagAt] = ['', parser.position];
  });
  parser.on('text', (more) => (text += more));
  parser.on('cdata', (more) => (text += more));
  parser.on('closetag', () => {
    const { path } = open.pop()!;
    if (path === LOCATIONS.get(root) && root !== 'feed' && text.trim()) {
      add(text.trim());
      item.hasLink = true;
    }
    if (path === 'channel/item/guid' && item.isPermalink) item.guid = text.trim();
    if (path === 'channel/item' && !item.hasLink) add(item.guid);
    [text, lastTagAt] = ['', parser.position];
  });
  parser.on('error', ({ message }) => {
    throw new UserError(`The sitemap is not valid XML, at line ${message}`);
  });

  const document = xml.trimStart();
  for (let start = 0; start < document.length; start += CHARACTERS_AT_ONCE) {
    if (start - lastTagAt > MOST_BETWEEN_TAGS) throw new UserError('This XML is no sitemap: one element is too long.');
    parser.write(document.slice(start, start + CHARACTERS_AT_ONCE));
  }
  parser.close();
  return { kind: root === 'sitemapindex' ? 'index' : 'pages', locations };
}
