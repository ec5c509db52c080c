import { clipped } from '../english';
import { UserError } from '../userError';
import { requireFewUrls } from './listLimits';
import { isMarkup, parseSitemap, type Sitemap } from './sitemap';
import { urlsInLines, type UrlList } from './table';

export type { UrlList };

/** Room for a title, a header and cells of several lines. */
const SPARE_LINES = 1000;

function readLines(text: string): Sitemap & Pick<UrlList, 'guess'> {
  const lines: string[] = [];
  for (const [line] of text.matchAll(/[^\r\n]+/g)) if (line.trim()) requireFewUrls(lines.push(line) - SPARE_LINES);
  const { urls, guess } = urlsInLines(lines);
  requireFewUrls(urls.length);
  return { kind: 'pages', locations: urls, guess };
}

/** One text: a sitemap, an index, a feed, a table, or a URL on each line. */
export function parseList(text: string): Sitemap & Pick<UrlList, 'guess'> {
  if (text.includes('\0')) throw new UserError('The list is not UTF-8 text. Save it as UTF-8.');
  const list = text.replace(/^\uFEFF/, '');
  const parsed = isMarkup(list) ? parseSitemap(list) : readLines(list);
  // Wrong bytes elsewhere, as in a column of titles, do no harm.
  const damaged = parsed.locations.find((location) => location.includes('\uFFFD'));
  if (damaged !== undefined)
    throw new UserError(`"${clipped(damaged, 100)}" has bytes that are not UTF-8. Save the list as UTF-8.`);
  return parsed;
}

/** Text that was typed or pasted, and so has no files beside it. */
export function readTypedList(text: string): UrlList {
  const { kind, locations, guess } = parseList(text);
  if (kind === 'index')
    throw new UserError('This is a sitemap index, which lists sitemaps and no pages. Choose its file or its address.');
  return { urls: locations, notes: [], guess };
}
