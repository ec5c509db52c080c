import { ACTIVE_CRAWLERS, byUse, findCrawler, spelling, tokensOf } from '../crawlers/catalogue';
import type { Crawler } from '../crawlers/crawler';
import { nearMissOf } from '../crawlers/nearMiss';
import { isRecognised } from '../crawlers/recognised';
import { claimedCrawler } from '../crawlers/userAgent';
import type { Analysis } from '../engine/analysis';
import { Budget } from '../engine/budgets';
import { secondsOf, type Interpretation, type Verdict } from '../engine/interpretation';
import { readingFor, type Reading } from '../engine/readings';
import { isUrl } from '../engine/matching/url';
import { clipped } from '../english';
import type { TestResult } from '../protocol';
import { UserError } from '../userError';
import { describeGroup } from './describe';
import { lineNumber, rowOf } from '../syntax/line';

export const NOT_A_URL = 'This is no URL. Start it with / or https://, and give each by itself.';

/** The token behind what a person types for a crawler: `Googlebot/2.1`, or a whole user-agent string. */
export function agentToken(agent: string): string {
  const typed = agent.trim();
  return /[/(]/.test(typed) ? (claimedCrawler(typed)?.token ?? typed.split('/')[0]!) : spelling(typed);
}

const squeezed = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');

/** The crawlers that people call by this name: that of their operator, or their own without its ending. */
function crawlersCalled(name: string): Crawler[] {
  const typed = squeezed(name);
  // "x" is more often a stand-in for any crawler than the company.
  if (typed.length < 3) return [];
  const called = ACTIVE_CRAWLERS.filter(({ operator, token }) =>
    [operator, operator.replace(/( AI| \(.*|\.\w+)$/, ''), token.replace(/(bot|spider)?(-.*)?$/i, '')].some(
      (each) => squeezed(each) === typed,
    ),
  );
  const main = called.filter(({ searchEngine }) => searchEngine === 'main');
  return main.length > 0 ? main : called.sort(byUse).slice(0, 3);
}

/** A name that no crawler has would get the verdicts of `*`, and pass for those of the crawler that was meant. */
export function requireMeantAgent(
  agent: string,
  knownTokens: readonly string[] = [],
  where = 'with --known-token or the setting robotsTxt.knownTokens',
): void {
  const token = agentToken(agent);
  if (findCrawler(token) || knownTokens.some((known) => known.toLowerCase() === token.toLowerCase())) return;
  const called = tokensOf(crawlersCalled(token));
  // Search Console says "Googlebot Smartphone", and that crawler obeys the group of Googlebot.
  const first = findCrawler(token.split(/[\s_-]/)[0]!);
  const family = first?.searchEngine === 'main' || /\s/.test(token) ? first?.token : undefined;
  const meant =
    called.length > 0 ? called.join(' or ') : ((isRecognised(token) ? undefined : nearMissOf(token)?.token) ?? family);
  if (meant)
    throw new UserError(
      `"${clipped(token)}" is not a documented crawler. Did you mean ${meant}? If the name is right, add it ${where}.`,
    );
}

/** Makes judges that share one bound on their work. A verdict is exact or refused, never guessed. */
export function boundedJudges(): (interpretation: Interpretation, token: string) => (url: string) => Verdict {
  const budget = new Budget('urlTest');
  return (interpretation, token) => {
    const judge = interpretation.judge(token, budget);
    return (url) => {
      if (budget.exhausted)
        throw new UserError('These rules have too many wildcards to test so many URLs at once. Test fewer.');
      return judge(url);
    };
  };
}

export function requireKnownRules(analysis: Analysis, token: string): void {
  const doubt = analysis.doubtAbout(token);
  if (doubt)
    throw new UserError(
      `What ${clipped(token)} may fetch depends on line ${lineNumber(doubt)}, which is known only when the source runs. Test the built file, or the dev server's address.`,
    );
}

export function testUrls(analysis: Analysis, agent: string, urls: readonly string[], reading?: Reading): TestResult {
  const token = agentToken(agent);
  requireKnownRules(analysis, token);
  const interpretation = analysis.under(reading ?? readingFor(token));
  const chosen = interpretation.groupsFor(token);
  const judge = boundedJudges()(interpretation, token);
  return {
    results: urls.map((url) => {
      const { allowed, rule } = judge(url);
      const line = rule ? rowOf(rule.line) : null;
      return isUrl(url) ? { url, allowed, line } : { url, allowed, line, problem: NOT_A_URL };
    }),
    crawlDelay: secondsOf(chosen) ?? null,
    reading: interpretation.reading.name,
    group: describeGroup(chosen, token),
  };
}
