import { spelling } from '../crawlers/catalogue';
import { claimedCrawler } from '../crawlers/userAgent';
import type { Analysis } from '../policy/analysis';
import { secondsOf } from '../policy/policy';
import { readingFor, type Reading } from '../policy/reading';
import { isUrl } from '../policy/url';
import type { TestResult } from '../protocol';
import { describeGroup } from './standing';

export const NOT_A_URL = 'This is no URL. Start it with / or https://.';

/** The token behind what a person types for a crawler: `Googlebot/2.1`, or a whole user-agent string. */
export function agentToken(agent: string): string {
  const typed = agent.trim();
  return /[/(]/.test(typed) ? (claimedCrawler(typed)?.token ?? typed.split('/')[0]!) : spelling(typed);
}

export function testUrls(analysis: Analysis, agent: string, urls: readonly string[], reading?: Reading): TestResult {
  const token = agentToken(agent);
  const policy = analysis.under(reading ?? readingFor(token));
  const standing = policy.standing(token);
  const judge = policy.judge(token);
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
