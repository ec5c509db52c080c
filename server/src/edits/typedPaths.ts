// Paths as people type them, in a prompt, a flag or a rule, turned into patterns.

import type { Meaning } from '../engine/analysis';
import { sitemapLines, type Grouping } from '../engine/groups';
import { compileRule, matchesEverything } from '../engine/matching/rule';
import { percentEncode } from '../engine/matching/url';
import { STANDARD } from '../engine/readings';
import { clipped, listed } from '../english';
import type { Action } from '../protocol';
import { parseLine } from '../syntax/parse';
import { OPENER } from '../syntax/templates';
import { UserError } from '../userError';

export interface TypedPath {
  readonly pattern: string;
  /** Where it was given as a URL. */
  readonly host: string | undefined;
  /** The other reading, where the host may be a folder, as in `socket.io/`. */
  readonly asFolder?: string;
}

const ORIGIN = /^(?:https?:)?\/\/(?:[^/?@]*@)?([^/?\s]+)/i;
const BARE_HOST = /^(localhost|\d{1,3}(?:\.\d{1,3}){3}|(?:[\w-]{1,63}\.){1,6}[a-z]{2,24})(:\d+)?(?=[/*]|$)/i;
const FILE_ENDING =
  /\.(php\d?|s?html?|as[phm]x?|jsp|cfm|cgi|do|action|pl|py|js|css|json|xml|txt|pdf|axd|app|old|bak|backup|orig|tmp|new|min|inc)$/i;
const SURELY_HOST = /^www\.|^localhost|^[\d.]+$|\.(com|org|net|edu|gov|info|example|test|com?\.[a-z]{2})$/i;

/** `shop.example/admin/` starts with a host; `index.php/admin/` and `readme.md` do not. */
function splitHost(text: string): [host: string | undefined, rest: string] {
  const origin = ORIGIN.exec(text);
  if (origin && (text[0] !== '/' || BARE_HOST.test(origin[1]!))) return [origin[1], text.slice(origin[0].length)];
  const [whole = '', name = ''] = BARE_HOST.exec(text) ?? [];
  const isHost = name !== '' && !FILE_ENDING.test(name) && (whole !== text || SURELY_HOST.test(name));
  return isHost ? [whole, text.slice(whole.length)] : [undefined, text];
}

/** One path, folder, parameter or URL. */
export function readPath(typed: string): TypedPath {
  const unquoted = /^(["'`])(.*)\1$/s.exec(typed)?.[2] ?? typed.replace(/^["`]|["`]$/g, '');
  const [host, rest] = splitHost(unquoted.replaceAll('\\', '/'));
  const path = rest.replace(/^\.{1,2}\//, '/');
  // A parameter or a file ending can come anywhere in a URL.
  const floats =
    !host && /^([?&=;]|[\w.[\]-]+=|\.\w{2,4}\$?$)/.test(path) && !/^\.(git|env|svn|hg|ssh|aws)$/.test(path);
  const pattern = /^[/*]/.test(path) ? path : floats ? `/*${path}` : `/${path}`;
  const isDoubtful = host !== undefined && unquoted.startsWith(host) && !/:/.test(host) && !SURELY_HOST.test(host);
  const encoded = (text: string): string => text.replace(/\s/g, percentEncode);
  return {
    pattern: encoded(pattern),
    host: host?.toLowerCase(),
    ...(isDoubtful && { asFolder: encoded(`/${host}${rest}`) }),
  };
}

const STARTS_PATH = /^(["'`/*]|https?:\/\/)/i;
const ENDS_PATH = /["'`/$]$/;

/** Outside quotes. In `/terms and conditions/` it is part of the path. */
const CONJUNCTION = /"[^"]*"|(?<!\S)'[^']*'|(?<!\S)(\S+)\s+(?:and|or|&&?|[+|])\s+(?=(\S))/gi;
/** Words of a sentence about paths, and marks that are no path by themselves. */
const FILLER = /^(and|or|the|also|plus|but|not|except|folders?|paths?|directory|directories|[^\p{L}\d/?*=]+)$/iu;

/** Whether what stands between two words plainly ends one path and starts another. */
function separates(left: string, between: string, right: string): boolean {
  const hasSpace = /\s/.test(between);
  // `/staff/Doe, Jane.pdf` is one file.
  if (hasSpace && /[,;]/.test(between)) return !(/.\/.*[^/]$/.test(left) && /^[\p{L}\d][^/]*\.\w{2,4}$/u.test(right));
  // `/* */` is about URLs with a space in them.
  if (left.endsWith('*') && right.startsWith('*')) return false;
  if (hasSpace) return STARTS_PATH.test(right) || (ENDS_PATH.test(left) && right.includes('/'));
  // `/*,*` and `/a/;jsessionid=` are single paths.
  if (/^[*=]/.test(right) || left.endsWith('*')) return false;
  return STARTS_PATH.test(right) || (between.includes(',') && ENDS_PATH.test(left));
}

/** Splits text where it is plainly a list. Any other comma, semicolon or space stays in its item. */
export function splitPaths(typed: string): string[] {
  const text = typed.replace(CONJUNCTION, (whole, left?: string, right?: string) =>
    left === undefined || (/^\/.*[^/,]$/.test(left) && !STARTS_PATH.test(right!)) ? whole : `${left}, `,
  );
  const items: string[] = [];
  let previous: { word: string; end: number } | undefined;
  for (const { 0: word, index } of text.matchAll(/"[^"]*"|(?<!\S)'[^']*'|[^\s,;]+/g)) {
    const between = text.slice(previous?.end ?? 0, index);
    if (!previous) items.push((between.endsWith(';') ? ';' : '') + word);
    else if (separates(previous.word, between, word)) items.push(word);
    else items[items.length - 1] += between + word;
    previous = { word, end: index + word.length };
  }
  return items;
}

/** For `/*?color=`, which matches only the first parameter of a URL, the pattern for any later one. */
export const laterParameter = (pattern: string): string | undefined =>
  /^[^?]*\*\?[\w.%[\]-]+=[^?&]*$/.test(pattern) ? pattern.replace('?', '&') : undefined;

export const isWholeSite = (pattern: string): boolean =>
  compileRule(parseLine(`Disallow: ${pattern}`), STANDARD).some(matchesEverything);

const siteOf = (host: string): string => host.replace(/^www\./, '');

const hostsByFile = new WeakMap<Grouping, readonly string[]>();

/** The hosts of the file's Sitemap lines, which are the best sign of the site that it is for. */
export function ownHosts({ standard: { grouping } }: Meaning): readonly string[] {
  let hosts = hostsByFile.get(grouping);
  if (!hosts) {
    const sitemaps = sitemapLines(grouping).filter((line) => !line.templated);
    hostsByFile.set(grouping, (hosts = [...new Set(sitemaps.flatMap((line) => readPath(line.value).host ?? []))]));
  }
  return hosts;
}

export const isOtherHost = (host: string | undefined, own: readonly string[]): boolean =>
  host !== undefined && own.length > 0 && !own.some((each) => siteOf(each) === siteOf(host));

const shown = (text: string): string => JSON.stringify(clipped(text));

/** The patterns for paths that are given one by one. */
export function patternsFor(meaning: Meaning, typed: readonly string[]): string[] {
  const paths = typed.map((text) => {
    if (!/[^\s"'`,;]/.test(text) || /[\p{Cc}#]/u.test(text.trim()) || OPENER.test(text) || /\$\{/.test(text))
      throw new UserError(`${shown(text.trim())} is no path. Give one such as /admin/, without # or line breaks.`);
    const [item, second] = splitPaths(text);
    if (second !== undefined)
      throw new UserError(`${shown(text.trim())} looks like several paths. Give each by itself.`);
    return readPath(item!);
  });
  const hosts = paths.flatMap(({ host }) => host ?? []);
  const own = hosts.length > 0 ? ownHosts(meaning) : [];
  for (const { host, pattern, asFolder } of paths) {
    if (asFolder && (own.length === 0 || isOtherHost(host, own)))
      throw new UserError(
        `Is ${clipped(host!)} a folder or a host? Write ${clipped(asFolder)} or ${clipped(pattern)}.`,
      );
    if (host && isWholeSite(pattern))
      throw new UserError(`The address of ${clipped(host)} is the whole site. Give a path on it.`);
  }
  const home = own.length > 0 ? own : hosts.slice(0, 1);
  const other = hosts.find((host) => isOtherHost(host, home));
  if (other) {
    throw new UserError(
      `${clipped(other)} has a robots.txt of its own, apart from that of ${listed(home)}. If the path is on this site, give it without the host.`,
    );
  }
  return [...new Set(paths.flatMap(({ pattern }) => [pattern, laterParameter(pattern) ?? []].flat()))];
}

/** The patterns for a list in one line, with commas or spaces between its paths. */
export function patternsInList(meaning: Meaning, list: string, action: Action = 'block'): string[] {
  const [own, opposite] = action === 'allow' ? ['allow', 'disallow'] : ['disallow', 'allow'];
  const other = new RegExp(`(?<![\\w/-])(${opposite}|user-agent|sitemap|crawl-delay)\\s*:`, 'i').exec(list)?.[1];
  if (other) throw new UserError(`Give only the paths to ${action}, without the ${other} line.`);
  const plain = list
    .replace(/[，、；]/g, ', ')
    .replace(/[“”„]/g, '"')
    .replace(/(?<!\p{L})[‘’]|[‘’](?!\p{L})/gu, "'");
  const items = splitPaths(
    plain.replace(/^\s*\[(.*)\]\s*$/, '$1').replace(new RegExp(`\\b${own}:`, 'gi'), ' '),
  ).flatMap((item) => {
    if (/^["'`]/.test(item) || !/.[\s,;]/.test(item)) return item;
    if (!item.includes('/')) return item.split(/[\s,;]+/).filter(Boolean);
    throw new UserError(`Is ${shown(item)} one path or several? Start each path with /, or put one path in quotes.`);
  });
  const filler = items.length > 1 && items.find((item) => FILLER.test(item));
  if (filler) throw new UserError(`Is ${shown(filler)} a path? Start it with / if it is, or else leave it out.`);
  if (items.length === 0) throw new UserError('Give a path, such as /admin/.');
  const patterns = patternsFor(meaning, items);
  const whole = patterns.find(isWholeSite);
  if (whole)
    throw new UserError(
      `${clipped(whole)} is the whole site, and no folder. Use "${action === 'allow' ? 'Unblock' : 'Block'} Crawlers" for that.`,
    );
  return patterns;
}
