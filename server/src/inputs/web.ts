// One request for an address that the user gave: its redirects, its credentials, and its failures in plain words.

import { clipped } from '../english';
import { UserError } from '../userError';
import { readStream } from './bytes';
import { decoded, type Host } from './host';

const MOST_REDIRECTS = 5;

/** The user name and password in an address, and the site that they are for. */
export interface Login {
  readonly site: URL;
  readonly authorization: string;
}

export interface Answer {
  /** After any redirects. */
  readonly url: URL;
  /** That of a redirect where there were too many, or where it named no address. */
  readonly status: number;
  readonly redirects: number;
  readonly contentType: string;
  /** Only of a success. More than the limit means that it goes on. */
  readonly bytes?: Uint8Array;
  /** What became of the credentials, as a sentence to append; mostly empty. */
  readonly loginNote: string;
}

export const isWeb = (url: URL): boolean => url.protocol === 'http:' || url.protocol === 'https:';

/** Such a URL is safe to show. */
export function withoutLogin(url: URL): URL {
  const bare = new URL(url);
  bare.username = bare.password = bare.hash = '';
  return bare;
}

/** An address as a person types it, where https:// may be left out. */
export function parseAddress(address: string): { url: URL; login?: Login } {
  const typed = address.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:(\/\/|(?!\d)[^@]*$)/i.test(typed);
  const full = hasScheme ? typed : `https://${typed}`;
  const given = URL.canParse(full) ? new URL(full) : undefined;
  if (!given || !isWeb(given)) {
    const shown = typed.replace(/^(\w+:\/\/)?.*@/s, '$1…@');
    const advice = shown === typed ? '' : ' In a password, write # as %23, / as %2F and ? as %3F.';
    throw new UserError(`"${clipped(shown)}" is not an http or https address.${advice}`);
  }
  const url = withoutLogin(given);
  if (!given.username && !given.password) return { url };
  const bytes = new TextEncoder().encode(`${decoded(given.username)}:${decoded(given.password)}`);
  return { url, login: { site: url, authorization: `Basic ${btoa(String.fromCharCode(...bytes))}` } };
}

/** The same origin, or the same host after the usual step from http to https. */
const isFor = ({ site }: Login, url: URL): boolean =>
  url.origin === site.origin || (url.protocol === 'https:' && !site.port && url.host === site.host);

function loginNoteFor(login: Login | undefined, url: URL, status: number): string {
  if (login && !isFor(login, url))
    return ` The user name and password are for ${login.site.origin}, and were not sent to ${url.origin}.`;
  if (status !== 401) return '';
  return login
    ? ' The server did not accept the user name and password.'
    : ` If the site has a password, give it as ${url.protocol}//NAME:PASSWORD@${url.host}.`;
}

function causeOf(error: unknown, url: URL): string {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : undefined;
  if (!cause) return 'the request failed, or a browser did not allow it';
  const code = 'code' in cause ? String(cause.code) : '';
  const tryHttp = url.protocol === 'https:' ? `. If it is a plain server, try http://${url.host}` : '';
  if (code === 'CERT_HAS_EXPIRED') return 'its certificate has expired';
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') return 'its certificate is for another name';
  if (/CERT|UNABLE_TO_VERIFY/.test(code))
    return 'its certificate is not trusted. To trust one of your own, name its file in NODE_EXTRA_CA_CERTS';
  if (/^(ERR_SSL|ERR_TLS|EPROTO)/.test(code)) return `the server does not answer in https${tryHttp}`;
  if (code === 'ECONNREFUSED') return `the connection was refused${tryHttp}`;
  if (code === 'ECONNRESET' || code === 'UND_ERR_SOCKET') return `the server broke off the connection${tryHttp}`;
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') return `the name ${url.hostname} was not found`;
  return cause.message || code;
}

interface Options {
  readonly login: Login | undefined;
  readonly limit: number;
  readonly timeoutMs: number;
}

/** Follows as many redirects as a crawler must. Call it only for what the user has asked to fetch. */
export async function get(host: Host, start: URL, { login, limit, timeoutMs }: Options): Promise<Answer> {
  const signal = AbortSignal.timeout(timeoutMs);
  let url = start;
  try {
    for (let redirects = 0; ; redirects++) {
      const headers: HeadersInit = login && isFor(login, url) ? { authorization: login.authorization } : {};
      const response = await host.fetch(url, { redirect: 'manual', credentials: 'omit', headers, signal });
      if (response.type === 'opaqueredirect')
        throw new UserError(`${url.href} redirects, and a browser does not tell where to. Give the final address.`);
      const { status } = response;
      const contentType = response.headers.get('content-type') ?? '';
      const answer = { url, status, redirects, contentType, loginNote: loginNoteFor(login, url, status) };
      if (response.ok) return { ...answer, bytes: await readStream(response.body, limit) };
      await response.body?.cancel();
      const location = status < 400 ? response.headers.get('location') : null;
      if (location === null || redirects === MOST_REDIRECTS) return answer;
      const next = URL.canParse(location, url.href) ? new URL(location, url) : undefined;
      if (!next || !isWeb(next)) throw new UserError(`${url.href} redirects to an address that is not http or https.`);
      url = withoutLogin(next);
    }
  } catch (error) {
    if (error instanceof UserError) throw error;
    const cause = signal.aborted ? `no answer within ${timeoutMs / 1000} seconds` : causeOf(error, url);
    throw new UserError(`Could not fetch ${url.href}: ${cause}.`);
  }
}
