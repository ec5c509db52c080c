import { SaxesParser } from 'saxes';
import { formatNumber } from '../english';
import { UserError } from '../userError';

const MOST_URLS = 200_000;

/** The entries of a sitemap, or the lines of a list. */
export function readUrlList(text: string): string[] {
  const list = text.trim();
  if (list.includes('\0')) throw new UserError('The list is not UTF-8 text. Save it as UTF-8.');
  const urls = /^<(\?xml|!--|urlset|sitemapindex)/.test(list)
    ? readSitemap(list)
    : list
        .split(/[\r\n]+/)
        .map((line) => line.trim())
        .filter(Boolean);
  if (urls.length > MOST_URLS)
    throw new UserError(`The list has more than ${formatNumber(MOST_URLS)} URLs. Test it in parts.`);
  return urls;
}

function readSitemap(xml: string): string[] {
  const urls: string[] = [];
  const open: string[] = [];
  let text = '';
  const parser = new SaxesParser();
  parser.on('opentag', ({ name }) => {
    const local = name.slice(name.indexOf(':') + 1);
    if (open.length === 0 && local === 'sitemapindex')
      throw new UserError('This is a sitemap index, which lists sitemaps and no pages. Choose one of those sitemaps.');
    if (open.length === 0 && local !== 'urlset') throw new UserError('This XML is no sitemap: it has no <urlset>.');
    open.push(local);
    text = '';
  });
  parser.on('text', (more) => (text += more));
  parser.on('cdata', (more) => (text += more));
  parser.on('closetag', () => {
    // The <loc> of an image or a video lies deeper than a page's.
    if (open.pop() === 'loc' && open.length === 2) urls.push(text.trim());
  });
  parser.on('error', ({ message }) => {
    throw new UserError(`The sitemap is not valid XML, at line ${message}`);
  });
  parser.write(xml).close();
  return urls;
}
