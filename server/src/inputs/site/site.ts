// A built site, as plain data. Its URLs are paths with their queries.

import type { Interpretation } from '../../engine/interpretation';
import type { Rule } from '../../engine/matching/rule';
import type { Winners } from '../../engine/matching/urlSet';
import { UrlSet } from '../../engine/matching/urlSet';
import type { Line } from '../../syntax/line';

export type ResourceKind = 'stylesheet' | 'script' | 'icon' | 'preview' | 'image';

/** A page on disk, or one that only a sitemap tells of. Files are named from the site's folder. */
export interface Page {
  readonly url: string;
  readonly file?: string;
  /** The sitemap that lists it. */
  readonly sitemap?: string;
  readonly noindex?: boolean;
  /** It only sends visitors on, by a meta refresh. */
  readonly isRedirect?: boolean;
}

export interface Resource {
  readonly url: string;
  readonly kind: ResourceKind;
  /** The pages that load it, by their positions. */
  readonly pages: readonly number[];
}

/** Things with URLs, and a quick way to their verdicts. */
export class Judged<Item extends { readonly url: string }> {
  private readonly set: UrlSet;

  constructor(readonly items: readonly Item[]) {
    this.set = new UrlSet(items.map(({ url }) => url));
  }

  winnersFor(interpretation: Interpretation, token: string): Winners {
    return this.set.winners(interpretation.rulesFor(token), interpretation.reading);
  }

  /** The items that a rule decides for a crawler, by that rule's line. */
  byDecidingLine(
    interpretation: Interpretation,
    token: string,
    isWanted: (item: Item, winner: Rule) => boolean = () => true,
  ): Map<Line, Item[]> {
    const byLine = new Map<Line, Item[]>();
    this.winnersFor(interpretation, token).forEach((winner, at) => {
      const item = this.items[at]!;
      if (winner && isWanted(item, winner) && !byLine.get(winner.line)?.push(item)) byLine.set(winner.line, [item]);
    });
    return byLine;
  }
}

export interface Site {
  /** As the user knows it, such as `dist`. */
  readonly label: string;
  readonly pages: Judged<Page>;
  readonly resources: Judged<Resource>;
  /** Every file that was seen. */
  readonly files: ReadonlySet<string>;
  readonly sitemaps: readonly string[];
  /** The hosts that it is known to be served from, without `www.`. */
  readonly hosts: readonly string[];
  /** The sub-path that it is served under, or `/`. */
  readonly base: string;
  /** What it lacks does not exist. Otherwise only what it has says anything. */
  readonly isWhole: boolean;
  /** What was read and what was skipped, in a sentence. */
  readonly summary: string;
  uriOf(file: string): string;
}

/** The robots.txt in the build of a source. */
export interface Built {
  readonly name: string;
  readonly uri: string;
  /** Absent where the build has none. */
  readonly text: string | undefined;
  /** The source as it is saved. */
  readonly sourceText: string;
  /** It was built after the source was last saved. */
  readonly isCurrent: boolean;
  /** The user has said that this build is the site. */
  readonly isChosen: boolean;
}

/** What lies around a robots.txt. */
export interface Surroundings {
  readonly site?: Site | undefined;
  /** Where the configuration says that the site is served. */
  readonly url?: string | undefined;
  /** Why crawlers don't get this file. */
  readonly notServed?: { readonly message: string; readonly isCertain: boolean } | undefined;
  /** Another file that would become /robots.txt. It wins unless it `isLoser`, and this one may just be its output. */
  readonly rival?:
    { readonly name: string; readonly uri: string; readonly isOutput: boolean; readonly isLoser?: boolean } | undefined;
  readonly built?: Built | undefined;
  /** Another branch of the source is what was built. */
  readonly isOtherBuilt?: boolean;
  /** Every page of the framework loads scripts from here. */
  readonly assets?: string | undefined;
}
