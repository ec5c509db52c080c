import { PURPOSES, type Crawler } from './crawler';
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

/** Yandex runs more robots than the catalogue holds, and says that they read its common group. */
const isYandexName = (token: string): boolean => /^yandex/i.test(token);

/** Who runs the crawler, where that is documented or its name tells. */
export function operatorOf(token: string): string | undefined {
  return findCrawler(token)?.operator ?? (isYandexName(token) ? 'Yandex' : undefined);
}

/** The groups that it obeys, in order, when it has none of its own. `*` is not among them. */
export function fallbacksOf(token: string): readonly string[] {
  const crawler = findCrawler(token);
  if (crawler) return crawler.fallsBackTo ?? [];
  return isYandexName(token) ? ['Yandex'] : [];
}

/** What to show beside a token: its operator, unless that would repeat the token, and its purpose. */
export function labelsOf({ token, operator, purpose }: Crawler): string[] {
  return operator.toLowerCase() === token.toLowerCase() ? [PURPOSES[purpose]] : [operator, PURPOSES[purpose]];
}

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
