import { spelling } from '../crawlers/catalogue';
import { claimedCrawler } from '../crawlers/userAgent';
import type { Analysis } from '../policy/analysis';
import { Budget } from '../policy/budget';
import { secondsOf, type Policy, type Verdict } from '../policy/policy';
import { readingFor, type Reading } from '../policy/reading';
import { isUrl } from '../policy/url';
import type { TestResult } from '../protocol';
import { InputError } from './inputError';
import { describeGroup } from './standing';

export const NOT_A_URL = 'This is no URL. Start it with / or https://.';

/** The token behind what a person types for a crawler: `Googlebot/2.1`, or a whole user-agent string. */
export function agentToken(agent: string): string {
  const typed = agent.trim();
  return /[/(]/.test(typed) ? (claimedCrawler(typed)?.token ?? typed.split('/')[0]!) : spelling(typed);
}

/** Ordinary files take a few steps for each URL. */
const MOST_STEPS = 30_000_000;

/** Makes judges that share one bound on their work. A verdict is exact or refused, never guessed. */
export function boundedJudges(): (policy: Policy, token: string) => (url: string) => Verdict {
  const budget = new Budget(MOST_STEPS);
  return (policy, token) => {
    const judge = policy.judge(token, budget);
    return (url) => {
      if (budget.exhausted)
        throw new InputError('These rules have too many wildcards to test so many URLs at once. Test fewer.');
      return judge(url);
    };
  };
}

export function testUrls(analysis: Analysis, agent: string, urls: readonly string[], reading?: Reading): TestResult {
  const token = agentToken(agent);
  const policy = analysis.under(reading ?? readingFor(token));
  const standing = policy.standing(token);
  const judge = boundedJudges()(policy, token);
  return {
    results: urls.map((url) => {
      const { allowed, rule } = judge(url);
      const line = rule?.line.index ?? null;
      return isUrl(url) ? { url, allowed, line } : { url, allowed, line, problem: NOT_A_URL };
    }),
    crawlDelay: secondsOf(standing) ?? null,
    reading: policy.reading.name,
    group: describeGroup(standing, token),
  };
}
