import type { LiveFile } from '../protocol';
import { CRAWLED_BYTES } from '../syntax/limits';
import { UserError } from '../userError';
import type { Host } from './host';
import { clipped } from '../english';

const MOST_REDIRECTS = 5;
const TIMEOUT_MS = 10_000;

/** Enough to show what crawlers read, and that the file goes on. */
const MOST_BYTES = 2 * CRAWLED_BYTES;

const isWeb = (url: URL): boolean => url.protocol === 'http:' || url.protocol === 'https:';

/** The robots.txt that governs an address as a person types it. */
function robotsUrlOf(address: string): URL | undefined {
  const typed = address.trim();
  const full = /^[a-z][a-z0-9+.-]*:(?!\d)/i.test(typed) ? typed : `https://${typed}`;
  const url = URL.canParse(full) ? new URL(full) : undefined;
  return url && isWeb(url) ? new URL('/robots.txt', url.origin) : undefined;
}

/** Fetches a site's robots.txt as a crawler would. Call it only when the user asks. */
export async function fetchLiveFile(host: Host, address: string, timeoutMs = TIMEOUT_MS): Promise<LiveFile> {
  let url = robotsUrlOf(address);
  if (!url) throw new UserError(`"${clipped(address)}" is not an http or https address.`);
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    for (let redirects = 0; ; redirects++) {
      const response: Response = await host.fetch(url, { redirect: 'manual', credentials: 'omit', signal });
      if (response.type === 'opaqueredirect')
        throw new UserError(`${url.href} redirects, and a browser does not tell where to. Give the final address.`);
      if (response.ok) return await readFile(url, response);
      await response.body?.cancel();
      const location = response.status < 400 ? response.headers.get('location') : null;
      if (location === null) return withoutFile(url, response.status);
      if (redirects === MOST_REDIRECTS)
        return allowingAll(url, response.status, 'crawlers give up after five redirects and find no robots.txt');
      url = new URL(location, url);
      if (!isWeb(url)) throw new UserError('The site redirects to an address that is not http or https.');
    }
  } catch (error) {
    if (error instanceof UserError) throw error;
    const cause =
      error instanceof Error && error.cause instanceof Error
        ? error.cause.message
        : 'the request failed, or a browser did not allow it';
    const reason = signal.aborted ? `no answer within ${timeoutMs / 1000} seconds` : cause;
    throw new UserError(
      `Could not fetch ${url.href}: ${reason}. A crawler that cannot reach the file takes everything as blocked.`,
    );
  }
}

async function readFile(url: URL, response: Response): Promise<LiveFile> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const reader = response.body?.getReader();
  let size = 0;
  while (reader && size <= MOST_BYTES) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    size += value.length;
  }
  await reader?.cancel();
  const cut = size > MOST_BYTES ? ' It is too long to show whole, and they read only its first 512,000 bytes.' : '';
  const text = await new Blob(chunks).slice(0, MOST_BYTES).text();
  return {
    url: url.href,
    status: response.status,
    meaning: `Status ${response.status}: crawlers obey this file.${cut}`,
    text,
  };
}

function allowingAll(url: URL, status: number, reason: string): LiveFile {
  const meaning = `Status ${status}: ${reason}, so everything is allowed.`;
  return { url: url.href, status, meaning, text: `# ${meaning}\n` };
}

function withoutFile(url: URL, status: number): LiveFile {
  if (status < 500 && status !== 429) return allowingAll(url, status, 'crawlers find no robots.txt');
  const meaning = `Status ${status}: ${status === 429 ? 'Google takes' : 'crawlers take'} everything as blocked, or use an older copy, until the server answers properly.`;
  return { url: url.href, status, meaning, text: `# ${meaning}\nUser-agent: *\nDisallow: /\n` };
}
