import { findCrawler } from '../crawlers/catalogue';
import { CONTENT_SIGNAL, CONTENT_USAGE, CRAWL_DELAY, LICENSE, SITEMAP } from '../syntax/directives';
import type { Line } from '../syntax/line';
import type { RobotsFile } from '../syntax/parse';
import { cutToken } from '../syntax/tokens';
import { parseDelay } from '../syntax/values';
import { roleUnder, type Reading } from './readings';

export interface Group {
  readonly index: number;
  readonly agents: readonly Line[];
  readonly rules: readonly Line[];
  /** Every other record up to the next group, Sitemap included. */
  readonly others: readonly Line[];
}

/** Everything that a file says under one name. */
export interface NamedGroups {
  readonly agents: readonly Line[];
  readonly groups: readonly Group[];
  /** The first valid Crawl-delay below the name in each of its groups, and of those the smallest. */
  readonly delay: Line | undefined;
}

export interface Grouping {
  readonly groups: readonly Group[];
  /** By lower-case name: each value cut to a token, and whole. */
  readonly byName: ReadonlyMap<string, NamedGroups>;
  /** Records above the first User-agent line. */
  readonly preamble: readonly Line[];
  /** Some record stands between two User-agent lines of one group. */
  readonly hasSplitRun: boolean;
  /** A blank line or a comment does. */
  readonly hasLooseRun: boolean;
  /** Some line only starts like a User-agent line or a rule, as `Allowed:` does. */
  readonly hasPrefixName: boolean;
  /** Some User-agent line or rule is misspelt, or lacks its colon. */
  readonly hasInexactName: boolean;
  /** Some User-agent value is more than a token, as `MJ12bot` and `foo/1.2` are. */
  readonly hasCutToken: boolean;
}

interface OpenGroup extends Group {
  readonly agents: Line[];
  readonly rules: Line[];
  readonly others: Line[];
}

interface OpenNamedGroups extends NamedGroups {
  readonly agents: Line[];
  readonly groups: Group[];
  delay: Line | undefined;
}

export function formGroups(records: readonly Line[], reading: Reading): Grouping {
  const groups: OpenGroup[] = [];
  const byName = new Map<string, OpenNamedGroups>();
  const preamble: Line[] = [];
  let group: OpenGroup | undefined;
  let awaitingDelay: OpenNamedGroups[] = [];
  let runEnded = true;
  let hasSplitRun = false;
  let hasLooseRun = false;
  let hasPrefixName = false;
  let hasInexactName = false;
  let hasCutToken = false;

  const enter = (name: string, line: Line, current: Group): void => {
    let entry = byName.get(name);
    if (entry) {
      entry.agents.push(line);
      if (entry.groups.at(-1) !== current) entry.groups.push(current);
    } else {
      byName.set(name, (entry = { agents: [line], groups: [current], delay: undefined }));
    }
    awaitingDelay.push(entry);
  };

  for (const line of records) {
    const role = roleUnder(reading, line);
    hasPrefixName ||= line.role !== line.prefixRole;
    hasInexactName ||= line.role !== undefined && !line.isExact;
    if (role === 'user-agent') {
      if (!group || runEnded || (line.isApart && reading.runEndsAt === 'line')) {
        groups.push((group = { index: groups.length, agents: [line], rules: [], others: [] }));
        awaitingDelay = [];
        runEnded = false;
      } else {
        group.agents.push(line);
        hasSplitRun ||= group.others.length > 0;
        hasLooseRun ||= line.isApart;
      }
      const whole = line.value.toLowerCase();
      const cut = cutToken(whole);
      hasCutToken ||= whole !== cut;
      if (cut && (whole === cut || (reading.tokens !== 'whole' && !findCrawler(cut)?.isPreference)))
        enter(cut, line, group);
      if (whole !== cut) enter(whole, line, group);
    } else if (!group) {
      preamble.push(line);
    } else if (role) {
      group.rules.push(line);
      runEnded = true;
    } else {
      group.others.push(line);
      const isDelay = line.directive === CRAWL_DELAY;
      runEnded ||= reading.runEndsAt === 'delay' ? isDelay : reading.runEndsAt !== 'rule';
      const seconds = isDelay ? parseDelay(line.value) : undefined;
      if (seconds === undefined) continue;
      for (const entry of awaitingDelay) if (!entry.delay || seconds < Number(entry.delay.value)) entry.delay = line;
      awaitingDelay = [];
    }
  }
  return { groups, byName, preamble, hasSplitRun, hasLooseRun, hasPrefixName, hasInexactName, hasCutToken };
}

/** Whether the file has none of the things on which this reading forms other groups than the standard one. */
export function groupsAsStandard({ names, tokens, runEndsAt }: Reading, standard: Grouping): boolean {
  return !(
    (names === 'prefix' && standard.hasPrefixName) ||
    (names === 'exact' && standard.hasInexactName) ||
    (tokens === 'whole' && standard.hasCutToken) ||
    (runEndsAt !== 'rule' && standard.hasSplitRun) ||
    (runEndsAt === 'line' && standard.hasLooseRun)
  );
}

export const delayLines = (group: Group): Line[] => group.others.filter((line) => line.directive === CRAWL_DELAY);

export function sitemapLines({ preamble, groups }: Grouping): Line[] {
  const lines = preamble.filter((line) => line.directive === SITEMAP);
  for (const { others } of groups) for (const line of others) if (line.directive === SITEMAP) lines.push(line);
  return lines;
}

/** The lines that say how fetched content may be used. */
export const preferencesIn = (groups: readonly Group[]): Line[] =>
  groups.flatMap(({ others }) =>
    others.filter(({ directive }) => directive === CONTENT_SIGNAL || directive === CONTENT_USAGE),
  );

/** The last line that belongs to the group, and not to the file as a whole. */
export function lastLineOf(group: Group): Line {
  const candidates = [group.rules.at(-1), group.others.findLast((line) => line.directive?.scope === 'group')];
  return candidates.reduce<Line>((last, line) => (line && line.index > last.index ? line : last), group.agents.at(-1)!);
}

/** The first record that stands between the group's User-agent lines, where parsers disagree on its end. */
export function splitterOf({ agents, others: [first] }: Group): Line | undefined {
  return first && first.index < agents.at(-1)!.index ? first : undefined;
}

/** A group's records other than User-agent, Allow and Disallow that speak to its crawlers alone. */
export function scopedRecords(file: RobotsFile, group: Group): Line[] {
  if (group.others.length === 0) return [];
  let end = lastLineOf(group).index;
  while (file.lines[end + 1] && file.lines[end + 1]!.kind !== 'blank' && !file.lines[end + 1]!.role) end++;
  // A License may be either; standing in the group's paragraph decides it.
  return group.others.filter(
    (line) => line.directive?.scope !== 'file' || (line.directive === LICENSE && line.index <= end),
  );
}
