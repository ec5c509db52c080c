// What to do about a crawler that costs too much.

import { findCrawler, MAIN_SEARCH_ENGINES, operatorOf, reachesMainSearch } from '../../crawlers/catalogue';
import { isBotName } from '../../crawlers/claims';
import { type Purpose } from '../../crawlers/crawler';
import { suggestedDelay } from '../../crawlers/delay';
import { isTagged } from '../../crawlers/recognised';
import { isServiceName } from '../../crawlers/services';
import { accessOf, proposedDelay } from '../../engine/access';
import type { Analysis } from '../../engine/analysis';
import { isAddress, STDIN } from '../../inputs/host';
import type { Step } from '../../protocol';
import { isName } from '../../syntax/tokens';
import { wouldSlowDown } from '../selection';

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

const UNWANTED_PURPOSES: readonly Purpose[] = ['seo', 'ai-training', 'dataset'];
const WANTED_TAGS = ['search-engine', 'social-preview'];

/** Search, link previews and the like, which a site would miss. */
export function bringsVisitors(token: string): boolean {
  const purpose = findCrawler(token)?.purpose;
  if (servesMainSearch(token)) return true;
  return purpose ? !UNWANTED_PURPOSES.includes(purpose) && purpose !== 'other' : isTagged(token, WANTED_TAGS);
}

const TITLES = { slow: 'Slow', block: 'Block', 'server-block': 'Make a server rule for' };

/** What a log shows of a crawler. */
export interface Evidence {
  /** It still requests blocked URLs, and gets them. */
  readonly continues: boolean;
  /** Whether a delay of so many seconds would hold back a good part of its requests. */
  isFasterThan(delay: number): boolean;
}

/** All that would work, the one to try first at the top. */
export function stepsFor(token: string, analysis: Analysis | undefined, evidence: Evidence): Step[] {
  const crawler = findCrawler(token);
  if (crawler?.controlOnly || !isName(token) || isServiceName(token)) return [];
  const isBlocked = analysis !== undefined && accessOf(analysis, token).status === 'blocked';
  const isIgnored = crawler?.obeysRobots === 'no';
  const mayBlock = !servesMainSearch(token);
  const isSlowable = crawler?.crawlDelay === 'yes' && !isIgnored && (!analysis || wouldSlowDown(analysis, token));
  const offers: [Step['action'], boolean][] = [
    ['server-block', mayBlock && evidence.continues && (crawler !== undefined || isBotName(token))],
    ['slow', isSlowable && evidence.isFasterThan(analysis ? proposedDelay(analysis, token) : suggestedDelay(token))],
    ['block', mayBlock && !isIgnored && !isBlocked],
  ];
  return offers.flatMap(([action, isOffered]) =>
    isOffered ? { action, token, title: `${TITLES[action]} ${token}` } : [],
  );
}

/** A block is suggested only where its operator's words show that the site loses no visitors by it. */
export function isSuggested({ action, token }: Step): boolean {
  const purpose = findCrawler(token)?.purpose;
  if (action === 'server-block') return !bringsVisitors(token);
  return action === 'slow' || (purpose !== undefined && UNWANTED_PURPOSES.includes(purpose));
}

/** Double quotes work in every shell, also on Windows, unless the word has a character that some shell expands. */
function quoted(word: string): string {
  if (/^[\w./-]+$/.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

const editable = (given: string | undefined): string =>
  quoted(given === undefined || given === STDIN || isAddress(given) ? 'robots.txt' : given);

export const commandForPaths = (
  tokens: readonly string[],
  rules: readonly string[],
  given: string | undefined,
): string =>
  `robotstxt block ${editable(given)} ${tokens.map(quoted).join(' ')} ${rules.map((rule) => `--path ${quoted(rule)}`).join(' ')} --write`;

/** How to take a step on the command line. */
export function commandFor({ action, token }: Step, given: string | undefined): string {
  return action === 'server-block'
    ? `robotstxt server-block nginx ${quoted(token)}`
    : `robotstxt ${action} ${editable(given)} ${quoted(token)} --write`;
}
