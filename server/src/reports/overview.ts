import { ACTIVE_CRAWLERS, byUse, findCrawler } from '../crawlers/catalogue';
import { PURPOSES, type Purpose } from '../crawlers/crawler';
import { accessOf, type Access } from '../engine/access';
import type { Analysis } from '../engine/analysis';
import { Budget } from '../engine/budgets';
import { sameVerdicts } from '../engine/compare/difference';
import { preferencesIn } from '../engine/groups';
import { capitalised, clipped, counted, formatNumber, listed } from '../english';
import { namesOn } from '../lint/phrases';
import { ACTIONS, STANDINGS, type CrawlerRow, type Overview, type OverviewSection } from '../protocol';
import { lineNumber, rowIfAny } from '../syntax/line';
import { isName, namedToken, WILDCARD } from '../syntax/tokens';
import { answersOf } from './answers';
import { caveatOf, decidingLines, describeAccess, describeGroup, describePreference, statusInWords } from './describe';
import { whyPointless } from './selection';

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
const MOST_EXCEPTIONS = 8;

function isException(analysis: Analysis, token: string, access: Access): boolean {
  if (findCrawler(token)?.isPreference) return access.chosen.via === 'own';
  const general = accessOf(analysis, WILDCARD);
  if (access.doubt ?? general.doubt) return access.status !== general.status;
  if (access.rules.blocks !== general.rules.blocks || access.mostlyClosed !== general.mostlyClosed) return true;
  if (access.chosen.groups === general.chosen.groups || ['wildcard', 'none'].includes(access.chosen.via)) return false;
  if (access.delay !== undefined && access.delay !== general.delay) return true;
  return access.rules.blocks === 'some' && sameVerdicts(access.rules, general.rules, new Budget('offer')) !== 'proved';
}

/** Only the crawlers that the file names. An obscure one that ignores `*` would be noise. */
function exceptionsOf(rows: readonly CrawlerRow[]): string[] {
  const named = rows.filter(
    ({ isException, isNamed, token }) => isException && isNamed && !findCrawler(token)?.isPreference,
  );
  return STANDINGS.flatMap((standing) => {
    const names = named
      .filter((row) => row.standing === standing)
      .map(({ token, delay }) => (delay === null ? token : `${token} (${delay} s delay)`));
    return names.length > 0 ? `${capitalised(standing)}: ${listed(names, MOST_EXCEPTIONS)}.` : [];
  });
}

function rowOf(analysis: Analysis, token: string): CrawlerRow {
  const crawler = findCrawler(token);
  const access = accessOf(analysis, token);
  return {
    token,
    operator: crawler?.operator ?? '',
    about: crawler?.about ?? '',
    status: access.status,
    standing: crawler?.isPreference && access.status === 'free' ? 'not set' : statusInWords(access),
    isNamed: access.chosen.via === 'own',
    isMainSearch: crawler?.searchEngine === 'main',
    mostlyClosed: access.mostlyClosed,
    isException: isException(analysis, token, access),
    delay: access.delay ?? null,
    detail: crawler?.isPreference
      ? describePreference(analysis)
      : `${describeAccess(access)}; follows ${describeGroup(access.chosen, token)}`,
    line: rowIfAny(access.doubt ?? decidingLines(access)[0] ?? access.chosen.agents[0]) ?? null,
    ignoresRobots: crawler?.obeysRobots === 'no',
    companion: crawler?.companion,
    actions: isName(token) ? ACTIONS.filter((action) => !whyPointless(analysis, action, token)) : [],
  };
}

const MOST_PREFERENCES = 10;

function preferencesOf({ standard }: Analysis): string[] {
  const sentences = standard.grouping.groups.flatMap((group) => {
    const lines = preferencesIn([group]).slice(0, MOST_PREFERENCES);
    const names =
      lines.length > 0
        ? namesOn(group.agents).map((name) => (name === WILDCARD ? 'all other crawlers (*)' : name))
        : [];
    return lines.map(
      (line) => `${line.directive!.name} for ${listed(names)}: ${clipped(line.value, 100)} (line ${lineNumber(line)}).`,
    );
  });
  const rest = sentences.length - MOST_PREFERENCES;
  return rest > 0 ? [...sentences.slice(0, MOST_PREFERENCES), `And ${counted(rest, 'more preference')}.`] : sentences;
}

/** Who can crawl what, by purpose. */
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
  const answers = answersOf(analysis);
  return {
    headline: answers[0]!.sentence,
    answers,
    preferences: preferencesOf(analysis),
    exceptions: exceptionsOf(sections.flatMap(({ crawlers }) => crawlers)),
    sections,
    caveat: caveatOf(analysis),
  };
}
