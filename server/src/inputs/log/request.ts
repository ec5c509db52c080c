/** Who sent a request, and to which site. It is worked out only when asked for. */
export interface Route {
  /** The other end of the connection. */
  readonly peer: string | undefined;
  /** As in X-Forwarded-For: the nearest comes last. */
  readonly forwarded: string | undefined;
  readonly host: string | undefined;
}

/** One line of an access log. What the format lacks is absent. */
export interface LogRequest {
  /** As `Date.now` counts. */
  readonly time: number;
  /** The path and query, or a whole URL. It is empty where the request was malformed. */
  readonly target: string;
  readonly status: number | undefined;
  readonly bytes: number | undefined;
  readonly userAgent: string | undefined;
  route(): Route;
}

/** Of `GET /a HTTP/1.1`. */
export function targetOf(requestLine: string): string {
  const start = requestLine.indexOf(' ') + 1;
  const end = requestLine.lastIndexOf(' HTTP/');
  return start > 0 ? requestLine.slice(start, end >= start ? end : undefined) : '';
}

/** Logs write a dash for what is not there. */
export const given = (field: string | undefined): string | undefined =>
  field === '-' || field === '' ? undefined : field;

export const withQuery = (path: string, query: string | undefined): string =>
  given(query) && !path.includes('?') ? `${path}?${query!.replace(/^\?/, '')}` : path;

/** A piece of a string keeps all of it in memory, and a copy does not. */
export const copyOf = (text: string): string => ` ${text}`.slice(1);
