import { findCrawler } from '../crawlers/catalogue';
import type { Policies } from '../policy/analysis';
import { delayLines, type Entry, type Group } from '../policy/groups';
import { secondsOf } from '../policy/policy';
import { STANDARD } from '../policy/reading';
import { CRAWL_DELAY } from '../syntax/directives';
import type { Line } from '../syntax/line';
import { cutToken } from '../syntax/tokens';
import { isLineOf, isLineOfAny } from './ownership';

export interface Bystander {
  readonly name: string;
  /** How to get around it. */
  readonly advice: string;
}

/**
 * A name other than `tokens` whose groups an edit would alter, under any reading. An edit never rewrites a
 * bystander's lines, so each must keep the very same rules and delays.
 */
export function findBystander(before: Policies, after: Policies, tokens: readonly string[]): Bystander | undefined {
  const named = new Set(tokens.map((token) => token.toLowerCase()));
  // MJ12bot cannot be named without also naming "MJ". That harms only a crawler that is really called so.
  const shortened = new Set([...named].map(cutToken).filter((name) => !named.has(name)));
  for (const name of shortened) {
    const crawler = findCrawler(name);
    if (crawler)
      return { name: crawler.token, advice: `Parsers cut the name to ${crawler.token}; give an exact token.` };
  }
  const isExempt = (name: string, entry: Entry): boolean =>
    named.has(name) ||
    entry.agents.every((line) => isLineOfAny(line, tokens)) ||
    (shortened.has(name) && !entry.agents.some((line) => isLineOf(line, name)));

  for (const reading of new Set([...before.readings, ...after.readings])) {
    const sharesGroups = (side: Policies): boolean => side.under(reading).grouping === side.standard.grouping;
    if (reading !== STANDARD && sharesGroups(before) && sharesGroups(after)) continue;
    const current = after.under(reading).grouping.entries;
    const verified = new Map<Group, Group>();
    const isIntact = (was: Group, is: Group | undefined): boolean => {
      if (verified.get(was) === is && is) return true;
      if (!is || !sameLines(was.rules, is.rules)) return false;
      if (was.others.length + is.others.length > 0 && !sameLines(delayLines(was), delayLines(is))) return false;
      if (was.agents.length > 1) verified.set(was, is);
      return true;
    };
    for (const [name, was] of before.under(reading).grouping.entries) {
      const is = current.get(name);
      const intact =
        is?.groups.length === was.groups.length &&
        secondsOf(is) === secondsOf(was) &&
        was.groups.every((group, index) => isIntact(group, is.groups[index]));
      if (!intact && !isExempt(name, was))
        return { name, advice: `It is named on line ${was.agents[0]!.index + 1}; edit them together.` };
    }
  }
  return undefined;
}

/** An empty rule may be added to close a group; it changes no verdict. */
function sameLines(before: readonly Line[], after: readonly Line[]): boolean {
  return (
    after.length >= before.length &&
    after.every(
      (line, index) =>
        line === before[index] || (index >= before.length && line.value === '' && line.directive !== CRAWL_DELAY),
    )
  );
}
