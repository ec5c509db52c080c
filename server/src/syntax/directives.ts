/** What a line does in RFC 9309. */
export type Role = 'user-agent' | 'allow' | 'disallow';

export interface Directive {
  readonly name: string;
  readonly role?: Role;
  /** Whether the line speaks to its group's crawlers or to every reader of the file. */
  readonly scope: 'group' | 'file';
  readonly status: 'rfc' | 'extension' | 'obsolete';
  /** Misspellings that parsers accept. */
  readonly typos?: readonly string[];
  readonly meaning: string;
}

export const USER_AGENT: Directive = {
  name: 'User-agent',
  role: 'user-agent',
  scope: 'group',
  status: 'rfc',
  typos: ['useragent', 'user agent'],
  meaning:
    'Names a crawler that the rules below apply to. User-agent lines share one group until an Allow or Disallow comes between them. A crawler with a group of its own does not read the * group.',
};

export const DISALLOW: Directive = {
  name: 'Disallow',
  role: 'disallow',
  scope: 'group',
  status: 'rfc',
  typos: ['dissallow', 'dissalow', 'disalow', 'diasllow', 'disallaw'],
  meaning:
    'Tells the crawlers of this group not to fetch matching URLs. The longest matching rule wins. A blocked URL can still be listed in search without its content, and people can still open it.',
};

export const ALLOW: Directive = {
  name: 'Allow',
  role: 'allow',
  scope: 'group',
  status: 'rfc',
  meaning:
    'Makes an exception to a Disallow. The longest matching rule wins, and Allow wins a tie. A URL that matches no rule is allowed anyway.',
};

export const SITEMAP: Directive = {
  name: 'Sitemap',
  scope: 'file',
  status: 'extension',
  typos: ['site-map'],
  meaning:
    'Gives the full URL of a sitemap to all crawlers, wherever the line stands. Google, Bing and Yandex read it.',
};

export const CRAWL_DELAY: Directive = {
  name: 'Crawl-delay',
  scope: 'group',
  status: 'extension',
  typos: ['crawl delay'],
  meaning:
    'Asks crawlers to wait some seconds between requests. Some follow it, such as bingbot, CCBot and ClaudeBot. Google, Yandex and Amazonbot do not.',
};

export const CONTENT_SIGNAL: Directive = {
  name: 'Content-Signal',
  scope: 'group',
  status: 'extension',
  meaning:
    "Cloudflare's way to state how fetched content may be used: search, ai-input and ai-train, each yes or no. It blocks nothing, and no crawler is known to obey it.",
};

export const CONTENT_USAGE: Directive = {
  name: 'Content-Usage',
  scope: 'group',
  status: 'extension',
  meaning:
    'An IETF draft for stating how fetched content may be used, such as train-ai=n, after an optional path. It blocks nothing.',
};

export const LICENSE: Directive = {
  name: 'License',
  scope: 'file',
  status: 'extension',
  meaning:
    'Gives the full URL of an RSL licence document. Inside a group it reportedly comes before the one for the whole file. It leaves Allow and Disallow as they are.',
};

export const CLEAN_PARAM: Directive = {
  name: 'Clean-param',
  scope: 'file',
  status: 'extension',
  meaning:
    'Tells Yandex which query parameters leave a page unchanged: names joined by &, then an optional path prefix.',
};

export const REQUEST_RATE: Directive = {
  name: 'Request-rate',
  scope: 'group',
  status: 'extension',
  meaning: 'Asks for at most so many pages in a period, such as 1/10s. SeznamBot follows it.',
};

const neverOfficial = (name: string): Directive => ({
  name,
  scope: 'group',
  status: 'obsolete',
  meaning: 'Was never official here, and Google has ignored it since September 2019.',
});
export const NOINDEX = neverOfficial('Noindex');
export const NOFOLLOW = neverOfficial('Nofollow');

const family = (
  names: readonly string[],
  scope: Directive['scope'],
  status: Directive['status'],
  meaning: string,
): Directive[] => names.map((name) => ({ name, scope, status, meaning }));

export const DIRECTIVES: readonly Directive[] = [
  USER_AGENT,
  DISALLOW,
  ALLOW,
  SITEMAP,
  CRAWL_DELAY,
  CONTENT_SIGNAL,
  CONTENT_USAGE,
  LICENSE,
  CLEAN_PARAM,
  REQUEST_RATE,
  NOINDEX,
  NOFOLLOW,
  ...family(
    ['Host'],
    'file',
    'obsolete',
    'Used to tell Yandex the preferred host name. Yandex no longer reads it, and Google ignores it.',
  ),
  ...family(
    ['Visit-time', 'Robot-version', 'Comment'],
    'group',
    'obsolete',
    'Comes from an old proposal. No major crawler is known to use it.',
  ),
  ...family(
    ['Noarchive', 'Domain', 'Revisit-after'],
    'group',
    'obsolete',
    'Has no defined meaning here. No crawler is known to use it.',
  ),
  ...family(
    ['DisallowAITraining', 'AllowAITraining'],
    'group',
    'extension',
    "Comes from a draft on AI training. Google's parser reads it as a plain Disallow or Allow.",
  ),
  ...family(['Schemamap'], 'file', 'extension', 'Gives the full URL of a list of schema feeds, for NLWeb.'),
  ...family(['Agentmap'], 'file', 'extension', 'Gives the full URL of an agent catalogue. It is experimental.'),
  ...family(['LLM-Policy'], 'file', 'extension', 'Gives the address of llms.txt or a similar policy.'),
  ...family(
    ['LLMs', 'Sitemap-index', 'Indexpage'],
    'file',
    'extension',
    'Appears in some files, but no crawler is known to use it.',
  ),
];

/** Stands for every name that starts with `ACAP-`. */
const ACAP: Directive = {
  name: 'ACAP',
  scope: 'file',
  status: 'obsolete',
  meaning: 'Belongs to the ACAP protocol, which no crawler is known to use.',
};

export interface NameMeaning {
  readonly name: string;
  readonly directive: Directive | undefined;
  /** The role of the directive that the name starts with: `Allowed` has that of Allow. */
  readonly prefixRole: Role | undefined;
  /** It is one of the misspellings in `typos`. */
  readonly isTypo: boolean;
}

const spellings = (directive: Directive): string[] => [directive.name.toLowerCase(), ...(directive.typos ?? [])];
const bySpelling = new Map(DIRECTIVES.flatMap((directive) => spellings(directive).map((s) => [s, directive] as const)));
const rolePrefixes = [...bySpelling].filter(([, directive]) => directive.role);

export function meaningOfName(name: string): NameMeaning {
  const lower = name.toLowerCase();
  const directive = bySpelling.get(lower) ?? (lower.startsWith('acap-') ? ACAP : undefined);
  return {
    name,
    directive,
    isTypo: directive?.typos?.includes(lower) ?? false,
    prefixRole: rolePrefixes.find(([prefix]) => lower.startsWith(prefix))?.[1].role,
  };
}
