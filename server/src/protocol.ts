// The custom requests and the command ids. This is all that the client knows of the server.

import type { TextEdit } from 'vscode-languageserver';

export const LANGUAGE_ID = 'robots-txt';
export const CONFIG_FILE = 'robotstxt.config.json';
export const SETTINGS_SECTION = 'robotsTxt';

/** Commands that code actions ask the editor to run. Each takes one token, or one sentence and then any lines to paste. */
export const ADD_TOKEN_COMMAND = 'robotsTxt.addKnownToken';
export const SERVER_BLOCK_COMMAND = 'robotsTxt.serverBlock';
export const SHOW_REASON_COMMAND = 'robotsTxt.showReason';
/** It asks before a fix blocks the site. It takes the title, the URI, the version and the edits. */
export const CONFIRM_FIX_COMMAND = 'robotsTxt.confirmFix';
/** It takes the entries for `production` as JSON, and then the document's URI. */
export const SET_PRODUCTION_COMMAND = 'robotsTxt.setProduction';

export interface InitializationOptions {
  readonly settings?: unknown;
  /** The client implements the commands above, `ClientRequests`, and VS Code's command that opens completion. */
  readonly ownCommands?: boolean;
}

/** From the client, before it opens a document: the user can't edit it, so it gets no diagnostics. */
export const COPY_NOTIFICATION = 'robotsTxt/copy';

export const ENCODING_NOTIFICATION = 'robotsTxt/encoding';

export interface EncodingParams {
  readonly uri: string;
  readonly encoding: string;
}

export const ACTIONS = ['block', 'slow', 'unblock', 'allow'] as const;
export type Action = (typeof ACTIONS)[number];

/** The most restricted first, as they are listed. `unknown` is for rules too complex to sum up. */
export const STATUSES = ['blocked', 'limited', 'slowed', 'free', 'unknown'] as const;
export type Status = (typeof STATUSES)[number];

/** A status in the user's words. `not set` is for the shared token against AI training, which is no crawler. */
export const STANDINGS = [
  'blocked',
  'mostly blocked',
  'partly blocked',
  'slowed',
  'allowed',
  'not set',
  'unknown',
] as const;
export type Standing = (typeof STANDINGS)[number];

export const WEB_SERVERS = ['nginx', 'apache'] as const;
export type WebServer = (typeof WEB_SERVERS)[number];

/** A `UserError` as the result of a request. */
export interface Refused {
  readonly refused: string;
  /** The line whose quick fix clears the way. */
  readonly line?: number;
  /** What to add by hand. */
  readonly paste?: string;
}

/** What a person should agree to first. */
export interface Cautions {
  /** A main search engine loses pages. */
  readonly search?: string;
  /** Crawlers that were not named change too. */
  readonly followers?: string;
  /** A block overrides Allow rules. */
  readonly exceptions?: string;
  /** An expectation that holds now would fail. */
  readonly expectations?: string;
  /** Many rules are added, or a crawler's own rules go. */
  readonly size?: string;
  /** A crawler leaves the opt-out from AI training. */
  readonly training?: string;
  /** What an allow or an unblock leaves closed. It needs no agreement, and nor does the next. */
  readonly stillBlocked?: string;
  /** The shared token against AI training still speaks for crawlers that the user has let in. */
  readonly stillOptedOut?: string;
  /** Blocking a path doesn't remove it from Google. An editor says that once. */
  readonly stillListed?: string;
}

export interface TestResult {
  readonly results: readonly {
    readonly url: string;
    readonly allowed: boolean;
    readonly line: number | null;
    /** Set where the text is no URL; it is then judged as a path. */
    readonly problem?: string;
  }[];
  readonly crawlDelay: number | null;
  readonly reading: string;
  /** Which group applied, and why. */
  readonly group: string;
}

/** As the location of a source, it stands for the pages of the document's site. */
export const THIS_SITE = 'site:';

/** From the client: the folder that holds a document's site, as a URI; `auto` to find it; or `none`. */
export const CHOOSE_SITE_NOTIFICATION = 'robotsTxt/chooseSite';

export interface ChooseSiteParams {
  readonly uri: string;
  readonly folder: string;
}

/** From the server, whenever a document's site has been read, has changed or has gone. */
export const SITE_NOTIFICATION = 'robotsTxt/site';

export interface SiteStatus {
  readonly uri: string;
  /** The folder's name; absent where there is no site. */
  readonly label?: string;
  /** What was read, or why nothing was. */
  readonly summary: string;
}

/** A sitemap, feed or list of URLs for the server to read. */
export interface UrlSource {
  /** The URI of a file, or an http(s) address that the user typed. */
  readonly location: string;
  /** The hosts from which the user has agreed to fetch sitemaps that are not beside their index; `true` for any. */
  readonly network: boolean | readonly string[];
  /** Any new value makes the server read it again. */
  readonly revision: number;
}

/** One item of `expect` in robotstxt.config.json. */
export interface ExpectEntry {
  readonly crawlers?: readonly string[];
  readonly purposes?: readonly string[];
  readonly allowed?: readonly string[];
  readonly blocked?: readonly string[];
  readonly site?: string;
}

export type ProductionEntries = Readonly<Record<string, string | number | boolean | null>>;

/** What to write into robotstxt.config.json. `dropped` is an older wish that the entry takes the place of. */
export type Wish =
  { readonly entry: ExpectEntry; readonly dropped?: ExpectEntry } | { readonly production: ProductionEntries };

export interface Recorded {
  readonly text: string;
  /** The expectations that said the opposite, and are gone. */
  readonly replaced: readonly string[];
}

export interface Flip {
  readonly title: string;
  /** The rules that it writes. */
  readonly rules: string;
  /** It goes to `robotsTxt/edit` as it is. */
  readonly selection: Selection;
}

/** One URL, for the crawlers that get the same answer for the same reason. */
export interface UrlRow {
  readonly url: string;
  readonly verdict: 'allowed' | 'blocked' | 'invalid';
  readonly agents: readonly string[];
  readonly group: string;
  readonly reason: string;
  readonly line: number | null;
  readonly notes: readonly string[];
  /** The edits that would give this URL the other verdict, the likeliest first. */
  readonly flips?: readonly Flip[];
  /** What "Always check" records. */
  readonly expectation?: ExpectEntry;
}

export interface UrlReport {
  /** Blocked URLs first, up to the limit asked for. */
  readonly rows: readonly UrlRow[];
  readonly summary: string;
  /** How many URLs the limit left out. */
  readonly remaining: number;
  readonly caveat?: string;
  /** For a `source`: the files that were read, as URIs. The report is stale once one of them changes. */
  readonly files?: readonly string[];
  /** For a `source`: a sitemap index names sitemaps on these hosts, which were left out since `network` does not allow them. */
  readonly unfetchedHosts?: readonly string[];
}

export interface CrawlerRow {
  readonly token: string;
  readonly operator: string;
  readonly about: string;
  readonly status: Status;
  readonly standing: Standing;
  /** The file has a group for it. */
  readonly isNamed: boolean;
  readonly isMainSearch: boolean;
  /** It is limited, but `Disallow: /` decides for all except a few paths. */
  readonly mostlyClosed: boolean;
  /** The file treats it otherwise than a crawler without a group. */
  readonly isException: boolean;
  readonly detail: string;
  readonly delay: number | null;
  readonly line: number | null;
  readonly ignoresRobots: boolean;
  /** The token that its operator says to treat alike. */
  readonly companion?: string;
  /** The actions that would change something. */
  readonly actions: readonly Action[];
}

export interface OverviewSection {
  readonly title: string;
  /** The purposes that it holds; none for crawlers outside the catalogue. */
  readonly purposes: readonly string[];
  readonly crawlers: readonly CrawlerRow[];
}

export interface Answer {
  readonly topic: string;
  readonly standing: Standing;
  readonly text: string;
  /** The topic and the text together. */
  readonly sentence: string;
  readonly lines: readonly number[];
  readonly offersOptOut?: boolean;
}

export interface Overview {
  /** What Google and Bing can crawl. */
  readonly headline: string;
  readonly answers: readonly Answer[];
  /** Sentences on the crawlers that the file treats otherwise than those without a group. */
  readonly exceptions: readonly string[];
  /** Sentences on what Content-Signal and Content-Usage lines say, and to whom. */
  readonly preferences: readonly string[];
  readonly sections: readonly OverviewSection[];
  readonly caveat?: string;
}

export interface Selection {
  readonly action: Action;
  readonly tokens?: readonly string[];
  readonly purposes?: readonly string[];
  readonly operator?: string;
  /** It is for some paths only. */
  readonly partly?: boolean;
  /** The paths, where they are known already. With paths, the token `*` stands for everyone. */
  readonly paths?: readonly string[];
  /** With the token `*`: the named groups stay as they are. */
  readonly wildcardOnly?: boolean;
}

/** A crawler that an action could change, and what that costs. */
export interface Candidate {
  readonly token: string;
  readonly operator: string;
  readonly cost: string;
  /** False for one that is only offered beside the set. */
  readonly included: boolean;
  /** It belongs to the set, but the user has taken it out of the opt-out from AI training. */
  readonly isExempt?: boolean;
  /** The token that its operator says to treat alike. */
  readonly companion?: string;
  /** The main search engines that the action would reach through this token. */
  readonly searchEngines: readonly string[];
  /** The delay of the group that it reads now, and the name of that group. */
  readonly presentDelay: number;
  readonly presentGroup: string;
  readonly suggestedDelay: number;
  readonly longestDelay: number;
  /** Why no longer delay is of use. */
  readonly whyNoLonger: string;
}

export interface Candidates {
  readonly candidates: readonly Candidate[];
  /** Why each other crawler of the selection is left out. */
  readonly skipped: readonly string[];
  /** What the set as a whole costs, what it leaves alone, and what is done already. */
  readonly note?: string;
}

/** Real pages that some crawlers win or lose. */
export interface PageChange {
  readonly kind: 'loses' | 'gains';
  readonly agents: readonly string[];
  /** "Googlebot loses 214 pages, 180 of them in the sitemap" */
  readonly summary: string;
  readonly count: number;
  /** The first of them. */
  readonly urls: readonly string[];
}

export interface SiteChanges {
  /** What was read of the site. */
  readonly summary: string;
  /** That no page changes, or what can't be told. Empty where `pages` says it all. */
  readonly conclusion: string;
  readonly pages: readonly PageChange[];
}

export interface CompareResult {
  readonly site?: SiteChanges;
  /** Where a log is open: what the change would have saved in it. */
  readonly saving?: string;
  /** `agent` is `*` for the crawlers that neither text names. */
  readonly changes: readonly {
    readonly agent: string;
    readonly url: string;
    readonly before: boolean;
    readonly after: boolean;
  }[];
  readonly delays: readonly { readonly agent: string; readonly before: number | null; readonly after: number | null }[];
  readonly exact: boolean;
  /** In words: a row for each path or other record that changes, however many crawlers share it. */
  readonly rows: readonly {
    readonly kind: 'loses' | 'gains' | 'delay' | 'record';
    readonly who: string;
    /** All the crawlers that `who` sums up. */
    readonly agents?: readonly string[];
    readonly what: string;
    /** Where not every branch changes in this way. */
    readonly branch?: string;
    readonly url?: string;
    /** In the new text; absent where the line has gone. */
    readonly line?: number;
  }[];
  readonly summary: string;
  readonly caveat?: string;
}

/** Numbers of requests. */
export interface Verification {
  readonly verified: number;
  readonly notFromOperator: number;
  readonly unchecked: number;
}

/** What to do about a crawler. */
export interface Step {
  readonly action: 'slow' | 'block' | 'server-block';
  readonly token: string;
  readonly title: string;
}

/** Whether a crawler requests blocked URLs: never, not in the log's last 24 hours, still, or still and in vain. */
export type Conduct = 'keeps-out' | 'stopped' | 'continues' | 'turned-away';

/** A folder or a query parameter that crawlers request. */
export interface TrafficPattern {
  /** Such as `/search/` or `?color=`. */
  readonly label: string;
  /** The Disallow paths that cover it. */
  readonly rules: readonly string[];
  readonly requests: number;
  readonly bytes: number | null;
  /** Of the requests of all crawlers, or of the one whose row it is in. */
  readonly share: number;
  /** The file now blocks it for the crawler whose row it is in, or else for `*` and all that asked. */
  readonly isBlocked: boolean;
}

/** Who a pattern could be blocked for, and what that would do. */
export interface PatternChoice {
  readonly title: string;
  readonly effect: string;
  readonly tokens: readonly string[];
}

/** Something in a log that deserves a look, with what to do about it. */
export interface TrafficFinding {
  readonly text: string;
  readonly step?: Step | undefined;
  readonly pattern?: TrafficPattern | undefined;
}

/** One crawler in a log. `null` is unknown: the log has no sizes, or there is no file or no certain answer. */
export interface TrafficRow {
  readonly token: string;
  readonly tier: 'documented' | 'recognised' | 'unknown';
  readonly about: string;
  /** A monitor, webhook, feed reader or HTTP library, or the site itself. */
  readonly isService: boolean;
  readonly requests: number;
  readonly bytes: number | null;
  /** Of all requests, from 0 to 1. */
  readonly share: number;
  readonly peakPerMinute: number;
  readonly clientErrors: number;
  readonly serverErrors: number;
  /** Requests in equal parts of the log's time. */
  readonly chart: readonly number[];
  readonly paths: readonly { readonly path: string; readonly requests: number }[];
  readonly patterns: readonly TrafficPattern[];
  readonly conduct: Conduct | null;
  /** The same in a few words. */
  readonly standing: string;
  readonly readsRobots: boolean;
  /** The requests for blocked URLs, never those for /robots.txt. */
  readonly disallowed: number | null;
  readonly examples: readonly string[];
  readonly keepsDelay: boolean | null;
  readonly verification: Verification | null;
  /** The fields that are not exact. */
  readonly approximate: readonly ('requests' | 'bytes' | 'peakPerMinute' | 'paths' | 'disallowed')[];
  /** Its figures, and then all else that is known of it, in words. */
  readonly figures: string;
  readonly remarks: readonly string[];
  /** What we suggest, the mildest first. */
  readonly steps: readonly Step[];
  /** What could be done too, at a cost that only the owner can weigh. */
  readonly otherSteps: readonly Step[];
}

export interface TrafficReport {
  readonly lines: number;
  readonly unreadable: number;
  /** In ISO form. */
  readonly from: string;
  readonly to: string;
  readonly requests: number;
  readonly bytes: number | null;
  readonly visitors: { readonly requests: number; readonly bytes: number | null };
  /** Requests in equal parts of the log's time. Services count as others. */
  readonly chart: { readonly crawlers: readonly number[]; readonly others: readonly number[] };
  readonly findings: readonly TrafficFinding[];
  readonly patterns: readonly TrafficPattern[];
  /** With the services. */
  readonly crawlers: readonly TrafficRow[];
  /** How many crawlers the limit left out. */
  readonly remaining: number;
  readonly summary: string;
  /** What is missing or approximate. */
  readonly warnings: readonly string[];
  readonly notes: readonly string[];
  /** What judging crawlers by a file takes for granted. */
  readonly assumption?: string | undefined;
  /** What verifying would send, until it is done. */
  readonly verifying?: string;
  /** What the edits since the log was opened would have saved. */
  readonly saving?: string | undefined;
}

export const TRAFFIC_ORDERS = ['requests', 'bytes'] as const;
export type TrafficOrder = (typeof TRAFFIC_ORDERS)[number];

export interface LiveFile {
  readonly url: string;
  readonly status: number;
  /** What the response means to crawlers. */
  readonly meaning: string;
  /** The file, or rules that do what the status does. */
  readonly text: string;
  /**
   * `failing`: `text` holds only while the server fails, and for crawlers without an older copy.
   * `unsure`: the response does not tell what crawlers get, so no verdict may rest on `text`.
   */
  readonly outcome: 'file' | 'missing' | 'failing' | 'unsure';
}

interface OnDocument {
  readonly uri: string;
}

interface OnBranch extends OnDocument {
  /** Its label. Without one, or where it is gone, answers are for the first branch. */
  readonly branch?: string;
}

/** Each request's parameters and result. Lines count from 0. */
export interface Requests {
  'robotsTxt/test': [OnDocument & { agent: string; urls: readonly string[]; reading?: string }, TestResult];
  'robotsTxt/edit': [
    OnDocument & {
      action: Action;
      tokens: readonly string[];
      delay?: number;
      paths?: readonly string[];
      wildcardOnly?: boolean;
      exempt?: boolean;
    },
    /** Unblocking `exemptible` with `exempt` ends what `stillOptedOut` says. */
    { edits: TextEdit[]; version: number; cautions: Cautions; exemptible: readonly string[] } | Refused,
  ];
  /** The patterns that a typed list of paths stands for. */
  'robotsTxt/paths': [OnDocument & { list: string; action?: Action }, { patterns: readonly string[] } | Refused];
  /** For each name in typed text, the crawlers that it stands for. None where it is no name that we or the file know. */
  'robotsTxt/names': [
    OnDocument & { text: string; action?: Action },
    readonly { name: string; tokens: readonly string[] }[],
  ];
  /** `status` is given where `before` was never served, and only does what that HTTP status does. Text that `isLive` is no template. */
  'robotsTxt/compare': [
    OnDocument & { before: string; status?: number; isLive?: boolean; allPages?: boolean },
    CompareResult,
  ];
  /** `list` is typed text, and `source` takes its place. Without `agent`, the main search engines are tested. */
  'robotsTxt/urlReport': [OnBranch & { list: string; source?: UrlSource; agent?: string; limit: number }, UrlReport];
  /** The configuration that applies, or where a new one should go. `root` is the URI of the workspace folder. */
  'robotsTxt/configFile': [
    OnDocument & { root?: string },
    { uri: string; exists: boolean; caution?: string } | Refused,
  ];
  /** `text` is the configuration as it stands, and empty for a new one. */
  'robotsTxt/expect': [Partial<OnDocument> & { root?: string; text: string } & Wish, Recorded | Refused];
  /** What a template or a script writes. */
  'robotsTxt/generated': [OnDocument, { text: string } | Refused];
  /** None where the document writes only one text. */
  'robotsTxt/branches': [OnDocument, readonly { label: string; isStaging: boolean }[]];
  'robotsTxt/overview': [OnBranch, Overview];
  'robotsTxt/candidates': [OnDocument & Selection, Candidates];
  'robotsTxt/identify': [Partial<OnDocument> & { text: string }, { markdown: string; steps: readonly Step[] }];
  /** Reads logs, by their URIs, in place of those that are open. With none, it only closes those. */
  'robotsTxt/openLog': [{ logs: readonly string[] }, { label?: string } | Refused];
  /** The open log against a document; null where none is open. Conduct is judged by `before`, the text when the log was opened. */
  'robotsTxt/traffic': [
    Partial<OnDocument> & { before?: string; order: TrafficOrder; limit: number },
    TrafficReport | null,
  ];
  /** With `token`, that crawler comes first. */
  'robotsTxt/patternChoices': [
    Partial<OnDocument> & { rules: readonly string[]; token?: string },
    readonly PatternChoice[],
  ];
  /** Uses the network. */
  'robotsTxt/verifyLog': [object, object | Refused];
  'robotsTxt/serverBlock': [
    { server: WebServer; tokens: readonly string[] },
    { text: string; cautions: Cautions } | Refused,
  ];
  /** Uses the network, as a `source` of URLs may. */
  'robotsTxt/fetch': [{ address: string }, LiveFile | Refused];
}

export type Method = keyof Requests;
export type Params<M extends Method> = Requests[M][0];
export type Result<M extends Method> = Requests[M][1];

/** What the server asks of the client, to read files that are not on a disk. */
export interface ClientRequests {
  /** What a link leads to; null where nothing is there. */
  'robotsTxt/stat': [{ uri: string }, { kind: 'file' | 'folder' | 'other'; size: number } | null];
  'robotsTxt/list': [{ uri: string }, { name: string; kind: 'file' | 'folder' | 'link' | 'other' }[]];
  /** Of a longer file, `limit` bytes and one more. */
  'robotsTxt/read': [{ uri: string; limit: number }, { base64: string }];
}

export { INPUT_TOO_LARGE, MAX_INPUT_BYTES } from './syntax/limits';

export { BUILD_FOLDERS, isScriptPath, SCRIPT_GLOBS, SCRIPT_LANGUAGES } from './frameworks';

/** Of the read-only view of what a source writes. */
export const GENERATED_SCHEME = 'robots-txt-generated';

/** A notification turns `[text](command:…)` into a link, and its text may quote a file. */
export const unlinked = (message: string): string => message.replaceAll('](', '] (');

export { dayOf, formatBytes } from './english';
export { SERVED_FOLDERS } from './frameworks';

/** A dev server is never reached through a proxy. */
export const NO_PROXY = 'localhost,127.0.0.1,[::1]';
