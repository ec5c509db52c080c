import { CRAWLERS, findCrawler, tokensOf } from './catalogue';
import type { Crawler } from './crawler';

/**
 * A regular expression, for JavaScript and PCRE alike, that finds one of the names in a User-Agent header.
 * It skips longer names (Googlebot-Image is not Googlebot) and names inside a URL. Names must pass `isName`.
 */
export function headerPattern(names: readonly string[]): string {
  const alternatives = names
    .map((name) => name.replaceAll('.', '[.]') + (findCrawler(name)?.headsFamily ? '(?:-[A-Za-z]+)?' : ''))
    .join('|');
  return `(?<![A-Za-z0-9_/.@-])(${alternatives})(?![A-Za-z0-9_-]|[.][A-Za-z])`;
}

let anyToken: RegExp | undefined;

/** The documented crawler that a user-agent string claims to be. */
export function claimedCrawler(userAgent: string): Crawler | undefined {
  anyToken ??= new RegExp(headerPattern(tokensOf(CRAWLERS.filter((crawler) => !crawler.controlOnly))), 'i');
  // "TelegramBot (like TwitterBot)" does not claim to be Twitterbot.
  const name = anyToken.exec(userAgent.replace(/\blike [\w-]+/gi, ''))?.[1]?.toLowerCase();
  return name === undefined ? undefined : (findCrawler(name) ?? findCrawler(name.replace(/-[a-z]+$/, '')));
}
