// Which crawler, if any, a User-Agent header claims to be.

import { CRAWLERS, findCrawler, followersOf, tokensOf } from './catalogue';
import { isRecognised } from './recognised';
import { claimedCrawler, headerPattern } from './userAgent';

export interface Claim {
  readonly token: string;
  readonly tier: 'documented' | 'recognised' | 'unknown';
}

/** Real headers are far shorter. */
const LONGEST_HEADER = 1000;

const BOT_WORD = /(?<!cu)bot(?!t)|spider|crawl|scraper|fetcher|archiver/i;
const CONTACT = /https?:\/\/|www\.|\w@\w/i;
const ADDRESSES = /(?:https?:\/\/|www\.|@)[^\s;)]*|\blike [\w-]+/gi;
const BROWSER = /^(mozilla|opera|safari|dalvik|msie|konqueror|compatible)\b/i;

let switches: RegExp | undefined;

/** A name that its operator never sends, such as Google-Extended. Yandex is also the name of a family that it does send. */
function claimedSwitch(header: string): string | undefined {
  switches ??= new RegExp(
    headerPattern(
      tokensOf(CRAWLERS.filter(({ controlOnly, token }) => controlOnly && followersOf(token).length === 0)),
    ),
    'i',
  );
  return findCrawler(switches.exec(header)?.[1] ?? '')?.token;
}

/** "Tiny Tiny RSS" in `Tiny Tiny RSS/1.11 (…)`. */
const productAt = (text: string): string | undefined =>
  /^[a-z][\w.-]{0,40}(?: [a-z][\w.-]{0,20}){0,3}/i.exec(text)?.[0].replace(/ v\d.*|[ .-]+$/, '');

export function claimOf(userAgent: string): Claim | undefined {
  const header = userAgent.slice(0, LONGEST_HEADER).trim();
  const token = claimedSwitch(header) ?? claimedCrawler(header)?.token;
  if (token) return { token, tier: 'documented' };
  const [saysBot, givesContact] = [BOT_WORD.test(header), CONTACT.test(header)];
  if (!saysBot && !givesContact && BROWSER.test(header) && !/compatible; (?!MSIE)|Headless/.test(header))
    return undefined;

  const text = header.replace(ADDRESSES, '');
  const words = text.match(/[a-z][\w.-]{2,60}/gi) ?? [];
  const botWords = words.filter((word) => BOT_WORD.test(word) || word.startsWith('Headless'));
  const products = [text, text.split(/compatible; ?/i)[1] ?? '']
    .flatMap((each) => productAt(each) ?? [])
    .filter((each) => !BROWSER.test(each));
  const recognised = [...botWords, ...products, ...products.map((each) => each.split(' ')[0]!)].find(isRecognised);
  if (recognised) return { token: recognised, tier: 'recognised' };
  // A bare "bot" or "crawler" says what the product is, and is not its name.
  const named = botWords.find((word) => !/^(ro)?(bot|spider|crawler)s?$/i.test(word));
  const name = named ?? (givesContact || botWords.length > 0 ? (products[0] ?? botWords[0]) : undefined);
  return name === undefined ? undefined : { token: name, tier: 'unknown' };
}
