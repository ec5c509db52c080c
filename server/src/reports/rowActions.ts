// What a person can do about one tested URL.

import { patternForUrl, ruleFor } from '../edits/crawlers/patterns';
import type { Analysis } from '../engine/analysis';
import { pathOf } from '../engine/matching/url';
import { listed } from '../english';
import type { UrlRow } from '../protocol';
import { isName, WILDCARD } from '../syntax/tokens';

/** `isAsked`: the user named the crawler. Otherwise those that read `*` stand for everyone. */
export function withActions(analysis: Analysis, row: UrlRow, isAsked: boolean): UrlRow {
  const { url, verdict, agents } = row;
  const path = pathOf(url).split('#')[0]!;
  if (verdict === 'invalid' || path.includes('*') || !agents.every((agent) => agent === WILDCARD || isName(agent)))
    return row;
  const expectation = { crawlers: agents, [verdict]: [path] };
  const action = verdict === 'blocked' ? 'allow' : 'block';
  const pattern = patternForUrl(path);
  const interpretation = analysis.readBy(agents[0]!);
  // An Allow gives way to a longer Disallow, so here it would change nothing.
  const { rule } = interpretation.judge(agents[0]!)(url);
  if (path === '/robots.txt' || (rule && !rule.allow && rule.rank > ruleFor(pattern, true).rank))
    return { ...row, expectation };
  const isForAll =
    agents[0] === WILDCARD || (!isAsked && ['wildcard', 'none'].includes(interpretation.groupsFor(agents[0]!).via));
  const title = `${action === 'allow' ? 'Allow' : 'Block'} it for ${isForAll ? 'everyone' : listed(agents)}`;
  return {
    ...row,
    expectation,
    flip: { title, selection: { action, tokens: isForAll ? [WILDCARD] : agents, paths: [pattern] } },
  };
}
