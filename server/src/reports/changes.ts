import { findCrawler, MAIN_SEARCH_ENGINES, reachesMainSearch, tokensOf } from '../crawlers/catalogue';
import type { Analysis } from '../engine/analysis';
import { compare, type AccessChange } from '../engine/compare/compare';
import { pathOfChange } from '../engine/compare/examples';
import { compareRecords, type RecordChange } from '../engine/compare/records';
import { capitalised, clipped, counted, listed } from '../english';
import type { CompareResult } from '../protocol';
import { lineNumber, rowIfAny, rowOf, type Line } from '../syntax/line';
import { WILDCARD } from '../syntax/tokens';
import { caveatOf } from './describe';

type Row = CompareResult['rows'][number];

/** Thousands of crawlers may share thousands of rules. Past this many pairs, each crawler gets one example. */
const MOST_EXAMPLES = 50_000;

const EXTENTS = {
  loses: { whole: 'The whole site is now blocked', most: 'Most of the site is now blocked' },
  gains: { whole: 'The site is no longer blocked', most: 'Most of the site is no longer blocked' },
} as const;

const delayInWords = (seconds: number | undefined): string => (seconds === undefined ? 'none' : `${seconds} s`);

function accessRows(
  access: readonly AccessChange[],
  whoOf: (agents: readonly string[]) => string,
  status?: number,
): Row[] {
  const rows = new Map<string, { change: AccessChange; agents: Set<string> }>();
  for (const change of access) {
    const { gains, extent } = change;
    const path = capitalised(clipped(pathOfChange(change), 100));
    const state = `now ${gains ? 'allowed' : 'blocked'}`;
    const some = path.startsWith('Other') ? `${path} are ${state}` : `${path} is ${state}`;
    const what =
      extent === 'some'
        ? some
        : EXTENTS[gains ? 'gains' : 'loses'][extent] + (status && change.isGone ? ` by status ${status}` : '');
    const row = rows.get(what) ?? { change, agents: new Set() };
    for (const agent of change.agents) row.agents.add(agent);
    rows.set(what, row);
  }
  return [...rows].map(
    ([
      what,
      {
        change: { gains, url, cause, isGone },
        agents,
      },
    ]) => ({
      kind: gains ? 'gains' : 'loses',
      who: whoOf([...agents]),
      agents: [...agents],
      what,
      url,
      line: isGone ? undefined : rowOf(cause),
    }),
  );
}

function recordRows({ directive, removed, added }: RecordChange, who: string): Row[] {
  const valueOf = (line: Line): string => clipped(line.value, 200);
  const row = (what: string, line?: Line): Row => ({
    kind: 'record',
    who,
    what: `${directive.name} ${what}`,
    line: rowIfAny(line),
  });
  if (removed.length === 1 && added.length === 1)
    return [row(`goes from "${valueOf(removed[0]!)}" to "${valueOf(added[0]!)}"`, added[0])];
  return [
    ...removed.map((line) => row(`"${valueOf(line)}" (old line ${lineNumber(line)}) no longer applies`)),
    ...added.map((line) => row(`"${valueOf(line)}" is new`, line)),
  ];
}

function examplesByAgent(access: readonly AccessChange[]): CompareResult['changes'] {
  const isFew = access.reduce((sum, { agents }) => sum + agents.length, 0) <= MOST_EXAMPLES;
  const seen = new Set<string>();
  return access.flatMap(({ agents, gains, url }) => {
    const audience = `${gains} ${agents[0]} ${agents.length}`;
    if (!isFew && seen.has(audience)) return [];
    seen.add(audience);
    // A rule that is written twice gives its example twice.
    const fresh = agents.filter((agent) => seen.size < seen.add(`${gains} ${agent}\n${url}`).size);
    return fresh.map((agent) => ({ agent, url, before: !gains, after: gains }));
  });
}

/** A template can change in ways that only rendering would show. */
function mayRenderOtherwise(before: Analysis, after: Analysis): boolean {
  const [was, is] = [before, after].map(({ file }) =>
    file.text
      .replace(/^\uFEFF/, '')
      .trimEnd()
      .replace(/\r\n?/g, '\n'),
  );
  const expressionsOf = ({ file }: Analysis): string =>
    file.lines
      .flatMap((line) => (line.templated || line.kind === 'front-matter' ? file.text.slice(line.start, line.end) : []))
      .join('\n');
  const hasValues = [before, after].some(({ records }) => records.some((line) => line.templated));
  if (before.file.dynamic || after.file.dynamic) return was !== is;
  return hasValues && expressionsOf(before) !== expressionsOf(after);
}

export function summaryOf(count: number, isCertain: boolean): string {
  if (count > 0) return `${counted(count, 'change')}${isCertain ? '' : ', and there may be more'}.`;
  return isCertain
    ? 'No change: every crawler can crawl the same URLs, with the same delay, preferences and sitemaps.'
    : "None found, but we can't rule out a change.";
}

/** What changed between two files, by meaning. With a `status`, the first only stands for what that does. */
export function changes(before: Analysis, after: Analysis, status?: number): CompareResult {
  const { access, delays, exact } = compare(before, after, { eachRule: true });
  const viaWildcard = tokensOf(MAIN_SEARCH_ENGINES).filter((token) =>
    [before, after].every((side) => ['wildcard', 'none'].includes(side.readBy(token).groupsFor(token).via)),
  );
  const listedApart = new Set([...new Set(access.map(({ agents }) => agents))].flat());
  const who = (agents: readonly string[], engines: readonly string[]): string => {
    const named = agents.filter((agent) => agent !== WILDCARD);
    const engine = agents.includes(WILDCARD) ? engines.slice(0, 1) : [];
    const names = [
      ...new Set([...engine, ...named.toSorted((a, b) => Number(reachesMainSearch(b)) - Number(reachesMainSearch(a)))]),
    ];
    if (named.length === agents.length) return listed(names, 2);
    return listed([
      ...names.slice(0, 1),
      ...(names.length > 1 ? [names.length > 2 ? `${names.length - 1} more` : names[1]!] : []),
      'all other crawlers (*)',
    ]);
  };
  const alike = viaWildcard.filter((token) => !listedApart.has(token));
  const waiting = viaWildcard.filter((token) => findCrawler(token)?.crawlDelay === 'yes');

  const rows: Row[] = [
    ...accessRows(
      access.toSorted(
        (a, b) => Number(a.gains) - Number(b.gains) || Number(a.extent === 'some') - Number(b.extent === 'some'),
      ),
      (agents) => who(agents, alike),
      status,
    ),
    ...delays.map(({ agents, before: was, after: is }): Row => ({
      kind: 'delay',
      who: who(agents, waiting),
      what: `Crawl-delay goes from ${delayInWords(was)} to ${delayInWords(is)}`,
      line: rowIfAny(after.readBy(agents[0]!).groupsFor(agents[0]!).delay),
    })),
    ...compareRecords(before, after).flatMap((change) =>
      recordRows(change, change.agents ? who(change.agents, []) : 'all crawlers'),
    ),
  ];
  const isCertain = exact && !mayRenderOtherwise(before, after);

  const oldCaveat = caveatOf(before);
  return {
    changes: examplesByAgent(access),
    delays: delays.flatMap((change) =>
      change.agents.map((agent) => ({ agent, before: change.before ?? null, after: change.after ?? null })),
    ),
    exact: isCertain,
    rows,
    summary: summaryOf(rows.length, isCertain),
    caveat: caveatOf(after) ?? (oldCaveat && `On the earlier version: ${oldCaveat}`),
  };
}
