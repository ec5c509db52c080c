// Which crawler, if any, a User-Agent header claims to be.

import { CRAWLERS, findCrawler, followersOf, tokensOf } from './catalogue';
import { isRecognised } from './recognised';
import { claimedCrawler, headerPattern } from './userAgent';

export interface Claim {
  /** A bot that gives only an address is `(example.com)`, which is no token to write. */
  readonly token: string;
  readonly tier: 'documented' | 'recognised' | 'unknown';
}

/** Real headers are far shorter. */
const LONGEST_HEADER = 1000;

const BOT_WORD = /(?<!cu)bot(?!t)|spider|crawl|scraper|fetcher|archiver/i;
/** It says what a product is, and is not its name. */
const GENERIC = /^((ro)?bot|spider|crawler|scraper|fetcher|archiver)s?$/i;
/** Browsers give no address of their maker. */
const CONTACT = /(?:https?:\/\/(?:www\.)?|www\.|\w@)([a-z][\w-]{0,40}(?:\.[a-z][\w-]{0,40}){1,4})/i;
const ADDRESSES = /(?:https?:\/\/|www\.|\b[\w.+-]{1,40}@)[^\s;)]*|\blike [\w-]+/gi;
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
  /^[a-z][\w.'-]{0,40}(?: [a-z][\w.-]{0,20}){0,3}/i.exec(text)?.[0].replace(/ v\d.*|[ .-]+$/, '');

/** Among a browser's words, only coined ones such as HeadlessChrome count. The list also has plain ones, and apps. */
const isNameInBrowser = (word: string): boolean => word.length > 8 && /[a-z][A-Z]/.test(word) && isRecognised(word);

/** A service such as a CDN or a webhook has no such name, and refusing its requests would break the site. */
export const isBotName = (name: string): boolean => BOT_WORD.test(name) && !GENERIC.test(name);

/** Claude Code fetches from its user's own machine, so Anthropic's addresses say nothing about it. */
export const isFromUsersMachine = (userAgent: string): boolean => userAgent.includes('(claude-code/');

/** Headers that would be taken for someone else, or for a visitor. Their operators don't document them. */
const MISLEADING: readonly [header: RegExp, name: string][] = [
  [/facebookexternalhit\/1\.1 Facebot Twitterbot\/1\.0$/, '(Apple Messages)'],
  [/^Google$/, '(Google)'],
  [/^Google-Lens$/, 'Google-Lens'],
];

export function claimOf(userAgent: string): Claim | undefined {
  const header = userAgent.slice(0, LONGEST_HEADER).trim();
  const misleading = MISLEADING.find(([pattern]) => pattern.test(header));
  if (misleading) return { token: misleading[1], tier: 'recognised' };
  const token = claimedSwitch(header) ?? claimedCrawler(header)?.token;
  if (token) return { token, tier: 'documented' };

  const text = header.replace(ADDRESSES, '');
  const words = text.match(/(?=\d*[a-z])\w[\w.-]{2,60}/gi) ?? [];
  const saysBot = BOT_WORD.test(text);
  const botWords = saysBot ? words.filter(isBotName) : [];
  const products = [text, text.split(/compatible; ?/i)[1] ?? '']
    .flatMap((each) => productAt(each) ?? [])
    .filter((each) => !BROWSER.test(each));
  const recognised = [...botWords, ...products].find(isRecognised) ?? words.find(isNameInBrowser);
  if (recognised) return { token: recognised, tier: 'recognised' };
  const site = CONTACT.exec(header)?.[1];
  const name = botWords[0] ?? (site || saysBot ? (products[0] ?? (site && `(${site})`)) : undefined);
  return name === undefined ? undefined : { token: name, tier: 'unknown' };
}
