import type { Crawler } from './crawler';
import { CRAWLERS } from './data';

export { CRAWLERS };

const byToken = new Map(CRAWLERS.map((crawler) => [crawler.token.toLowerCase(), crawler]));

const followers = new Map<string, Crawler[]>();
for (const crawler of CRAWLERS) {
  for (const token of crawler.fallsBackTo ?? []) {
    followers.set(token.toLowerCase(), [...(followers.get(token.toLowerCase()) ?? []), crawler]);
  }
}

export const ACTIVE_CRAWLERS = CRAWLERS.filter((crawler) => !crawler.retired);

export const MAIN_SEARCH_ENGINES = CRAWLERS.filter((crawler) => crawler.searchEngine === 'main');

export function findCrawler(token: string): Crawler | undefined {
  return byToken.get(token.toLowerCase());
}

/** The operator's spelling where there is one. */
export const spelling = (token: string): string => findCrawler(token)?.token ?? token;

export const tokensOf = (crawlers: readonly Crawler[]): string[] => crawlers.map((crawler) => crawler.token);

/** The crawlers that read this token's group when they have none. */
export function followersOf(token: string): readonly Crawler[] {
  return followers.get(token.toLowerCase()) ?? [];
}

/** Whether a group for this token can govern a main search engine. */
export function reachesMainSearch(token: string): boolean {
  return [findCrawler(token), ...followersOf(token)].some((crawler) => crawler?.searchEngine === 'main');
}

export function crawlersOfOperator(operator: string): Crawler[] {
  const wanted = operator.trim().toLowerCase();
  return ACTIVE_CRAWLERS.filter((crawler) => crawler.operator.toLowerCase() === wanted);
}

export function crawlersOfPurpose(purpose: string): Crawler[] {
  return ACTIVE_CRAWLERS.filter((crawler) => crawler.purpose === purpose.trim().toLowerCase());
}

/** Most used first, retired last. */
export const byUse = (a: Crawler, b: Crawler): number =>
  Number(a.retired ?? false) - Number(b.retired ?? false) || (b.namedBy ?? 0) - (a.namedBy ?? 0);
