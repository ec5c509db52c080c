import { ACTIVE_CRAWLERS, byUse, findCrawler, MAIN_SEARCH_ENGINES, tokensOf } from '../crawlers/catalogue';
import { PURPOSES, type Purpose } from '../crawlers/crawler';
import { accessOf, type Access } from '../engine/access';
import type { Analysis } from '../engine/analysis';
import { Budget } from '../engine/budgets';
import { sameVerdicts } from '../engine/compare/difference';
import { preferencesIn } from '../engine/groups';
import { capitalised, clipped, counted, formatNumber, listed } from '../english';
import { namesOn } from '../lint/phrases';
import { ACTIONS, STATUSES, type CrawlerRow, type Overview, type OverviewSection, type Status } from '../protocol';
import { lineNumber, rowIfAny } from '../syntax/line';
import { isName, namedToken, WILDCARD } from '../syntax/tokens';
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

const VERDICTS: Readonly<Record<Status, string>> = {
  free: 'may fetch everything',
  slowed: 'may fetch everything, with a delay',
  limited: 'may fetch all but some paths',
  blocked: 'may fetch nothing',
  unknown: 'get rules too tangled to sum up',
};

const verdictOf = ({ status, mostlyClosed, doubt }: Access): string =>
  doubt
    ? 'get rules that are known only when the site is built'
    : mostlyClosed
      ? 'may fetch almost nothing: only a few paths are open'
      : VERDICTS[status];

function isException(analysis: Analysis, token: string, access: Access): boolean {
  if (findCrawler(token)?.isPreference) return access.chosen.via === 'own';
  const general = accessOf(analysis, WILDCARD);
  if (access.doubt ?? general.doubt) return access.status !== general.status;
  if (access.rules.blocks !== general.rules.blocks || access.mostlyClosed !== general.mostlyClosed) return true;
  if (access.chosen.groups === general.chosen.groups || ['wildcard', 'none'].includes(access.chosen.via)) return false;
  if (access.delay !== undefined && access.delay !== general.delay) return true;
  return access.rules.blocks === 'some' && sameVerdicts(access.rules, general.rules, new Budget('offer')) !== 'proved';
}

function exceptionsOf(analysis: Analysis, rows: readonly CrawlerRow[]): string[] {
  const byLabel = new Map<string, string[]>();
  const rank = (row: CrawlerRow): number => STATUSES.indexOf(row.status) * 2 - Number(row.mostlyClosed);
  for (const row of rows.filter((each) => each.isException).sort((a, b) => rank(a) - rank(b))) {
    const { via } = analysis.readBy(row.token).groupsFor(row.token);
    const reasons = {
      own: '',
      fallback: '',
      wildcard: ', as their parser reads *',
      none: ', since they do not read *',
    };
    const label =
      capitalised(statusInWords(row)) +
      (row.status === 'limited' && !row.mostlyClosed && !reasons[via] ? ' by rules of their own' : reasons[via]);
    const name = row.delay === null ? row.token : `${row.token} (${row.delay} s)`;
    if (!byLabel.get(label)?.push(name)) byLabel.set(label, [name]);
  }
  return [...byLabel].map(([label, names]) => `${label}: ${listed(names, MOST_EXCEPTIONS)}.`);
}

function rowOf(analysis: Analysis, token: string): CrawlerRow {
  const crawler = findCrawler(token);
  const access = accessOf(analysis, token);
  return {
    token,
    operator: crawler?.operator ?? '',
    about: crawler?.about ?? '',
    status: access.status,
    mostlyClosed: access.mostlyClosed,
    isException: isException(analysis, token, access),
    delay: access.delay ?? null,
    detail: crawler?.isPreference
      ? describePreference(analysis)
      : `${describeAccess(access)}; reads ${describeGroup(access.chosen, token)}`,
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
        ? namesOn(group.agents).map((name) => (name === WILDCARD ? 'crawlers without a group' : name))
        : [];
    return lines.map(
      (line) => `${line.directive!.name} for ${listed(names)}: ${clipped(line.value, 100)} (line ${lineNumber(line)}).`,
    );
  });
  const rest = sentences.length - MOST_PREFERENCES;
  return rest > 0 ? [...sentences.slice(0, MOST_PREFERENCES), `And ${counted(rest, 'more preference')}.`] : sentences;
}

function headlineOf(analysis: Analysis): string {
  const engines = new Map<string, string[]>();
  for (const token of tokensOf(MAIN_SEARCH_ENGINES)) {
    const verdict = verdictOf(accessOf(analysis, token));
    engines.set(verdict, [...(engines.get(verdict) ?? []), token]);
  }
  const others = verdictOf(accessOf(analysis, WILDCARD));
  if (engines.size === 1 && engines.has(others))
    return `The main search engines and crawlers without a group ${others}.`;
  const sentences = [...engines].map(
    ([verdict, tokens]) => `${engines.size === 1 ? 'The main search engines' : listed(tokens, 5)} ${verdict}.`,
  );
  return [...sentences, `Crawlers without a group ${others}.`].join(' ');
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
  return {
    headline: headlineOf(analysis),
    preferences: preferencesOf(analysis),
    exceptions: exceptionsOf(
      analysis,
      sections.flatMap(({ crawlers }) => crawlers),
    ),
    sections,
    caveat: caveatOf(analysis),
  };
}
