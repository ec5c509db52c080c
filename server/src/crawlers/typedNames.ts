// Crawlers as people type them: in a picker, the panel, a command or the file.
import { clipped } from '../english';
import { isName, WILDCARD } from '../syntax/tokens';
import { UserError } from '../userError';
import { ACTIVE_CRAWLERS, byUse, findCrawler, spelling, tokensOf } from './catalogue';
import type { Crawler } from './crawler';
import { nearMissOf } from './nearMiss';
import { isRecognised } from './recognised';
import { claimedCrawler } from './userAgent';

const MOST_MEANT = 3;
/** Products that people name in place of the company. */
const MAKERS = new Map([['chatgpt', 'openai']]);

/** The company's own crawler goes by this name, and the catalogue has only its other one. */
const NO_NICKNAME = 'sistrix';

const squeezed = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');

let byNickname: Map<string, Crawler[]> | undefined;

function nicknames(): Map<string, Crawler[]> {
  const map = new Map<string, Crawler[]>();
  for (const crawler of ACTIVE_CRAWLERS.toSorted(byUse)) {
    const { operator, token } = crawler;
    const names = [operator, operator.replace(/( AI| \(.*|\.\w+)$/, ''), token.replace(/(bot|spider)?(-.*)?$/i, '')];
    // "x" is more often a stand-in for any crawler than the company.
    for (const name of new Set(names.map(squeezed)))
      if (name.length >= 3 && name !== NO_NICKNAME) map.set(name, [...(map.get(name) ?? []), crawler]);
  }
  return map;
}

/** The crawlers that go by this name: that of their company or product, or their own without its ending. */
export function crawlersCalled(name: string): string[] {
  const typed = squeezed(name);
  const called = (byNickname ??= nicknames()).get(MAKERS.get(typed) ?? typed) ?? [];
  const main = called.filter(({ searchEngine }) => searchEngine === 'main');
  // SEO tools have one crawler that people mean, and others that run only for a site's owner.
  const namesakes = called.filter(({ token, purpose }) => purpose === 'seo' && squeezed(token) === `${typed}bot`);
  return tokensOf([main, namesakes, called].find(({ length }) => length > 0) ?? []).slice(0, MOST_MEANT);
}

/** The documented crawlers that a name which is no token most likely stands for. */
export function crawlersMeantBy(name: string): string[] {
  const called = crawlersCalled(name);
  if (called.length > 0) return called;
  // Search Console says "Googlebot Smartphone", and that crawler obeys the group of Googlebot.
  const first = findCrawler(name.split(/[\s_-]/)[0]!);
  const family = first?.searchEngine === 'main' || /\s/.test(name) ? first : undefined;
  const meant = (isRecognised(name) ? undefined : nearMissOf(name)) ?? family;
  return meant ? [meant.token] : [];
}

/** The token behind `Googlebot/2.1`, or a whole user-agent string. */
export function agentToken(agent: string): string {
  const typed = agent.trim();
  return /[/(]/.test(typed) ? (claimedCrawler(typed)?.token ?? typed.split('/')[0]!) : spelling(typed);
}

const isCrawler = (name: string): boolean => findCrawler(name) !== undefined || crawlersMeantBy(name).length > 0;

/** The names in a list. A space parts two only where each is a crawler, since some names have one in them. */
export function splitNames(text: string): string[] {
  const items = text.includes('(')
    ? [text]
    : text.replace(/\buser-agent\s*:/gi, ',').split(/[,;，、\n]|\s(?:and|or|[&+|])\s/i);
  const names = items.flatMap((item) => {
    const name = agentToken(item.replace(/["'`“”‘’]/g, ''));
    const words = name.split(/\s+/);
    const isWhole = findCrawler(name) ?? (isRecognised(name) || crawlersCalled(name).length > 0);
    return !isWhole && words.every(isCrawler) ? words.map(spelling) : name;
  });
  return [...new Map(names.filter(Boolean).map((name) => [name.toLowerCase(), name])).values()];
}

const isAmong = (name: string, names: readonly string[]): boolean =>
  names.some((each) => each.toLowerCase() === name.toLowerCase());

/** What a name stands for: itself where it is a token, and nothing where we don't know it. */
export function tokensFor(name: string, known: readonly string[]): string[] {
  if (findCrawler(name) || isAmong(name, known)) return [name];
  const meant = crawlersMeantBy(name);
  return meant.length === 0 && isRecognised(name) ? [name] : meant;
}

/** A name that no crawler has would get the results of `*`, or a group that nobody reads. */
export function requireMeant(name: string, known: readonly string[] = [], where = 'to your known tokens'): void {
  const meant = findCrawler(name) || isAmong(name, known) ? [] : crawlersMeantBy(name);
  if (meant.length > 0)
    throw new UserError(
      `"${clipped(name)}" is not a documented crawler. Did you mean ${meant.join(' or ')}? If the name is right, add it ${where}.`,
    );
}

/** The tokens in typed lists, where nobody sees a guess before it is acted on. A doubtful name is an error. */
export function readNames(lists: readonly string[], known: readonly string[] = [], where?: string): string[] {
  const names = lists.flatMap(splitNames);
  for (const name of names) {
    if (name !== WILDCARD && !isName(name))
      throw new UserError(`${JSON.stringify(clipped(name))} is no crawler token. Give a bare name, such as GPTBot.`);
    requireMeant(name, known, where);
  }
  return [...new Set(names)];
}
