// The real pages that an edit wins or loses.

import { MAIN_SEARCH_ENGINES, tokensOf } from '../crawlers/catalogue';
import type { Analysis } from '../engine/analysis';
import { compare } from '../engine/compare/compare';
import { isRefused } from '../engine/matching/urlSet';
import { counted, formatNumber, listed } from '../english';
import { decoded } from '../inputs/host';
import type { Judged, Page } from '../inputs/site/site';
import { type Site } from '../inputs/site/site';
import type { PageChange } from '../protocol';
import { type CompareResult, type SiteChanges } from '../protocol';
import { WILDCARD } from '../syntax/tokens';

/** Each takes a pass over all the pages. */
const MOST_AUDIENCES = 200;

/** `changed` are the crawlers that a comparison names. `most` bounds the URLs that are given for each change. */
function pageChanges(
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
      const who = listed(tokens.map((token) => (token === WILDCARD ? 'all other crawlers (*)' : token)));
      const listedToo = inSitemap > 0 ? `, ${formatNumber(inSitemap)} of them in the sitemap` : '';
      return {
        kind: gains ? 'gains' : 'loses',
        agents: tokens,
        summary: `${counted(positions.length, 'page')} ${gains ? 'unblocked' : 'blocked'} for ${who}${listedToo}`,
        count: positions.length,
        urls: positions.slice(0, most).map((at) => pages.items[at]!.url),
      };
    });
}

const isDynamic = (segment: string): boolean => segment.startsWith('[');

/** Whether a rule that starts with this text may match a URL of the route, such as /[locale]/about. */
function mayHit(route: string, prefix: string): boolean {
  const [steps, segments] = [decoded(route).split('/'), decoded(prefix).split('/')];
  for (const [at, segment] of segments.entries()) {
    const [step, isLast] = [steps[at], at === segments.length - 1];
    if (step === undefined) return isLast && segment === '';
    if (step.includes('[...')) return true;
    if (!isDynamic(step) && !(isLast ? step.startsWith(segment) : step === segment)) return false;
  }
  return true;
}

/** The routes with a placeholder, whose real URLs we don't know, that a changed rule may reach. */
function routesAtRisk(versions: readonly Versions[], { pages }: KnownPages): string[] {
  const routes = pages.items.filter(({ url, file }) => file?.includes('[') && decoded(url).split('/').some(isDynamic));
  if (routes.length === 0) return [];
  const prefixes = versions.flatMap(([before, after]) =>
    compare(before, after, { eachRule: true }).access.map(({ cause }) => cause.value.split(/[*$]/, 1)[0]!),
  );
  return routes.map(({ url }) => decoded(url)).filter((route) => prefixes.some((prefix) => mayHit(route, prefix)));
}

export type KnownPages = Pick<Site, 'pages' | 'isWhole' | 'base' | 'summary'>;

type Versions = readonly [before: Analysis, after: Analysis];

/** It says "none" only of a site that is known in full. */
export function siteChanges(
  versions: readonly Versions[],
  site: KnownPages,
  { changes, exact }: CompareResult,
  most: number,
): SiteChanges {
  const changed = changes.map(({ agent }) => agent);
  const all = versions.flatMap(([before, after]) => pageChanges(before, after, site.pages, changed, most));
  const pages = [...new Map(all.map((change) => [change.summary + change.urls.join(), change])).values()];
  const routes = changed.length > 0 ? routesAtRisk(versions, site) : [];
  const isSure = exact && (changed.length === 0 || (site.isWhole && new Set(changed).size <= MOST_AUDIENCES));
  const conclusion =
    routes.length > 0
      ? `The change may affect pages of ${listed(routes, 5)}.`
      : pages.length > 0
        ? ''
        : isSure
          ? 'None of its pages is blocked or unblocked.'
          : "We can't tell whether any page is blocked or unblocked.";
  return { summary: site.summary, conclusion, pages };
}
