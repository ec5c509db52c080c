export const PURPOSES = {
  search: 'Search',
  'ai-training': 'AI training',
  'ai-search': 'AI search',
  'user-fetch': 'User fetches',
  seo: 'SEO',
  dataset: 'Datasets',
  archive: 'Archives',
  'social-preview': 'Link previews',
  ads: 'Ads',
  monitoring: 'Monitoring',
  other: 'Other',
} as const;

export type Purpose = keyof typeof PURPOSES;

/** One documented token. A missing field means "not documented", never "no". */
export interface Crawler {
  /** In the operator's spelling. */
  readonly token: string;
  readonly operator: string;
  readonly purpose: Purpose;
  /** One sentence on what it does. Lists show it alone, so it must not lean on other text. */
  readonly about: string;
  /** `partial` means that the operator documents exceptions. */
  readonly obeysRobots?: 'yes' | 'partial' | 'no';
  readonly crawlDelay?: 'yes' | 'no';
  readonly crawlDelayMax?: number;
  /** The operator's own example of a delay. */
  readonly suggestedDelay?: number;
  /** What a block changes, and what it does not. Lists show it alone, in place of `about`. */
  readonly blockEffect?: string;
  readonly notes?: readonly string[];
  /** Only a switch in robots.txt: no request carries this name. */
  readonly controlOnly?: true;
  /** It states a wish on how content is used, is matched only whole, and governs no crawling. */
  readonly isPreference?: true;
  /** A group for one of these tokens takes the place of its group, for that operator. */
  readonly overriddenBy?: readonly string[];
  readonly retired?: true;
  readonly replacedBy?: string;
  /** The groups that it obeys, in order, when it has none of its own. */
  readonly fallsBackTo?: readonly string[];
  readonly ignoresWildcardGroup?: true;
  /** A token that the operator says to give a separate, matching group. */
  readonly companion?: string;
  /** Tokens that are easily confused with it. */
  readonly seeAlso?: readonly string[];
  /** It belongs to the set of this purpose too, for the reason given. */
  readonly alsoServes?: { readonly purpose: Purpose; readonly reason: string };
  /** Set on the main search engines and on their image and news crawlers, which no shortcut may restrict. */
  readonly searchEngine?: 'main' | 'vertical';
  readonly userAgent?: string;
  /** It also stands for the robots whose names add a hyphen and a word to it. */
  readonly headsFamily?: true;
  /** A copy of a list that changes, so an address outside it proves nothing. */
  readonly ipRanges?: readonly string[];
  readonly ipRangesUrl?: string;
  /** Where the operator splits the addresses over two lists. */
  readonly secondIpRangesUrl?: string;
  /** Sites report real requests from outside the list, so such an address proves nothing. */
  readonly listLacksSome?: true;
  /** The autonomous system that its addresses belong to. */
  readonly asNumber?: number;
  readonly reverseDns?: readonly string[];
  /** The operator is known to publish neither addresses nor reverse DNS. */
  readonly unverifiable?: true;
  /** The operator's page. */
  readonly docsUrl?: string;
  /** Where the facts come from, where the operator has no page. */
  readonly sourceUrl?: string;
  /** The facts rest on reports of the operator's words, and not on its own text. */
  readonly secondHand?: true;
  /** How many of 18,392 surveyed files name it, where that is 15 or more. It orders completions. */
  readonly namedBy?: number;
}

/** Facts that several tokens of one operator share. */
export type Shared = Pick<Crawler, 'operator'> & Partial<Crawler>;
