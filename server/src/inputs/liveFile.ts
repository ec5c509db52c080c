// What a site's answer to a request for its robots.txt means to crawlers.

import type { LiveFile } from '../protocol';
import { isRobotsFileName } from '../syntax/fileNames';
import { foreignFormat } from '../syntax/foreign';
import { CRAWLED_BYTES } from '../syntax/limits';
import { parse } from '../syntax/parse';
import { asText, nameOf, type Host } from './host';
import { get, parseAddress, type Answer } from './web';

const TIMEOUT_MS = 10_000;

/** Enough to show what crawlers read, and that the file goes on. */
const MOST_BYTES = 2 * CRAWLED_BYTES;

const ROOT_FILE = '/robots.txt';
const BLOCK_ALL = 'User-agent: *\nDisallow: /\n';
const LOGIN_PAGE = /(^|[^a-z])(log[-_]?[io]n|sign[-_]?in|sso|o?auth\w*|password)([^a-z]|$)/i;

/** A `meaning` completes "Status 200: …". Without a `text`, it is shown as a comment above any `rules`. */
type Judgement = Pick<LiveFile, 'outcome' | 'meaning'> & { readonly text?: string; readonly rules?: string };

const unsure = (meaning: string): Judgement => ({ outcome: 'unsure', meaning });

const isAtLogin = ({ url, redirects }: Answer): boolean => redirects > 0 && LOGIN_PAGE.test(url.pathname);

const AT_LOGIN = unsure(
  'the request was redirected to a login page, so it does not show the robots.txt. Let /robots.txt through without a login.',
);

function judgeBody(answer: Answer, bytes: Uint8Array, asked: URL): Judgement {
  const text = asText(bytes.subarray(0, MOST_BYTES));
  const file = parse(text);
  const foreign = foreignFormat(file);
  const hasDirective = file.records.some((line) => line.directive);
  const hasOtherText = file.lines.some((line) => line.kind === 'record' || line.kind === 'unparsable');
  const isElsewhere = answer.redirects > 0 && !isRobotsFileName(nameOf(answer.url.href));
  const isCalledHtml = /html/i.test(answer.contentType);
  // Many servers call a true robots.txt HTML, so its content decides first.
  const isNoFile = foreign ? foreign !== 'UTF-16' : !hasDirective && hasOtherText && (isCalledHtml || isElsewhere);
  if (isAtLogin(answer) && (isNoFile || !hasDirective)) return AT_LOGIN;
  if (isNoFile) {
    const what = foreign === 'HTML' || (!foreign && isCalledHtml) ? 'a web page (HTML)' : (foreign ?? 'other text');
    return unsure(
      `the ${isElsewhere ? 'redirect leads to' : 'answer is'} ${what}, not a robots.txt. It may be a login, error or fallback page that crawlers do not get. If they do, they find no robots.txt in it.`,
    );
  }
  // Firewalls answer 202 and the like with an empty challenge.
  if (!hasDirective && answer.status !== 200 && answer.status !== 204)
    return unsure('the answer holds no robots.txt, and may be meant for this request alone.');
  const cut =
    bytes.length > MOST_BYTES ? ' It is too long to show whole, and they read only its first 512,000 bytes.' : '';
  const use =
    asked.pathname !== ROOT_FILE
      ? `crawlers read only ${ROOT_FILE}, and would obey this file if it were there.`
      : foreign
        ? 'the file is saved as UTF-16, which Google cannot read.'
        : 'crawlers obey this file.';
  return { outcome: 'file', meaning: use + cut, text };
}

function judgeStatus(answer: Answer, asked: URL): Judgement {
  const { status, redirects } = answer;
  if (isAtLogin(answer)) return AT_LOGIN;
  if (status >= 500)
    return {
      outcome: 'failing',
      meaning: 'crawlers take everything as blocked, or use an older copy, until the server answers properly.',
      rules: BLOCK_ALL,
    };
  if (status === 429)
    return {
      ...unsure('too many requests, maybe only from here. If Google gets the same, it takes everything as blocked.'),
      rules: BLOCK_ALL,
    };
  if (status < 400)
    return unsure(
      redirects < 5
        ? 'the redirect names no address, so no robots.txt was sent.'
        : 'Google gives up after five redirects and finds no robots.txt, and other crawlers may go on. Shorten the chain.',
    );
  if (status !== 404 && status !== 410)
    return unsure(
      'the server refused this request, and may answer crawlers otherwise, so their rules are unknown. A crawler that is refused too takes the site to have no robots.txt.',
    );
  return asked.pathname === ROOT_FILE
    ? { outcome: 'missing', meaning: 'crawlers find no robots.txt, so everything is allowed.' }
    : unsure(`there is no such file. Crawlers read only ${ROOT_FILE}.`);
}

/** Fetches the .txt file that an address names, or else the robots.txt that governs it. Only when the user asks. */
export async function fetchLiveFile(host: Host, address: string, timeoutMs = TIMEOUT_MS): Promise<LiveFile> {
  const { url, login } = parseAddress(address);
  const asked = /\.txt$/i.test(url.pathname) ? url : new URL(ROOT_FILE, url);
  const answer = await get(host, asked, { login, limit: MOST_BYTES, timeoutMs });
  const judged = answer.bytes ? judgeBody(answer, answer.bytes, asked) : judgeStatus(answer, asked);
  const { outcome, text, rules = '' } = judged;
  const { status, loginNote } = answer;
  const withLogin =
    login && !loginNote && outcome === 'file' ? ' It was asked for with your password, which crawlers lack.' : '';
  const meaning = `Status ${status}: ${judged.meaning}${loginNote}${withLogin}`;
  return { url: answer.url.href, status, outcome, meaning, text: text ?? `# ${meaning}\n${rules}` };
}
