// Block, slow and unblock: plan the edit, prove it with the engine, or refuse.

import { spelling } from '../../crawlers/catalogue';
import { Meaning, type Analysis } from '../../engine/analysis';
import { CRAWLED_BYTES, exceeds } from '../../syntax/limits';
import { isTruncated } from '../../syntax/parse';
import { isName, WILDCARD } from '../../syntax/tokens';
import { clipped, listed } from '../../english';
import { findBystander } from './bystanders';
import { applyEdits, type Edit } from '../text/edit';
import { UserError } from '../../userError';
import type { GroupPlan } from './groupPlan';
import { blocked, blockedFrom, completed, matching, slowed, unblocked } from './actions';
import { findObstacle, requirePlainLines, requireSameTemplate, requireUnjoined } from './obstacles';
import {
  asBefore,
  asBeforeWithNewRules,
  asBeforeWithout,
  hasOneDelay,
  keepsPromise,
  refusedEverything,
  unblockedAsPromised,
  type Expectation,
} from './outcome';
import { holdingsOf } from './ownership';
import { rewrite } from './rewrite';
import { patternsFor } from '../typedPaths';

export interface CrawlerEdit {
  /**
   * `regroup` gives each crawler one group of its own and changes nothing that it may do.
   * `match` adds the rules and the delay of `model` to what it obeys.
   */
  readonly action: 'block' | 'slow' | 'unblock' | 'regroup' | 'match';
  readonly tokens: readonly string[];
  readonly delay?: number;
  readonly paths?: readonly string[];
  readonly model?: string;
}

export interface ProvenEdit {
  readonly edits: Edit[];
  /** What the edited text means. */
  readonly after: Meaning;
}

const MOST_TOKENS = 500;
const LONGEST_DELAY = 86_400;

/** Throws a `UserError` where no edit can be proved. */
export function planEdit(analysis: Analysis, request: CrawlerEdit): ProvenEdit {
  const { file, foreign } = analysis;
  const tokens = checkedTokens(request.tokens);
  if (foreign) throw new UserError(`This text is ${foreign}, not a plain robots.txt in UTF-8, so it is left as it is.`);
  const tooLarge = 'Crawlers read only the first 512,000 bytes, and the file would be longer. Shorten it first.';
  if (isTruncated(file)) throw new UserError(tooLarge);
  requireUnjoined(analysis, tokens);

  const { planFor, expectation } = recipeFor(analysis, request, tokens);
  const plans: GroupPlan[] = [];
  let length = file.text.length;
  for (const token of tokens) {
    const plan = planFor(token);
    if (plan) plans.push(plan);
    for (const line of plan && !holdingsOf(analysis, token).home ? plan.keptRules : [])
      length += line.contentEnd - line.contentStart;
    // Copies that cannot fit are refused before they are built.
    if (length > CRAWLED_BYTES * 1.5) throw new UserError(tooLarge);
  }
  const patch = rewrite(analysis, plans);
  requirePlainLines(analysis, patch, tokens);
  const edits = patch.edits();
  const text = applyEdits(file.text, edits);
  if (exceeds(text, CRAWLED_BYTES)) throw new UserError(tooLarge);
  requireSameTemplate(analysis, text);

  const after = new Meaning(patch.records());
  const bystander = findBystander(analysis, after, tokens);
  if (bystander) {
    const obstacle = findObstacle(analysis, tokens);
    throw new UserError(
      `Changing ${listed(tokens)} here would also change ${clipped(bystander.name)}.${obstacle ? '' : ` ${bystander.advice}`}`,
      obstacle,
    );
  }
  for (const token of tokens) {
    const plan = plans.find((each) => each.token === token);
    const isSlowed = request.action !== 'slow' || !plan || hasOneDelay(after, plan);
    const target = plan ?? { token, newRules: [], keptRules: [], copiedFrom: undefined };
    if (isSlowed && keepsPromise(analysis, after, target, expectation) === 'proved') continue;
    const obstacle = findObstacle(analysis, [token]);
    const way = obstacle ? '' : ' Its rules are too tangled to prove an edit; change them by hand.';
    throw new UserError(`No edit does this for ${token} in every parser.${way}`, obstacle);
  }
  return { edits, after };
}

function checkedTokens(typed: readonly string[]): string[] {
  const tokens = typed.map((token) => spelling(token.trim()));
  if (tokens.length === 0 || tokens.length > MOST_TOKENS)
    throw new UserError(`Name between 1 and ${MOST_TOKENS} crawlers.`);
  if (tokens.includes(WILDCARD))
    throw new UserError('* stands for every crawler, search engines included. Edit that group by hand.');
  const bad = tokens.find((token) => !isName(token));
  if (bad !== undefined)
    throw new UserError(`${JSON.stringify(clipped(bad))} is no crawler token. Give a bare name, such as GPTBot.`);
  return [...new Map(tokens.map((token) => [token.toLowerCase(), token])).values()];
}

interface Recipe {
  readonly planFor: (token: string) => GroupPlan | undefined;
  readonly expectation: Expectation;
}

function recipeFor(
  analysis: Analysis,
  { action, delay, paths, model = '' }: CrawlerEdit,
  tokens: readonly string[],
): Recipe {
  if (paths !== undefined && action !== 'block') throw new UserError(`Paths go with block, and not with ${action}.`);
  if (delay !== undefined && action !== 'slow') throw new UserError(`A delay goes with slow, and not with ${action}.`);
  switch (action) {
    case 'block': {
      if (paths === undefined)
        return { planFor: (token) => blocked(analysis, token, tokens), expectation: refusedEverything };
      if (paths.length === 0 || paths.length > MOST_TOKENS)
        throw new UserError(`Name between 1 and ${MOST_TOKENS} paths.`);
      const patterns = patternsFor(analysis, paths);
      return { planFor: (token) => blockedFrom(analysis, token, patterns), expectation: asBeforeWithout(patterns) };
    }
    case 'slow':
      if (delay !== undefined && !(delay >= 0.001 && delay <= LONGEST_DELAY)) {
        throw new UserError('A delay is a number of seconds, from 0.001 to 86400.');
      }
      return { planFor: (token) => slowed(analysis, token, delay), expectation: asBefore };
    case 'unblock':
      return { planFor: (token) => unblocked(analysis, token, tokens), expectation: unblockedAsPromised };
    case 'match':
      return {
        planFor: (token) => matching(analysis, token, model),
        expectation: asBeforeWithNewRules,
      };
    case 'regroup':
      return { planFor: (token) => completed(analysis, token), expectation: asBefore };
  }
}
