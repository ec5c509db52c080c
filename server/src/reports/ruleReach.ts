// What one rule does to the site.

import type { Analysis } from '../engine/analysis';
import { isRefused } from '../engine/matching/urlSet';
import { clipped, counted, formatNumber, listed } from '../english';
import type { Page, Resource, Site } from '../inputs/site/site';
import type { Line } from '../syntax/line';
import { namedToken } from '../syntax/tokens';
import { bullets, paragraphs, type Style } from './style';

export interface Reach {
  readonly pages: readonly Page[];
  readonly files: readonly Resource[];
  /** The other pages that load a stylesheet or script which it blocks. */
  readonly broken: readonly Page[];
}

/** Finds the URLs that a rule decides for the first crawler of its group. Absent where that cannot be told. */
export function reachFinder(analysis: Analysis, site: Site): (line: Line) => Reach | undefined {
  const known = new Map<string, { pages: Map<Line, Page[]>; files: Map<Line, Resource[]> }>();
  return (line) => {
    const group = analysis.standard.grouping.groups.findLast(({ agents }) => agents[0]!.index < line.index);
    const tokens = group?.agents.map(({ value }) => namedToken(value)) ?? [];
    const token = tokens.find((each) =>
      analysis
        .readBy(each)
        .named(each)
        ?.groups.some(({ rules }) => rules.includes(line)),
    );
    if (!token || analysis.file.dynamic || site.base !== '/' || line.value === '') return undefined;
    if (!known.has(token))
      known.set(token, {
        pages: site.pages.byDecidingLine(analysis.readBy(token), token),
        files: site.resources.byDecidingLine(analysis.readBy(token), token),
      });
    const { pages, files } = known.get(token)!;
    const code = line.role === 'disallow' ? (files.get(line) ?? []).filter(isCode) : [];
    const winners = code.length > 0 ? site.pages.winnersFor(analysis.readBy(token), token) : [];
    const reach = {
      broken: [...new Set(code.flatMap((each) => each.pages))].flatMap((at) =>
        isRefused(winners[at]) ? [] : site.pages.items[at]!,
      ),
      pages: pages.get(line) ?? [],
      files: [...new Map(files.get(line)?.map((file) => [file.url, file])).values()],
    };
    // In a part of a site, finding nothing proves nothing.
    return site.isWhole || reach.pages.length + reach.files.length > 0 ? reach : undefined;
  };
}

const isCode = ({ kind }: Resource): boolean => kind === 'stylesheet' || kind === 'script';

export function reachInWords({ pages, files, broken }: Reach, site: Site): string {
  const blocks = pages.length > 0 ? `blocks ${counted(pages.length, 'page')}, ` : '';
  if (broken.length > 0)
    return `${blocks}breaks ${counted(broken.length, 'page')} (${counted(files.filter(isCode).length, 'CSS or JS file')})`;
  const counts = [
    ...(pages.length > 0 ? [counted(pages.length, 'page')] : site.isWhole ? ['no page'] : []),
    ...(files.length > 0 ? [counted(files.length, 'file')] : []),
  ];
  return `${site.isWhole ? '' : 'at least '}${counts.join(', ')}`;
}

const MOST_LISTED = 15;

export function reachCard(reach: Reach, site: Site, style: Style): string {
  const urls = [...reach.pages.slice(0, MOST_LISTED), ...reach.files.slice(0, MOST_LISTED)].slice(0, MOST_LISTED);
  const rest = reach.pages.length + reach.files.length - urls.length;
  return paragraphs(
    `${style.strong(`In ${site.label}: ${reachInWords(reach, site)}`)}`,
    bullets(...urls.map(({ url }) => style.code(clipped(url, 100))), rest > 0 && `and ${formatNumber(rest)} more`),
    reach.broken.length > 0 &&
      `Pages that load them: ${listed(
        reach.broken.slice(0, MOST_LISTED).map(({ url }) => style.code(clipped(url, 100))),
        MOST_LISTED,
        reach.broken.length,
      )}`,
  );
}
