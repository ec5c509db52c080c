import { findCrawler, MAIN_SEARCH_ENGINES, tokensOf } from '../crawlers/catalogue';
import type { Analysis } from '../engine/analysis';
import type { Verdict } from '../engine/interpretation';
import { isPlainPrefix } from '../engine/matching/rule';
import { hostOf, isUrl, subjectOf } from '../engine/matching/url';
import { readingFor, SCRAPY, type Reading } from '../engine/readings';
import type { UrlReport, UrlRow } from '../protocol';
import { SITEMAP } from '../syntax/directives';
import { contentOf } from '../syntax/parse';
import { WILDCARD } from '../syntax/tokens';

import { capitalised, clipped, counted, formatNumber, listed } from '../english';
import { rowOf } from '../syntax/line';
import { caveatOf, describeGroup } from './describe';
import { boundedJudges, NOT_A_URL, requireKnownRules } from './urlTest';

export interface UrlQuestion {
  readonly urls: readonly string[];
  /** Without any, the main search engines are tested. */
  readonly agents?: readonly string[];
  readonly reading?: Reading;
  /** How many URLs get rows. All of them are judged. */
  readonly limit: number;
  /** The host that served the file. */
  readonly fetchedFrom?: string;
}

const isEngineOrAll = (token: string): boolean => token === WILDCARD || findCrawler(token)?.searchEngine === 'main';

type Judge = (url: string) => Verdict;

/** Crawlers that read the same groups in the same way, and so are judged once. */
interface Audience {
  readonly tokens: string[];
  readonly group: string;
  readonly reading: Reading;
  readonly judge: Judge;
  readonly secondOpinions: readonly { readonly who: string; readonly judge: Judge }[];
}

const readsWildcard = (analysis: Analysis, reading: Reading): boolean =>
  MAIN_SEARCH_ENGINES.some(
    ({ token }) => readingFor(token) === reading && analysis.under(reading).groupsFor(token).via === 'wildcard',
  );

function audiencesOf(analysis: Analysis, tokens: readonly string[], forced: Reading | undefined): Audience[] {
  const audiences = new Map<string, Audience>();
  const judgeOf = boundedJudges();
  for (const token of tokens) {
    const reading = forced ?? readingFor(token);
    const interpretation = analysis.under(reading);
    const chosen = interpretation.groupsFor(token);
    const key = `${reading.name} ${chosen.via} ${interpretation.rulesOf(chosen.groups).id}`;
    if (audiences.get(key)?.tokens.push(token)) continue;
    // Of the variants, only Scrapy's is a parser that people know.
    const secondOpinions = analysis.readings
      .filter((other) => other !== reading && (!other.variantOf || other === SCRAPY))
      // Bing's way of reading says nothing about dotbot, but where engines read the same group it does about Googlebot.
      .filter(
        (other) =>
          !other.isPrivate ||
          (tokens.length === 1 && (chosen.via === 'wildcard' || token === WILDCARD) && isEngineOrAll(token)),
      )
      .filter((other) => !other.isPrivate || readsWildcard(analysis, other))
      .filter((other) => analysis.under(other).canName(token))
      .map((other) => ({
        who: capitalised(other.parser),
        judge: judgeOf(analysis.under(other), other.isPrivate ? WILDCARD : token),
      }));
    audiences.set(key, {
      tokens: [token],
      group: describeGroup(chosen, token),
      reading,
      judge: judgeOf(interpretation, token),
      secondOpinions,
    });
  }
  return [...audiences.values()];
}

function reasonFor(analysis: Analysis, url: string, { rule }: Verdict, reading: Reading): string {
  const subject = subjectOf(url, reading);
  if (!rule)
    return reading.exemptsRobotsTxt && subject === '/robots.txt' ? '/robots.txt is always allowed' : 'no rule matches';
  if (rule.line.value === '') return `${contentOf(analysis.file, rule.line)} (${reading.parser} takes it as Allow: /)`;
  const cutsWord = isPlainPrefix(rule) && /\w$/.test(rule.prefix) && /[\w.-]/.test(subject.charAt(rule.prefix.length));
  return clipped(contentOf(analysis.file, rule.line), 100) + (cutsWord ? ' (matches as a prefix)' : '');
}

function rowsFor(
  analysis: Analysis,
  url: string,
  audiences: readonly Audience[],
  hostNote: string | undefined,
): UrlRow[] {
  if (!isUrl(url))
    return [{ url, verdict: 'invalid', agents: [], group: '', reason: NOT_A_URL, line: null, notes: [] }];
  const rows = new Map<string, UrlRow>();
  for (const { tokens, group, reading, judge, secondOpinions } of audiences) {
    const verdict = judge(url);
    const { allowed } = verdict;
    const notes = secondOpinions
      .filter((other) => other.judge(url).allowed !== allowed)
      .map(({ who }) => `${who} reads this differently: ${allowed ? 'blocked' : 'allowed'}.`);
    for (const token of allowed ? [] : tokens)
      if (findCrawler(token)?.obeysRobots === 'no') notes.push(`${token} does not obey robots.txt.`);
    if (hostNote) notes.push(hostNote);
    const row = {
      url,
      verdict: allowed ? 'allowed' : 'blocked',
      group,
      reason: reasonFor(analysis, url, verdict, reading),
      line: verdict.rule ? rowOf(verdict.rule.line) : null,
      notes,
    } as const;
    const key = `${row.line} ${group} ${row.reason} ${notes.join()}`;
    rows.set(key, { ...row, agents: [...(rows.get(key)?.agents ?? []), ...tokens] });
  }
  return [...rows.values()].sort((a, b) => Number(b.verdict === 'blocked') - Number(a.verdict === 'blocked'));
}

/** The hosts that the file is taken to govern: those of its Sitemap lines, else the commonest in the list. */
function homeHosts(analysis: Analysis, hosts: readonly (string | undefined)[]): { hosts: Set<string>; why: string } {
  const sitemaps = new Set(
    analysis.records.flatMap((line) =>
      line.directive === SITEMAP && !line.templated ? (hostOf(line.value) ?? []) : [],
    ),
  );
  if (sitemaps.size > 0) return { hosts: sitemaps, why: `This file's Sitemap lines are on ${listed([...sitemaps])}.` };
  const counts = new Map<string, number>();
  for (const host of hosts) if (host) counts.set(host, (counts.get(host) ?? 0) + 1);
  const [commonest = ''] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  return { hosts: new Set([commonest]), why: `The list is mainly for ${commonest}.` };
}

/** Verdicts with their reasons, blocked URLs first. */
export function urlReport(
  analysis: Analysis,
  { urls, agents = [], reading, limit, fetchedFrom }: UrlQuestion,
): UrlReport {
  const tokens = agents.length > 0 ? agents : tokensOf(MAIN_SEARCH_ENGINES);
  for (const token of tokens) requireKnownRules(analysis, token);
  const audiences = audiencesOf(analysis, tokens, reading);
  const hosts = urls.map(hostOf);
  const home = homeHosts(analysis, hosts);
  const isAway = (index: number): boolean =>
    hosts[index] !== undefined && !home.hosts.has(hosts[index]) && hosts[index] !== fetchedFrom;

  const [blocked, invalid, away, allowed]: [number[], number[], number[], number[]] = [[], [], [], []];
  let awayCount = 0;
  urls.forEach((url, index) => {
    if (!isUrl(url)) return invalid.push(index);
    if (isAway(index)) awayCount++;
    if (audiences.some(({ judge }) => !judge(url).allowed)) blocked.push(index);
    else (isAway(index) ? away : allowed).push(index);
  });

  const shown = blocked.concat(invalid, away, allowed).slice(0, limit);
  const counts = [
    `${formatNumber(blocked.length)} blocked${agents.length === 1 || blocked.length === 0 ? '' : ` for at least one ${agents.length > 0 ? 'crawler' : 'search engine'}`}`,
    `${formatNumber(away.length + allowed.length)} allowed`,
    ...(awayCount > 0 ? [`${formatNumber(awayCount)} on another host`] : []),
    ...(invalid.length > 0 ? [`${counted(invalid.length, 'line')} not valid`] : []),
  ];
  return {
    rows: shown.flatMap((index) =>
      rowsFor(
        analysis,
        urls[index]!,
        audiences,
        isAway(index) ? `${hosts[index]} is another host, with a robots.txt of its own. ${home.why}` : undefined,
      ),
    ),
    summary: counts.join(', '),
    remaining: urls.length - shown.length,
    caveat: caveatOf(analysis),
  };
}
