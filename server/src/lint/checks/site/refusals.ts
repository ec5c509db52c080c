// What the checks on a site share.

import { applyEdits } from '../../../edits/text/edit';
import type { Analysis } from '../../../engine/analysis';
import { isRefused } from '../../../engine/matching/urlSet';
import { clipped, listed } from '../../../english';
import type { Judged, Page, Resource, Site } from '../../../inputs/site/site';
import type { Line } from '../../../syntax/line';
import type { Context, Details, Fix } from '../../types';

export const GOOGLEBOT = 'Googlebot';

/** The site, where the file's verdicts on it are known and of some consequence. */
export function siteToCheck({ analysis, file, surroundings: { site } }: Context): Site | undefined {
  if (!site || file.dynamic || site.base !== '/') return undefined;
  // A site that is closed to Googlebot has one finding for that, and needs none for each page.
  return analysis.readBy(GOOGLEBOT).rulesFor(GOOGLEBOT).blocks === 'everything' ? undefined : site;
}

/** Those of the items that a crawler is refused, by the deciding line. */
export function refusedByLine<Item extends { readonly url: string }>(
  analysis: Analysis,
  token: string,
  judged: Judged<Item>,
  isWanted: (item: Item) => boolean,
): Map<Line, Item[]> {
  return judged.byDecidingLine(analysis.readBy(token), token, (item, winner) => isRefused(winner) && isWanted(item));
}

/** Finds a page that Googlebot can crawl and that loads the resource. */
export function openPageFinder(analysis: Analysis, site: Site): (resource: Resource) => Page | undefined {
  const winners = site.pages.winnersFor(analysis.readBy(GOOGLEBOT), GOOGLEBOT);
  return ({ pages }) =>
    site.pages.items[pages.find((at) => !isRefused(winners[at]) && !site.pages.items[at]!.isRedirect) ?? -1];
}

const SHOWN = 3;

export const examples = (items: readonly { readonly url: string }[]): string =>
  listed(
    items.slice(0, SHOWN + 1).map(({ url }) => clipped(url, 70)),
    2,
    items.length,
  );

export function linksTo<Item>(
  site: Site,
  items: readonly Item[],
  describe: (item: Item) => [file: string | undefined, message: string],
): Details['related'] {
  return items
    .slice(0, SHOWN)
    .map(describe)
    .flatMap(([file, message]) => (file ? { uri: site.uriOf(file), message } : []));
}

/** The fixes after which the crawler gets this verdict on all the URLs, without repeats. */
export function provedFixes(
  analysis: Analysis,
  fixes: readonly Fix[],
  token: string,
  items: readonly { readonly url: string }[],
  allowed: boolean,
): Fix[] {
  const texts = new Set<string>();
  return fixes.filter(({ edits }) => {
    const text = applyEdits(analysis.file.text, edits);
    if (texts.size === texts.add(text).size) return false;
    const judge = analysis.withText(text).readBy(token).judge(token);
    return items.every(({ url }) => judge(url).allowed === allowed);
  });
}

export const page = (head: string): string => `<!doctype html>${head}\n`;
export const refusing = (...rules: string[]): string => `User-agent: *\n${rules.map((rule) => `${rule}\n`).join('')}`;
