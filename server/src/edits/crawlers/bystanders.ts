import { findCrawler } from '../../crawlers/catalogue';
import type { Meaning } from '../../engine/analysis';
import { Budget } from '../../engine/budgets';
import { sameVerdicts } from '../../engine/compare/difference';
import { delayLines, type NamedGroups, type Group } from '../../engine/groups';
import { ruleCount, secondsOf } from '../../engine/interpretation';
import { concerns, STANDARD } from '../../engine/readings';
import { CRAWL_DELAY } from '../../syntax/directives';
import { lineNumber, type Line } from '../../syntax/line';
import { cutToken } from '../../syntax/tokens';
import { isLineOf, isLineOfAny } from './ownership';

export interface Bystander {
  readonly name: string;
  /** How to get around it. */
  readonly advice: string;
}

/**
 * A crawler that an edit of `tokens` would change too, under some reading. Blocking dotbot here has one:
 *
 *     User-agent: CCBot      CCBot shares dotbot's rule for Google's parser, but not for Scrapy.
 *     Crawl-delay: 5         Wherever the rule goes, CCBot changes for one of them.
 *     User-agent: dotbot
 *     Disallow: /a
 */
export function findBystander(before: Meaning, after: Meaning, tokens: readonly string[]): Bystander | undefined {
  const named = new Set(tokens.map((token) => token.toLowerCase()));
  // Some parsers read `User-agent: Googlebot2` as Googlebot, which does harm, and `MJ12bot` as MJ, which does none.
  const shortened = new Set([...named].map(cutToken).filter((name) => !named.has(name)));
  for (const name of shortened) {
    const crawler = findCrawler(name);
    if (crawler)
      return { name: crawler.token, advice: `Parsers cut the name to ${crawler.token}; give an exact token.` };
  }
  const isExempt = (name: string, entry: NamedGroups): boolean =>
    named.has(name) ||
    entry.agents.every((line) => isLineOfAny(line, tokens)) ||
    (shortened.has(name) && !entry.agents.some((line) => isLineOf(line, name)));

  for (const reading of new Set([...before.readings, ...after.readings])) {
    const sharesGroups = (side: Meaning): boolean => side.under(reading).grouping === side.standard.grouping;
    if (reading !== STANDARD && !reading.emptyDisallowAllows && sharesGroups(before) && sharesGroups(after)) continue;
    const current = after.under(reading).grouping.byName;
    const verified = new Map<Group, Group>();
    const isIntact = (was: Group, is: Group | undefined): boolean => {
      if (verified.get(was) === is && is) return true;
      if (!is || !sameLines(was.rules, is.rules)) return false;
      if (was.others.length + is.others.length > 0 && !sameLines(delayLines(was), delayLines(is))) return false;
      if (was.agents.length > 1) verified.set(was, is);
      return true;
    };
    const budget = new Budget('proof');
    const keepsVerdicts = (was: NamedGroups, is: NamedGroups): boolean =>
      sameVerdicts(before.under(reading).rulesOf(was.groups), after.under(reading).rulesOf(is.groups), budget) ===
      'proved';
    for (const [name, was] of before.under(reading).grouping.byName) {
      if (reading.variantOf && !concerns(reading, name)) continue;
      const is = current.get(name);
      const intact =
        is?.groups.length === was.groups.length &&
        secondsOf(is) === secondsOf(was) &&
        was.groups.every((group, index) => isIntact(group, is.groups[index])) &&
        (!reading.emptyDisallowAllows || ruleCount(is.groups) === ruleCount(was.groups) || keepsVerdicts(was, is));
      if (!intact && !isExempt(name, was))
        return { name, advice: `It is named on line ${lineNumber(was.agents[0]!)}; edit them together.` };
    }
  }
  return undefined;
}

/** The very same lines, perhaps with an empty `Disallow:` after them to end the group. */
function sameLines(before: readonly Line[], after: readonly Line[]): boolean {
  return (
    after.length >= before.length &&
    after.every(
      (line, index) =>
        line === before[index] || (index >= before.length && line.value === '' && line.directive !== CRAWL_DELAY),
    )
  );
}
