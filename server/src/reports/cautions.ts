// What a person has to agree to before an edit or a server block is made. The editor asks; the command needs --yes.

import { findCrawler, MAIN_SEARCH_ENGINES, spelling, tokensOf } from '../crawlers/catalogue';
import { TRAINING_TOKEN } from '../crawlers/training';
import type { CrawlerEdit } from '../edits/crawlers/crawlerEdit';
import { holdingsOf } from '../edits/crawlers/ownership';
import { followersIn } from '../engine/access';
import type { Analysis, Meaning } from '../engine/analysis';
import { Budget } from '../engine/budgets';
import { compare } from '../engine/compare/compare';
import { wholeSiteChange } from '../engine/compare/wholeSite';
import { breachesOf, type Expectation } from '../engine/expectations';
import { followsOptOut, newOverriders, OVERRIDERS } from '../engine/optOut';
import { agreeing, counted, listed } from '../english';
import { manyRulesAdded } from '../lint/consequence';
import { CONFIG_FILE, type Cautions } from '../protocol';
import { WILDCARD } from '../syntax/tokens';
import { pathEffects } from './pathEffects';

const searchCaution = (engines: readonly string[], what: string): string[] =>
  engines.length > 0
    ? [`This blocks ${what} for ${listed(engines, Infinity)}. Pages that can't be crawled lose their place in search.`]
    : [];

function cautionsForEveryone(before: Meaning, after: Meaning): Cautions {
  const { closedTo } = wholeSiteChange(before, after, tokensOf(MAIN_SEARCH_ENGINES));
  const mayEnter = (meaning: Meaning, token: string): boolean => meaning.readBy(token).judge(token)('/').allowed;
  const homeless = tokensOf(MAIN_SEARCH_ENGINES).filter((token) => mayEnter(before, token) && !mayEnter(after, token));
  const wasShutOut = (token: string): boolean => before.readBy(token).rulesFor(token).blocks === 'everything';
  const { access } = compare(before, after);
  const admitted = access.flatMap(({ gains, agents }) =>
    gains ? agents.filter((each) => each !== WILDCARD && wasShutOut(each)) : [],
  );
  return {
    search: searchCaution(closedTo, 'the whole site')[0] ?? searchCaution(homeless, 'the home page')[0],
    followers:
      admitted.length > 0
        ? `This also lets in crawlers that are blocked from the whole site now: ${listed(admitted, 8)}.`
        : undefined,
  };
}

/** A few lines that a block replaces are in plain view. */
const FEW_RULES = 5;

/** How many rules of their own a block takes from these crawlers for good, where that is more than a few. */
export function rulesLostToBlock(analysis: Analysis, tokens: readonly string[]): number | undefined {
  const own = tokens.flatMap((token) => holdingsOf(analysis, token).home?.rules ?? []);
  if (own.length <= FEW_RULES) return undefined;
  const general = new Set(analysis.standard.rulesFor(WILDCARD).rules.map(({ line }) => line.value));
  return own.some(({ value }) => value.length > 1 && !general.has(value)) ? own.length : undefined;
}

function sizeCaution(before: Analysis, after: Meaning, { action, tokens, paths }: CrawlerEdit): string | undefined {
  const added = manyRulesAdded(before, after);
  if (added) return `This adds ${counted(added, 'rule')} to the file.`;
  const lost = action === 'block' && !paths && rulesLostToBlock(before, tokens);
  return lost
    ? `This replaces the ${counted(lost, 'rule')} of ${listed(tokens)}. Unblock won't bring them back.`
    : undefined;
}

/** The crawlers that the user lets in, or leaves out of an opt-out, and that the shared token still speaks for. */
export function exemptibleAfter(after: Meaning, { action, tokens }: CrawlerEdit): string[] {
  const named = tokens.map((token) => spelling(token.trim()));
  const isOptOut = action === 'block' && named.includes(TRAINING_TOKEN.token);
  return OVERRIDERS.filter(
    (token) => (isOptOut || (action === 'unblock' && named.includes(token))) && followsOptOut(after, token),
  );
}

function trainingCautions(before: Meaning, after: Meaning, request: CrawlerEdit): Cautions {
  const [leaving, staying] = [request.exempt ? [] : newOverriders(before, after), exemptibleAfter(after, request)];
  return {
    training:
      leaving.length > 0 ? `This also exempts ${listed(leaving)} from the opt-out from AI training.` : undefined,
    stillOptedOut:
      staying.length > 0
        ? `The ${TRAINING_TOKEN.token} group still applies to ${listed(staying)}, so the site stays opted out of ${agreeing(staying, 'its', 'their')} AI training.`
        : undefined,
  };
}

const STILL_LISTED =
  "Blocking a page doesn't remove it from Google. To remove one, leave it crawlable and give it a noindex meta tag, or put it behind a login.";

const blocksForGoogle = (before: Meaning, after: Meaning, { action, paths }: CrawlerEdit): boolean =>
  action === 'block' &&
  paths !== undefined &&
  compare(before, after, { tokens: ['Googlebot'], job: 'fix' }).access.length > 0;

/** The editor and the command line give the same. */
export const cautionsForEdit = (
  before: Analysis,
  after: Meaning,
  request: CrawlerEdit,
  expectations: readonly Expectation[] = [],
): Cautions => ({
  ...(request.tokens[0]?.trim() === WILDCARD
    ? cautionsForEveryone(before, after)
    : cautionsForNamed(before, after, request.tokens)),
  ...pathEffects(before, after, request),
  ...trainingCautions(before, after, request),
  ...cautionsForExpectations(before, after, expectations),
  size: sizeCaution(before, after, request),
  stillListed: blocksForGoogle(before, after, request) ? STILL_LISTED : undefined,
});

function cautionsForNamed(before: Meaning, after: Meaning, tokens: readonly string[]): Cautions {
  const named = new Set(tokens.map((token) => spelling(token.trim())));
  const followers = [...new Set([...named].flatMap((token) => tokensOf(followersIn(before, token))))].filter(
    (token) => !named.has(token),
  );
  const engines = tokensOf(MAIN_SEARCH_ENGINES).filter((token) => named.has(token) || followers.includes(token));
  const { access, delays, exact } = compare(before, after, { tokens: [...new Set([...engines, ...followers])] });
  const { closedTo } = wholeSiteChange(before, after, engines);
  const losers = new Set(access.flatMap(({ agents, gains }) => (gains ? [] : agents)));
  const limited = engines.filter((token) => !closedTo.includes(token) && (losers.has(token) || !exact));
  const changed = new Set([...access, ...delays].flatMap(({ agents }) => agents));
  const carried = followers.filter((token) => changed.has(token) || !exact);
  return {
    search:
      [...searchCaution(closedTo, 'the whole site'), ...searchCaution(limited, 'some pages')].join(' ') || undefined,
    followers:
      carried.length > 0
        ? `This also changes the crawlers that follow the same rules: ${listed(carried, Infinity)}.`
        : undefined,
  };
}

function cautionsForExpectations(before: Meaning, after: Meaning, expectations: readonly Expectation[]): Cautions {
  const budget = new Budget('check');
  const letDown = (meaning: Meaning, expectation: Expectation): string[] =>
    breachesOf(meaning, expectation, budget).flatMap(({ tokens, url }) => (url === undefined ? [] : tokens));
  const tokens = expectations.flatMap((expectation) => {
    const already = letDown(before, expectation);
    return letDown(after, expectation).filter((token) => !already.includes(token));
  });
  return tokens.length > 0
    ? { expectations: `This breaks what ${CONFIG_FILE} expects for ${listed([...new Set(tokens)])}.` }
    : {};
}

export function cautionsForServerBlock(tokens: readonly string[]): Cautions {
  const engines = tokens
    .map((token) => spelling(token.trim()))
    .filter((token) => findCrawler(token)?.searchEngine === 'main');
  return { search: searchCaution([...new Set(engines)], 'the whole site')[0] };
}
