// Changes to the records that give no verdict, such as Sitemap and Content-Signal.

import { spelling } from '../../crawlers/catalogue';
import { CONTENT_SIGNAL, CRAWL_DELAY, LICENSE, type Directive } from '../../syntax/directives';
import type { Line } from '../../syntax/line';
import { namedToken, WILDCARD } from '../../syntax/tokens';
import type { Analysis, Meaning } from '../analysis';
import { scopedRecords, type Group } from '../groups';

export interface RecordChange {
  readonly directive: Directive;
  /** Absent where the records speak to every reader of the file. */
  readonly agents: string[] | undefined;
  readonly removed: readonly Line[];
  readonly added: readonly Line[];
}

const isCompared = ({ directive }: Line): boolean => directive?.status === 'extension' && directive !== CRAWL_DELAY;

/** What a record says, whatever its spacing, and for Content-Signal its order and letter case. */
function statementsOf({ directive, value }: Line): string[] {
  if (directive?.scope === 'file') return [value];
  const [, path = '', list = ''] = /^(\/\S*)?(.*)$/s.exec(value)!;
  const items = (directive === CONTENT_SIGNAL ? list.toLowerCase() : list).replace(/\s+/g, '').split(',');
  return items.map((item) => `${path} ${item}`);
}

function differences(before: readonly Line[], after: readonly Line[]): Omit<RecordChange, 'agents'>[] {
  const missing = (lines: readonly Line[], others: readonly Line[]): Line[] => {
    const said = new Set(others.flatMap(statementsOf));
    return lines.filter((line) => statementsOf(line).some((statement) => !said.has(statement)));
  };
  return [...new Set([...after, ...before].map((line) => line.directive!))].flatMap((directive) => {
    const [was = [], is = []] = [before, after].map((lines) => lines.filter((line) => line.directive === directive));
    const [removed, added] = [missing(was, is), missing(is, was)];
    return removed.length + added.length > 0 ? [{ directive, removed, added }] : [];
  });
}

/** The records that speak only to the crawlers of their group. A License does where it stands in one, or groups differ. */
function scopedIn({ file, standard: { grouping } }: Analysis): Set<Line> {
  const licensed = grouping.groups.filter(({ others }) => others.some(({ directive }) => directive === LICENSE));
  const licences =
    licensed.length > 1
      ? licensed.flatMap(({ others }) => others.filter(({ directive }) => directive === LICENSE))
      : [];
  return new Set([...grouping.groups.flatMap((group) => scopedRecords(file, group)), ...licences].filter(isCompared));
}

export function compareRecords(before: Analysis, after: Analysis): RecordChange[] {
  const scoped = new Set([...scopedIn(before), ...scopedIn(after)]);
  const forAll = ({ records }: Meaning): Line[] => records.filter((line) => isCompared(line) && !scoped.has(line));
  const fileWide = differences(forAll(before), forAll(after)).map((change) => ({ ...change, agents: undefined }));
  return [...fileWide, ...compareInGroups(before, after, scoped)];
}

function compareInGroups(before: Meaning, after: Meaning, scoped: ReadonlySet<Line>): RecordChange[] {
  if (scoped.size === 0) return [];
  const linesIn = (groups: readonly Group[]): Line[] =>
    groups.flatMap(({ others }) => others.filter((line) => scoped.has(line)));
  const names = [after, before].flatMap((side) =>
    side.records.flatMap((line) => (line.role === 'user-agent' ? spelling(namedToken(line.value)) || [] : [])),
  );
  const byGroups = new Map<string, { agents: string[]; changes: Omit<RecordChange, 'agents'>[] }>();
  for (const token of new Map([WILDCARD, ...names].map((name) => [name.toLowerCase(), name])).values()) {
    const [was, is] = [before.readBy(token).groupsFor(token).groups, after.readBy(token).groupsFor(token).groups];
    const key = [was, is].map((groups) => groups.map(({ agents }) => agents[0]!.index).join()).join(' ');
    if (byGroups.get(key)?.agents.push(token)) continue;
    // How content may be used says nothing to a crawler that can crawl none.
    const isShutOut = (side: Meaning, groups: readonly Group[]): boolean =>
      linesIn(groups).length === 0 && side.readBy(token).rulesOf(groups).blocks === 'everything';
    const isMoot = token !== WILDCARD && (isShutOut(before, was) || isShutOut(after, is));
    byGroups.set(key, { agents: [token], changes: isMoot ? [] : differences(linesIn(was), linesIn(is)) });
  }
  return [...byGroups.values()].flatMap(({ agents, changes }) => changes.map((change) => ({ ...change, agents })));
}
