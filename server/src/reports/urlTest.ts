import { agentToken } from '../crawlers/typedNames';
import type { Analysis } from '../engine/analysis';
import { Budget } from '../engine/budgets';
import { secondsOf, type Interpretation, type Verdict } from '../engine/interpretation';
import { isUrl } from '../engine/matching/url';
import { readingFor, type Reading } from '../engine/readings';
import { clipped } from '../english';
import type { TestResult } from '../protocol';
import { lineNumber, rowOf } from '../syntax/line';
import { UserError } from '../userError';
import { describeGroup } from './describe';

export const NOT_A_URL = 'This is not a URL. Start it with / or https://.';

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
      `What ${clipped(token)} can crawl depends on line ${lineNumber(doubt)}, which is known only when the site is built. Test the built file, or the dev server's address.`,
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
