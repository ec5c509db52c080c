import { CRAWLERS, findCrawler } from '../../crawlers/catalogue';
import { cutToken, namedToken, WILDCARD } from '../../syntax/tokens';
import type { Meaning } from '../analysis';
import type { Job } from '../budgets';
import { secondsOf } from '../interpretation';
import { ExampleSearch, type Example } from './examples';

/** Crawlers that gain or lose access in the same way. */
export interface AccessChange extends Example {
  readonly agents: readonly string[];
}

export interface DelayChange {
  readonly agents: string[];
  readonly before: number | undefined;
  readonly after: number | undefined;
}

export interface Comparison {
  readonly access: readonly AccessChange[];
  readonly delays: readonly DelayChange[];
  /** The search was complete and left no crawler out, so what it does not list has not changed. */
  readonly exact: boolean;
}

export interface CompareOptions {
  /** Only these crawlers are compared. */
  readonly tokens?: readonly string[];
  readonly job?: Job;
  /** Finds a change for each rule that makes one, and not just the first loss and gain. */
  readonly eachRule?: boolean;
}

const keyOf = ({ gains, isGone, cause, extent }: Example): string => `${gains} ${isGone} ${cause.index} ${extent}`;

/** Compares two files by meaning, for every crawler under its own reading. */
export function compare(
  before: Meaning,
  after: Meaning,
  { tokens, job = 'comparison', eachRule = false }: CompareOptions = {},
): Comparison {
  const search = new ExampleSearch(before, after, job, eachRule);
  const summaries = new Map<readonly Example[], string>();
  const summaryOf = (token: string): string => {
    const examples = search.examplesFor(token);
    if (!summaries.has(examples)) summaries.set(examples, examples.map(keyOf).sort().join());
    return summaries.get(examples)!;
  };
  const delayOf = (side: Meaning, token: string): number | undefined => secondsOf(side.readBy(token).groupsFor(token));

  const audiences = new Map<readonly Example[], string[]>();
  const delays = new Map<string, DelayChange>();
  let isAllKnown = true;
  for (const [token, standsFor] of tokens?.map((each) => [each] as const) ?? crawlersToCompare(before, after)) {
    if (before.doubtAbout(token) ?? after.doubtAbout(token)) {
      isAllKnown = false;
      continue;
    }
    const examples = search.examplesFor(token);
    const isSpokenFor = standsFor !== undefined && summaryOf(token) === summaryOf(standsFor);
    if (!isSpokenFor && !audiences.get(examples)?.push(token)) audiences.set(examples, [token]);

    const [was, is] = [delayOf(before, token), delayOf(after, token)];
    if (was === is || findCrawler(token)?.crawlDelay === 'no') continue;
    if (standsFor !== undefined && was === delayOf(before, standsFor) && is === delayOf(after, standsFor)) continue;
    if (!delays.get(`${was} ${is}`)?.agents.push(token))
      delays.set(`${was} ${is}`, { agents: [token], before: was, after: is });
  }

  const access = new Map<string, AccessChange>();
  for (const [examples, agents] of audiences) {
    for (const example of examples) {
      // Crawlers that lose the site by a line each, as after an opt-out, are one change where no line is asked for.
      const key = eachRule ? `${keyOf(example)} ${example.url}` : `${example.gains} ${example.extent} ${example.url}`;
      access.set(key, { ...example, agents: access.get(key)?.agents.concat(agents) ?? agents });
    }
  }
  return { access: [...access.values()], delays: [...delays.values()], exact: isAllKnown && search.isComplete };
}

/** Each crawler, with the name that already speaks for it if their outcomes are the same. */
function crawlersToCompare(before: Meaning, after: Meaning): Iterable<[string, string | undefined]> {
  const crawlers = new Map<string, [string, string | undefined]>([[WILDCARD, [WILDCARD, undefined]]]);
  const add = (token: string, standsFor?: string): void => {
    const key = token.toLowerCase();
    if (token && !crawlers.has(key)) crawlers.set(key, [findCrawler(token)?.token ?? token, standsFor]);
  };
  const values = [after, before].flatMap(({ records }) =>
    records.filter((line) => line.prefixRole === 'user-agent').map((line) => line.value),
  );
  for (const value of values) add(namedToken(value));
  for (const { token, retired } of CRAWLERS) {
    const viaWildcard = [before, after].every((side) => side.readBy(token).groupsFor(token).via !== 'fallback');
    if (!retired) add(token, viaWildcard ? WILDCARD : undefined);
  }
  for (const value of values) add(cutToken(value), namedToken(value));
  return crawlers.values();
}
