// Where crawlers' requests go: by folder, and by query parameter.

import { isRobotsTxt, type CrawlerTally, type Sum, type Tally } from '../../inputs/log/tally';
import type { TrafficOrder } from '../../protocol';
import { crawlersOf } from './conduct';

/** Its key is `/a/`, `/a/b/`, a folder at any depth, or `?a=`. */
export interface Group extends Sum {
  readonly key: string;
  urls: number;
  /** The requests that have a parameter of `TRAP_PARAMETER`. */
  trapped: number;
  /** Pages need some of its URLs to render. */
  hasAssets: boolean;
}

/** These names only filter, sort or track what another URL shows. Any other may be what tells pages apart. */
const TRAP_PARAMETER =
  /^(colou?r|size|price|(min|max)_?price|price_?(min|max|from|to)|rating|material|in_?stock|sort(_?by)?|order(_?by)?|dir|limit|per_?page|(product_list|query_type|utm)_\w+|(filter|facet|refine).*|add[-_]to[-_]\w+|replytocom|(php|j)?sess(ion)?_?id|(outlook-)?ical|tribe[-_].*|eventDisplay|redirect_to|return_?(to|url))$/i;
const TRAP_FOLDER = /^(blame|commits?|diff|snapshot|calendar|search|filter|cart)$/i;
const ASSET = /\.(css|m?js|png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf)$/i;
/** It can go into a rule as it is. */
const PLAIN_NAME = /^[\w.%~+@[\]-]{1,60}$/;
const MOST_GROUPS = 5000;

const FEWEST_TRAP_URLS = 20;
/** One part that takes so much of a group is the better name for it. */
const MOST_OF_IT = 0.8;

function keysOf(url: string): { keys: Set<string>; isTrapped: boolean; isAsset: boolean } {
  const mark = url.indexOf('?');
  const path = mark < 0 ? url : url.slice(0, mark);
  const keys = new Set<string>();
  const folders = path.split('/', 8).slice(1, -1);
  const [first = '', second = ''] = folders;
  if (PLAIN_NAME.test(first)) keys.add(`/${first}/`);
  if (keys.size > 0 && PLAIN_NAME.test(second)) keys.add(`/${first}/${second}/`);
  for (const name of folders.slice(2)) if (TRAP_FOLDER.test(name)) keys.add(`/*/${name}/`);
  let isTrapped = false;
  for (const pair of mark < 0 ? [] : url.slice(mark + 1).split('&', 30)) {
    const name = pair.slice(0, Math.max(0, pair.indexOf('=')));
    if (PLAIN_NAME.test(name)) keys.add(`?${name}=`);
    isTrapped ||= TRAP_PARAMETER.test(name);
  }
  return { keys, isTrapped, isAsset: ASSET.test(path) };
}

function addTo(groups: Map<string, Group>, key: string, part: Omit<Group, 'key'>): void {
  // A site with a folder for each page would otherwise have a group for each.
  if (!groups.has(key) && groups.size >= MOST_GROUPS)
    for (const rare of [...groups.values()].sort((a, b) => b.requests - a.requests).slice(MOST_GROUPS / 2))
      groups.delete(rare.key);
  const group = groups.get(key) ?? { key, requests: 0, bytes: 0, urls: 0, trapped: 0, hasAssets: false };
  groups.set(key, group);
  group.requests += part.requests;
  group.bytes += part.bytes;
  group.urls += part.urls;
  group.trapped += part.trapped;
  group.hasAssets ||= part.hasAssets;
}

const worked = new WeakMap<CrawlerTally | Tally, Map<string, Group>>();

/** Of one crawler, or of all crawlers in a log. */
export function groupsOf(source: CrawlerTally | Tally): ReadonlyMap<string, Group> {
  if (worked.has(source)) return worked.get(source)!;
  const groups = new Map<string, Group>();
  if ('crawlers' in source)
    for (const crawler of crawlersOf(source)) groupsOf(crawler).forEach((group, key) => addTo(groups, key, group));
  else
    for (const [url, { requests, bytes }] of source.paths.byPath) {
      if (isRobotsTxt(url)) continue;
      const { keys, isTrapped, isAsset } = keysOf(url);
      const part = { requests, bytes, urls: 1, trapped: isTrapped ? requests : 0, hasAssets: isAsset };
      for (const key of keys) addTo(groups, key, part);
    }
  worked.set(source, groups);
  return groups;
}

const isParameter = (key: string): boolean => key.startsWith('?');

export const rulesOf = (key: string): string[] => (isParameter(key) ? [`/*${key}`, `/*&${key.slice(1)}`] : [key]);

/** Endless URLs that show nothing new, so that search engines can do without them too. */
export const isTrap = ({ key, urls, hasAssets }: Group): boolean =>
  urls >= FEWEST_TRAP_URLS &&
  !hasAssets &&
  (isParameter(key) ? TRAP_PARAMETER.test(key.slice(1, -1)) : TRAP_FOLDER.test(key.split('/').at(-2)!));

/** The costliest first, without a folder that is mostly a trap or a subfolder, and without lesser subfolders. */
export function costliest(source: CrawlerTally | Tally, order: TrafficOrder, count: number): Group[] {
  const groups = groupsOf(source);
  const all = [...groups.values()].sort((a, b) => b[order] - a[order] || Number(isTrap(b)) - Number(isTrap(a)));
  const parentOf = ({ key }: Group): Group | undefined => groups.get(/^\/[^/*]+\/(?=.)/.exec(key)?.[0] ?? '');
  const standsForParent = (group: Group): boolean => group[order] > (parentOf(group)?.[order] ?? Infinity) * MOST_OF_IT;
  const replaced = new Set(all.filter(standsForParent).map(parentOf));
  const isShown = (group: Group): boolean =>
    isParameter(group.key) ||
    (group.trapped < group.requests * MOST_OF_IT &&
      !replaced.has(group) &&
      (!parentOf(group) || standsForParent(group) || isTrap(group)));
  return all.filter(isShown).slice(0, count);
}
