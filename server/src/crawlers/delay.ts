import { findCrawler } from './catalogue';

const USUAL_DELAY = 10;

/** Why a Crawl-delay cannot slow this crawler, if its operator gives a reason. */
export function whyNotSlowable(token: string): string | undefined {
  const crawler = findCrawler(token);
  if (crawler?.crawlDelay === 'no') return `${crawler.operator} says that ${crawler.token} ignores Crawl-delay`;
  if (crawler?.obeysRobots === 'no') return `${crawler.operator} says that ${crawler.token} ignores robots.txt`;
  if (crawler?.controlOnly) return `${crawler.token} makes no requests of its own`;
  return undefined;
}

export function suggestedDelay(token: string): number {
  const crawler = findCrawler(token);
  return Math.min(crawler?.suggestedDelay ?? USUAL_DELAY, crawler?.crawlDelayMax ?? Infinity);
}
