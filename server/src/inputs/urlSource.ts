// Reads a list of URLs from a file or an address, and follows a sitemap index to its sitemaps.

import { agreeing, clipped, counted, formatNumber, listed } from '../english';
import { type UrlSource } from '../protocol';
import { UserError } from '../userError';
import { BesideIndex } from './besideIndex';
import { textOfList } from './bytes';
import { decoded, isAddress, nameOf, plainPath, readBytes, STDIN, type Host } from './host';
import { LIST_TOO_LARGE, MAX_LIST_BYTES, requireFewUrls } from './listLimits';
import { parseList, type UrlList } from './urlList';
import { get, isWeb, parseAddress, withoutLogin, type Login } from './web';

export interface SourcedList extends UrlList {
  /** The paths that were read, or tried. */
  readonly files: string[];
  /** The sitemaps that only the network could give, where its use was not agreed to. */
  readonly unfetched: URL[];
  /** Why each sitemap that could not be read is missing from `urls`. */
  readonly failures: string[];
}

const MOST_SITEMAPS = 5000;
/** A server that is down should not be waited for once for each of its sitemaps. */
const MOST_FAILURES = 5;
const TIMEOUT_MS = 60_000;

/** A path or an address. */
type Location = string | URL;

type Document = ReturnType<typeof parseList> & { readonly place: Location };

const labelOf = (place: Location): string => (typeof place === 'string' ? place : clipped(place.href, 200));

export const describeUnfetched = (urls: readonly URL[]): string =>
  `${counted(urls.length, 'sitemap')} of the index ${agreeing(urls, 'is', 'are')} not beside it, and ${agreeing(urls, 'was', 'were')} not fetched: ${listed(urls.map(labelOf), 2)}.`;

async function download(host: Host, url: URL, login: Login | undefined): Promise<[Uint8Array, URL]> {
  const answer = await get(host, url, { login, limit: MAX_LIST_BYTES, timeoutMs: TIMEOUT_MS });
  if (answer.bytes) return [answer.bytes, answer.url];
  const cause = answer.status < 400 ? 'its redirects lead to no file' : `status ${answer.status}`;
  throw new UserError(`Could not fetch ${labelOf(url)}: ${cause}.${answer.loginNote}`);
}

/** The document's `place` is where any redirects led. */
async function readDocument(host: Host, asked: Location, login: Login | undefined): Promise<Document> {
  const [bytes, place] =
    typeof asked === 'string'
      ? [await readBytes(host, asked, MAX_LIST_BYTES, LIST_TOO_LARGE), asked]
      : await download(host, asked, login);
  try {
    const text = await textOfList(bytes);
    if (!text.trim()) throw new UserError('The list is empty.');
    // Pieces of a string keep all of it in memory, and copies do not.
    return { ...structuredClone(parseList(text)), place };
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${labelOf(asked)}: ${error.message}`) : error;
  }
}

/** An entry should be a full URL. In a file, one that is not can still name a file beside it. */
function entryUrl(location: string, index: Location): URL | undefined {
  const base = typeof index === 'string' ? 'file:///' : index.href;
  return URL.canParse(location, base) ? withoutLogin(new URL(location, base)) : undefined;
}

/**
 * The pages of a list, a sitemap or an index. The network is used if `location` is an address, or as `network` allows.
 * The caller must tell the user of `unfetched` and `failures`, since the list is then not whole.
 */
export async function readUrlSource(host: Host, location: string, network: UrlSource['network']): Promise<SourcedList> {
  const address = isAddress(location) ? parseAddress(location) : undefined;
  const root = address?.url ?? (location === STDIN ? location : host.absolute(location));
  const beside = typeof root === 'string' && root !== STDIN ? new BesideIndex(host, root) : undefined;
  const list: SourcedList = { urls: [], notes: [], files: [], unfetched: [], failures: [] };
  const queue: Location[] = [root];
  const seen = new Set([String(root)]);
  const mayFetch = (url: URL): boolean =>
    address !== undefined || (typeof network === 'boolean' ? network : network.includes(url.host));
  let characters = 0;
  let guess: string | undefined;

  async function follow({ locations, place: index }: Document): Promise<void> {
    const tooMany = new UserError(
      `The index names more than ${formatNumber(MOST_SITEMAPS)} sitemaps. Test it in parts.`,
    );
    if (locations.length > MOST_SITEMAPS) throw tooMany;
    const urls = locations.map((entry) => entryUrl(entry, index));
    const files =
      typeof index === 'string'
        ? await beside?.find(
            index,
            urls.filter((url) => !!url),
          )
        : undefined;
    for (const [at, url] of urls.entries()) {
      const file = url && files?.get(url.href);
      const key = file ?? url?.href ?? locations[at]!;
      if (seen.has(key)) continue;
      if (seen.add(key).size > MOST_SITEMAPS + 1) throw tooMany;
      if (file && !guess && (url.search || !plainPath(file).endsWith(decoded(url.pathname))))
        guess = `Going by file names, ${nameOf(file)} was read for ${labelOf(url)}. To be sure, name the sitemaps themselves.`;
      if (file) queue.push(file);
      else if (url && isWeb(url)) (mayFetch(url) ? queue : list.unfetched).push(url);
      else
        list.failures.push(
          `${nameOf(String(index))} names "${clipped(locations[at]!, 100)}", which is neither beside it nor an http or https address.`,
        );
    }
  }

  const read = new Set<string>();
  for (const place of queue) {
    if (list.failures.length >= MOST_FAILURES) break;
    if (typeof place === 'string') list.files.push(place);
    const document = await readDocument(host, place === root && !address ? location : place, address?.login).catch(
      (error: unknown) => {
        if (place === root || !(error instanceof UserError)) throw error;
        list.failures.push(error.message);
      },
    );
    if (!document) continue;
    const found = typeof place === 'string' ? place : document.place;
    // Two addresses may redirect to one sitemap.
    if (read.has(String(found))) continue;
    read.add(String(found));
    for (const entry of document.locations) characters += entry.length;
    if (characters > MAX_LIST_BYTES) throw new UserError(LIST_TOO_LARGE);
    guess ??= document.guess;
    if (document.kind === 'index') await follow({ ...document, place: found });
    else for (const url of document.locations) requireFewUrls(list.urls.push(url));
  }

  if (list.failures.length >= MOST_FAILURES)
    list.failures.splice(MOST_FAILURES, Infinity, `Reading stopped after ${MOST_FAILURES} failures.`);
  return { ...list, guess };
}
