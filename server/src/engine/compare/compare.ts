import { CRAWLERS, findCrawler } from '../../crawlers/catalogue';
import { cutToken, namedToken, WILDCARD } from '../../syntax/tokens';
import type { Meaning } from '../analysis';
import { Budget, type Job } from '../budgets';
import { losses } from './difference';
import { secondsOf, verdictOn } from '../interpretation';
import { readingFor, type Reading } from '../readings';
import type { RuleSet } from '../matching/ruleSet';
import { examplesOf } from '../matching/witness';

/** Crawlers that gain or lose access in the same way. */
export interface AccessChange {
  readonly agents: string[];
  readonly gains: boolean;
  readonly url: string;
  /** They could fetch nothing before, or can fetch nothing now. */
  readonly wholeSite: boolean;
}

export interface DelayChange {
  readonly agents: string[];
  readonly before: number | undefined;
  readonly after: number | undefined;
}

export interface Comparison {
  readonly access: readonly AccessChange[];
  readonly delays: readonly DelayChange[];
  /** The search was complete, so what it does not list has not changed. */
  readonly exact: boolean;
}

type Example = Omit<AccessChange, 'agents'>;

export interface CompareOptions {
  /** Only these crawlers are compared. */
  readonly tokens?: readonly string[];
  readonly job?: Job;
}

/** Compares two files by meaning, for every crawler under its own reading. */
export function compare(
  before: Meaning,
  after: Meaning,
  { tokens, job = 'comparison' }: CompareOptions = {},
): Comparison {
  const search = new Search(before, after, new Budget(job));
  const access = new Map<string, AccessChange>();
  const delays = new Map<string, DelayChange>();
  const outcomeOf = (token: string): { examples: readonly Example[]; before?: number; after?: number } => ({
    examples: search.examples(token, readingFor(token)),
    before: secondsOf(before.readBy(token).groupsFor(token)),
    after: secondsOf(after.readBy(token).groupsFor(token)),
  });

  for (const [token, standsFor] of tokens?.map((each) => [each] as const) ?? crawlersToCompare(before, after)) {
    const outcome = outcomeOf(token);
    if (standsFor !== undefined && JSON.stringify(outcome) === JSON.stringify(outcomeOf(standsFor))) continue;
    for (const example of outcome.examples) join(access, example, token);
    if (outcome.before !== outcome.after && findCrawler(token)?.crawlDelay !== 'no') {
      join(delays, { before: outcome.before, after: outcome.after }, token);
    }
  }
  return { access: [...access.values()], delays: [...delays.values()], exact: search.complete };
}

function join<Change extends object>(
  rows: Map<string, Change & { agents: string[] }>,
  change: Change,
  token: string,
): void {
  const key = JSON.stringify(change);
  const row = rows.get(key);
  if (row) row.agents.push(token);
  else rows.set(key, { ...change, agents: [token] });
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

/** Looks for example URLs, once for all the crawlers that obey the same groups. */
class Search {
  private readonly done = new Map<string, readonly Example[]>();
  private unconfirmed = false;

  constructor(
    private readonly before: Meaning,
    private readonly after: Meaning,
    private readonly budget: Budget,
  ) {}

  get complete(): boolean {
    return !this.budget.exhausted && !this.unconfirmed;
  }

  examples(token: string, reading: Reading): readonly Example[] {
    const [was, is] = [this.before.under(reading).rulesFor(token), this.after.under(reading).rulesFor(token)];
    const key = `${reading.name} ${was.id} ${is.id}`;
    let examples = this.done.get(key);
    if (!examples) {
      const affordable = this.budget.spend(was.size + is.size);
      examples = affordable ? [...this.example(was, is, reading, false), ...this.example(is, was, reading, true)] : [];
      this.done.set(key, examples);
    }
    return examples;
  }

  /** A URL that `open` allows and `closed` refuses, as the engine confirms. */
  private example(open: RuleSet, closed: RuleSet, reading: Reading, gains: boolean): Example[] {
    const isTrue = (url: string): boolean =>
      verdictOn(url, open, reading).allowed && !verdictOn(url, closed, reading).allowed;
    let hasWitness = false;
    for (const witness of open.blocks === 'everything' ? [] : losses(open, closed, this.budget)) {
      const url = examplesOf(witness).find(isTrue);
      if (url !== undefined) return [{ gains, url, wholeSite: closed.blocks === 'everything' }];
      hasWitness = true;
      this.budget.spend(100);
    }
    this.unconfirmed ||= hasWitness;
    return [];
  }
}
