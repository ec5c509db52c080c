import type { Reading } from '../readings';

const LONE_SURROGATE = /\p{Surrogate}/gu;

/** For white space, wildcards and other characters that no URL holds as they are. */
export function percentEncode(text: string): string {
  return encodeURIComponent(text.replace(LONE_SURROGATE, '\uFFFD')).replaceAll('*', '%2A');
}

/** Anything but visible ASCII, and `%` and `#`. Most patterns and URLs have none, and need no work. */
const NEEDS_WORK = /[^!"$&-~]/;
const INVISIBLE_OR_NOT_ASCII = /[^!-~]+/g;
const ESCAPE = /%[0-9a-f]{2}/gi;

function decodeUnreserved(escape: string): string {
  const character = String.fromCharCode(parseInt(escape.slice(1), 16));
  return /[\w.~-]/.test(character) ? character : escape.toUpperCase();
}

export const readsAlike = (pattern: string): boolean => !NEEDS_WORK.test(pattern);

/** A pattern as a reading compares and measures it. */
export function normalisePattern(pattern: string, reading: Reading): string {
  if (readsAlike(pattern)) return pattern;
  return reading.decodes
    ? pattern.replace(ESCAPE, decodeUnreserved).replace(INVISIBLE_OR_NOT_ASCII, percentEncode)
    : pattern.replace(ESCAPE, (escape) => escape.toUpperCase()).replace(/[\x80-\uFFFF]+/g, percentEncode);
}

/** Makes an escaped `*` or `$` equal to the literal character. Patterns need their wildcards split off first. */
export function decodeSpecials(text: string): string {
  return text.includes('%2') ? text.replaceAll('%2A', '*').replaceAll('%24', '$') : text;
}

const ORIGIN = /(?:https?:\/\/|ftp:\/\/)[^/?#\s]+|(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?(?=\/)|www\.[\w.-]+$/iy;

/** Where the path of a URL starts, or -1 where the text is neither a URL nor a path. */
function pathStart(url: string): number {
  if (url.charCodeAt(0) === 47) return 0;
  ORIGIN.lastIndex = 0;
  return ORIGIN.test(url) ? ORIGIN.lastIndex : -1;
}

/** A second line, a second URL, or a number after a file name. */
const GOES_ON = /[\r\n]|\s(\/|https?:\/\/)|(\/|\.[a-z]\w{1,4})\s[\d.,%-]+$/i;

export const isUrl = (text: string): boolean => startsAsUrl(text) && !(/\s/.test(text) && GOES_ON.test(text.trim()));

export function startsAsUrl(text: string): boolean {
  const url = text.trim();
  const start = pathStart(url);
  return start >= 0 && /^([/?#]|$)/.test(url.charAt(start));
}

/** The host of an absolute URL, with its port, in lower case. */
export function hostOf(text: string): string | undefined {
  const url = text.trim();
  const start = pathStart(url);
  if (start <= 0) return undefined;
  const origin = url.slice(0, start);
  return origin.slice(Math.max(origin.lastIndexOf('/'), origin.lastIndexOf('@')) + 1).toLowerCase();
}

/** The path and query of a URL, as written. */
export function pathOf(text: string): string {
  const url = text.trim();
  const start = pathStart(url);
  const path = start > 0 ? url.slice(start) : url;
  return path.charCodeAt(0) === 47 ? path : `/${path}`;
}

/** What rules are matched against: the path and query, encoded as a crawler would request them. */
export function subjectOf(url: string, reading: Reading): string {
  const path = pathOf(url);
  if (!NEEDS_WORK.test(path)) return path;
  const requested = path.split('#', 1)[0]!.replace(INVISIBLE_OR_NOT_ASCII, percentEncode);
  return reading.decodes ? decodeSpecials(requested.replace(ESCAPE, decodeUnreserved)) : requested;
}
