import { findCrawler, MAIN_SEARCH_ENGINES, tokensOf } from '../crawlers/catalogue';
import type { Analysis } from '../engine/analysis';
import { compare } from '../engine/compare/compare';
import type { CompareResult } from '../protocol';
import { WILDCARD } from '../syntax/tokens';
import { counted, listed } from '../english';
import { caveatOf } from './describe';

const MOST_NAMES = 20;

const delayInWords = (seconds: number | undefined): string => (seconds === undefined ? 'none' : `${seconds} s`);

/** What changed between two files, by meaning. */
export function changes(before: Analysis, after: Analysis): CompareResult {
  const { access, delays, exact } = compare(before, after);
  const viaWildcard = tokensOf(MAIN_SEARCH_ENGINES).filter((token) =>
    [before, after].every((side) => ['wildcard', 'none'].includes(side.readBy(token).groupsFor(token).via)),
  );
  const listedApart = new Set(access.flatMap((change) => change.agents));
  const who = (agents: readonly string[], isDelay: boolean): string => {
    const engines = viaWildcard.filter((token) =>
      isDelay ? findCrawler(token)?.crawlDelay === 'yes' : !listedApart.has(token),
    );
    const everyone = `Crawlers without a group${engines.length > 0 ? ` (such as ${listed(engines.slice(0, 2))})` : ''}`;
    return listed(
      agents.map((agent) => (agent === WILDCARD ? everyone : agent)),
      MOST_NAMES,
    );
  };

  const rows: CompareResult['rows'] = [
    ...access
      .toSorted((a, b) => Number(a.gains) - Number(b.gains))
      .map(({ agents, gains, url, wholeSite }) => {
        const what = gains
          ? wholeSite
            ? 'no longer blocked from the whole site'
            : 'newly allowed on some URLs'
          : wholeSite
            ? 'now blocked from the whole site'
            : 'newly blocked from some URLs';
        return { kind: gains ? ('gains' as const) : ('loses' as const), who: who(agents, false), what, url };
      }),
    ...delays.map((change) => ({
      kind: 'delay' as const,
      who: who(change.agents, true),
      what: `Crawl-delay goes from ${delayInWords(change.before)} to ${delayInWords(change.after)}`,
    })),
  ];
  const isCertain = exact && (before.file.text === after.file.text || !(before.file.dynamic || after.file.dynamic));
  const nothing = isCertain
    ? 'No change: every crawler may fetch the same URLs, with the same delay.'
    : 'None found, but a change cannot be ruled out.';
  const oldCaveat = caveatOf(before);
  return {
    changes: access.flatMap(({ agents, gains, url }) =>
      agents.map((agent) => ({ agent, url, before: !gains, after: gains })),
    ),
    delays: delays.flatMap((change) =>
      change.agents.map((agent) => ({ agent, before: change.before ?? null, after: change.after ?? null })),
    ),
    exact: isCertain,
    rows,
    summary:
      rows.length === 0 ? nothing : `${counted(rows.length, 'change')}${isCertain ? '' : ', and there may be more'}.`,
    caveat: caveatOf(after) ?? (oldCaveat && `On the earlier version: ${oldCaveat}`),
  };
}
