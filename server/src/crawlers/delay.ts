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

/** Above this, crawler-commons takes the whole site as refused. */
const LONGEST_USEFUL_DELAY = 300;

export const longestDelay = (token: string): number => findCrawler(token)?.crawlDelayMax ?? LONGEST_USEFUL_DELAY;

export const suggestedDelay = (token: string): number =>
  Math.min(findCrawler(token)?.suggestedDelay ?? USUAL_DELAY, longestDelay(token));

export const whyNoLonger = (token: string): string =>
  findCrawler(token)?.crawlDelayMax === undefined
    ? `Above ${LONGEST_USEFUL_DELAY} s, some parsers take a delay as a block`
    : `The longest delay documented for ${token} is ${longestDelay(token)} s`;
