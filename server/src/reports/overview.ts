import { ACTIVE_CRAWLERS, byUse, findCrawler, MAIN_SEARCH_ENGINES, tokensOf } from '../crawlers/catalogue';
import { PURPOSES, type Purpose } from '../crawlers/crawler';
import { accessOf } from '../engine/access';
import type { Analysis } from '../engine/analysis';
import { ACTIONS, type CrawlerRow, type Overview, type OverviewSection, type Status } from '../protocol';
import { isName, namedToken, WILDCARD } from '../syntax/tokens';
import { formatNumber, listed } from '../english';
import { whyPointless } from './selection';
import { caveatOf, decidingLines, describeAccess, describeGroup } from './describe';

const SECTIONS: readonly (readonly [string, readonly Purpose[]])[] = [
  ...(['search', 'ai-training', 'ai-search', 'user-fetch', 'seo'] as const).map(
    (purpose) => [PURPOSES[purpose], [purpose]] as const,
  ),
  ['Datasets and archives', ['dataset', 'archive']],
  [PURPOSES['social-preview'], ['social-preview']],
  [PURPOSES.ads, ['ads']],
  ['Monitoring and other', ['monitoring', 'other']],
];

const MOST_UNDOCUMENTED = 300;

const VERDICTS: Readonly<Record<Status, string>> = {
  free: 'may fetch everything',
  slowed: 'may fetch everything, with a delay',
  limited: 'may fetch all but some paths',
  blocked: 'may fetch nothing',
  unknown: 'get rules too tangled to sum up',
};

function rowOf(analysis: Analysis, token: string): CrawlerRow {
  const crawler = findCrawler(token);
  const access = accessOf(analysis, token);
  return {
    token,
    operator: crawler?.operator ?? '',
    about: crawler?.about ?? '',
    status: access.status,
    mostlyClosed: access.status === 'limited' && access.rules.closesSite,
    delay: access.delay ?? null,
    detail: `${describeAccess(access)}; reads ${describeGroup(access.chosen, token)}`,
    line: (decidingLines(access)[0] ?? access.chosen.agents[0])?.index ?? null,
    ignoresRobots: crawler?.obeysRobots === 'no',
    actions: isName(token) ? ACTIONS.filter((action) => !whyPointless(analysis, action, token)) : [],
  };
}

function headlineOf(analysis: Analysis): string {
  const engines = new Map<Status, string[]>();
  for (const token of tokensOf(MAIN_SEARCH_ENGINES)) {
    const { status } = accessOf(analysis, token);
    engines.set(status, [...(engines.get(status) ?? []), token]);
  }
  const sentences = [...engines].map(
    ([status, tokens]) => `${engines.size === 1 ? 'The main search engines' : listed(tokens, 5)} ${VERDICTS[status]}.`,
  );
  return [...sentences, `Crawlers without a group ${VERDICTS[accessOf(analysis, WILDCARD).status]}.`].join(' ');
}

/** Who is free, slowed, limited or blocked, by purpose. */
export function overview(analysis: Analysis): Overview {
  const sections: OverviewSection[] = SECTIONS.map(([title, purposes]) => ({
    title,
    purposes,
    crawlers: ACTIVE_CRAWLERS.filter((crawler) => purposes.includes(crawler.purpose))
      .sort(byUse)
      .map((crawler) => rowOf(analysis, crawler.token)),
  }));

  const others = new Map<string, string>();
  for (const line of analysis.records) {
    const token = line.role === 'user-agent' && !line.templated ? namedToken(line.value) : '';
    const crawler = findCrawler(token);
    if (token && token !== WILDCARD && (!crawler || crawler.retired))
      others.set(token.toLowerCase(), crawler?.token ?? token);
  }
  if (others.size > 0) {
    const shown = [...others.values()].slice(0, MOST_UNDOCUMENTED);
    const title = `Other names in this file${shown.length < others.size ? ` (${shown.length} of ${formatNumber(others.size)})` : ''}`;
    sections.push({ title, purposes: [], crawlers: shown.map((token) => rowOf(analysis, token)) });
  }
  return { headline: headlineOf(analysis), exceptions: [], sections, caveat: caveatOf(analysis) };
}
