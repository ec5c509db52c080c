// The real pages that an edit wins or loses.

import { MAIN_SEARCH_ENGINES, tokensOf } from '../crawlers/catalogue';
import type { Analysis } from '../engine/analysis';
import { isRefused } from '../engine/matching/urlSet';
import { agreeing, counted, formatNumber, listed } from '../english';
import type { Judged, Page } from '../inputs/site/site';
import type { PageChange } from '../protocol';
import { WILDCARD } from '../syntax/tokens';

/** Each takes a pass over all the pages. */
const MOST_AUDIENCES = 200;

/** `changed` are the crawlers that a comparison names. `most` bounds the URLs that are given for each change. */
export function pageChanges(
  before: Analysis,
  after: Analysis,
  pages: Judged<Page>,
  changed: readonly string[],
  most: number,
): PageChange[] {
  const audiences = new Map<string, string[]>();
  for (const token of changed.length > 0 ? new Set([...tokensOf(MAIN_SEARCH_ENGINES), ...changed]) : []) {
    if (before.doubtAbout(token) ?? after.doubtAbout(token)) continue;
    const key =
      [before, after].map((side) => side.readBy(token).rulesFor(token).id).join() + after.readBy(token).reading.decodes;
    if (!audiences.get(key)?.push(token) && audiences.size < MOST_AUDIENCES) audiences.set(key, [token]);
  }
  const outcomes = new Map<string, { gains: boolean; tokens: string[]; positions: number[] }>();
  for (const tokens of audiences.values()) {
    const [was = [], is = []] = [before, after].map((side) => pages.winnersFor(side.readBy(tokens[0]!), tokens[0]!));
    for (const gains of [false, true]) {
      const positions: number[] = [];
      for (let at = 0; at < was.length; at++)
        if (isRefused(was[at]) === gains && isRefused(is[at]) !== gains) positions.push(at);
      const key = `${gains} ${positions.join()}`;
      if (positions.length > 0 && !outcomes.get(key)?.tokens.push(...tokens))
        outcomes.set(key, { gains, tokens: [...tokens], positions });
    }
  }
  return [...outcomes.values()]
    .sort((a, b) => Number(a.gains) - Number(b.gains))
    .map(({ gains, tokens, positions }) => {
      const inSitemap = positions.filter((at) => pages.items[at]!.sitemap).length;
      const who = listed(tokens.map((token) => (token === WILDCARD ? 'crawlers without a group' : token)));
      const verb = (gains ? 'gain' : 'lose') + (tokens[0] === WILDCARD ? '' : agreeing(tokens, 's', ''));
      const listedToo = inSitemap > 0 ? `, ${formatNumber(inSitemap)} of them in the sitemap` : '';
      return {
        kind: gains ? 'gains' : 'loses',
        agents: tokens,
        summary: `${who} ${verb} ${counted(positions.length, 'page')}${listedToo}`,
        count: positions.length,
        urls: positions.slice(0, most).map((at) => pages.items[at]!.url),
      };
    });
}
