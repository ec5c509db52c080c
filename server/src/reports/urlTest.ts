import { spelling } from '../crawlers/catalogue';
import { claimedCrawler } from '../crawlers/userAgent';
import type { Analysis } from '../engine/analysis';
import { Budget } from '../engine/budgets';
import { secondsOf, type Interpretation, type Verdict } from '../engine/interpretation';
import { readingFor, type Reading } from '../engine/readings';
import { isUrl } from '../engine/matching/url';
import type { TestResult } from '../protocol';
import { UserError } from '../userError';
import { describeGroup } from './describe';

export const NOT_A_URL = 'This is no URL. Start it with / or https://.';

/** The token behind what a person types for a crawler: `Googlebot/2.1`, or a whole user-agent string. */
export function agentToken(agent: string): string {
  const typed = agent.trim();
  return /[/(]/.test(typed) ? (claimedCrawler(typed)?.token ?? typed.split('/')[0]!) : spelling(typed);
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

export function testUrls(analysis: Analysis, agent: string, urls: readonly string[], reading?: Reading): TestResult {
  const token = agentToken(agent);
  const interpretation = analysis.under(reading ?? readingFor(token));
  const chosen = interpretation.groupsFor(token);
  const judge = boundedJudges()(interpretation, token);
  return {
    results: urls.map((url) => {
      const { allowed, rule } = judge(url);
      const line = rule?.line.index ?? null;
      return isUrl(url) ? { url, allowed, line } : { url, allowed, line, problem: NOT_A_URL };
    }),
    crawlDelay: secondsOf(chosen) ?? null,
    reading: interpretation.reading.name,
    group: describeGroup(chosen, token),
  };
}
