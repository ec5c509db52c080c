// What one rule does to the site.

import type { Analysis } from '../engine/analysis';
import { clipped, counted, formatNumber } from '../english';
import type { Page, Resource, Site } from '../inputs/site/site';
import type { Line } from '../syntax/line';
import { namedToken } from '../syntax/tokens';
import { bullets, paragraphs, type Style } from './style';

export interface Reach {
  readonly pages: readonly Page[];
  readonly files: readonly Resource[];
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
    const reach = {
      pages: pages.get(line) ?? [],
      files: [...new Map(files.get(line)?.map((file) => [file.url, file])).values()],
    };
    // In a part of a site, finding nothing proves nothing.
    return site.isWhole || reach.pages.length + reach.files.length > 0 ? reach : undefined;
  };
}

export function reachInWords({ pages, files }: Reach, site: Site): string {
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
    `${style.strong(`In ${site.label}, it decides ${reachInWords(reach, site)}`)}`,
    bullets(...urls.map(({ url }) => style.code(clipped(url, 100))), rest > 0 && `and ${formatNumber(rest)} more`),
  );
}
