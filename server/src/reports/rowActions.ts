// What a person can do about one tested URL.

import { findCrawler } from '../crawlers/catalogue';
import { patternForUrl, ruleFor } from '../edits/crawlers/patterns';
import type { Analysis } from '../engine/analysis';
import { pathOf } from '../engine/matching/url';
import { clipped, listed } from '../english';
import type { Flip, UrlRow } from '../protocol';
import { isName, WILDCARD } from '../syntax/tokens';

/** The page alone, and its folder. For `/admin/` the folder is the likelier meaning. */
function scopesOf(path: string): { what: string; paths: string[] }[] {
  const page = { what: `only ${clipped(path, 40)}`, paths: [patternForUrl(path)] };
  const [bare = ''] = path.split('?');
  const folder = bare.slice(0, bare.lastIndexOf('/') + 1);
  const all = (name: string): string => `everything in ${clipped(name, 40)}`;
  if (folder !== '/') {
    const whole = { what: all(folder), paths: [patternForUrl(folder, true)] };
    return folder === path ? [whole, page] : [page, whole];
  }
  if (bare !== path || !/^\/[^.]+$/.test(path)) return [page];
  return [
    page,
    { what: `${clipped(path, 40)} and ${all(`${path}/`)}`, paths: [...page.paths, patternForUrl(`${path}/`, true)] },
  ];
}

/** `isAsked`: the user named the crawlers. Otherwise, where they follow `*`, that group is the likelier place. */
export function withActions(analysis: Analysis, row: UrlRow, isAsked: boolean): UrlRow {
  const { url, verdict, agents } = row;
  const path = pathOf(url).split('#')[0]!;
  if (verdict === 'invalid' || path.includes('*') || !agents.every((agent) => agent === WILDCARD || isName(agent)))
    return row;
  const expectation = { crawlers: agents, [verdict]: [path] };
  const action = verdict === 'blocked' ? 'allow' : 'block';
  const interpretation = analysis.readBy(agents[0]!);
  const { rule } = interpretation.judge(agents[0]!)(url);
  // An Allow gives way to a longer Disallow, so there it would change nothing.
  const scopes = scopesOf(path).filter(({ paths }) => !rule || rule.allow || rule.rank < ruleFor(paths[0]!, true).rank);
  if (path === '/robots.txt' || scopes.length === 0) return { ...row, expectation };

  const named = agents.includes(WILDCARD) ? [] : [{ who: listed(agents, 2), tokens: agents }];
  const followsWildcard = agents.every((agent) => {
    const { via } = analysis.readBy(agent).groupsFor(agent);
    return via === 'wildcard' || (via === 'none' && !findCrawler(agent)?.ignoresWildcardGroup);
  });
  const general = followsWildcard
    ? [{ who: 'all crawlers that follow *', tokens: [WILDCARD], wildcardOnly: true }]
    : [];
  const [verb, directive] = action === 'allow' ? ['Allow', 'Allow'] : ['Block', 'Disallow'];
  const flips = (isAsked ? [...named, ...general] : [...general, ...named]).flatMap(({ who, ...audience }) =>
    scopes.map(({ what, paths }): Flip => ({
      title: `${verb} ${what} for ${who}`,
      rules: paths.map((pattern) => `${directive}: ${pattern}`).join(', '),
      selection: { action, paths, ...audience },
    })),
  );
  return { ...row, expectation, flips };
}
