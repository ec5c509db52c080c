// What to do about a crawler that costs too much.

import { findCrawler, MAIN_SEARCH_ENGINES, operatorOf, reachesMainSearch } from '../../crawlers/catalogue';
import { isBotName } from '../../crawlers/claims';
import { accessOf } from '../../engine/access';
import type { Analysis } from '../../engine/analysis';
import { isAddress, STDIN } from '../../inputs/host';
import type { Step } from '../../protocol';
import { isName } from '../../syntax/tokens';
import { costOfBlock, wouldSlowDown } from '../selection';

/** Also by an undocumented name, such as Googlebot-Mobile. */
export function servesMainSearch(token: string): boolean {
  const crawler = findCrawler(token);
  const isSibling =
    crawler?.purpose === 'search' && MAIN_SEARCH_ENGINES.some(({ operator }) => operator === crawler.operator);
  if (crawler) return isSibling || crawler.searchEngine !== undefined || reachesMainSearch(token);
  const startsAs = (name: string): boolean => token.toLowerCase().startsWith(name.toLowerCase());
  return (
    operatorOf(token) !== undefined ||
    MAIN_SEARCH_ENGINES.some((each) => [each.token, ...(each.fallsBackTo ?? [])].some(startsAs))
  );
}

const TITLES = { slow: 'Slow', block: 'Block', 'server-block': 'Make a server rule for' };

/** The mildest that works comes first. */
export function stepsFor(token: string, analysis: Analysis | undefined): Step[] {
  const crawler = findCrawler(token);
  if (crawler?.controlOnly || !isName(token)) return [];
  const isBlocked = analysis !== undefined && accessOf(analysis, token).status === 'blocked';
  const isIgnored = crawler?.obeysRobots === 'no';
  const mayBlock = !servesMainSearch(token);
  const offers: [Step['action'], boolean][] = [
    ['slow', crawler?.crawlDelay === 'yes' && !isIgnored && (!analysis || wouldSlowDown(analysis, token))],
    ['block', mayBlock && !isIgnored && !isBlocked],
    ['server-block', mayBlock && (isIgnored || (isBlocked && (crawler !== undefined || isBotName(token))))],
  ];
  return offers.flatMap(([action, isOffered]) =>
    isOffered ? { action, token, title: `${TITLES[action]} ${token}` } : [],
  );
}

/** What the steps that refuse a crawler would cost. */
export function costOf(steps: readonly Step[]): string | undefined {
  const refusing = steps.find(({ action }) => action !== 'slow');
  if (!refusing) return undefined;
  const cost = costOfBlock(refusing.token);
  return cost ? `If blocked: ${cost}` : findCrawler(refusing.token)?.about;
}

/** How to take a step on the command line. */
export function commandFor({ action, token }: Step, given: string | undefined): string {
  const file = given === undefined || given === STDIN || isAddress(given) ? 'robots.txt' : given;
  const quoted = (word: string): string => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return action === 'server-block'
    ? `robotstxt server-block nginx ${quoted(token)}`
    : `robotstxt ${action} ${quoted(file)} ${quoted(token)} --write`;
}
