// Block, slow and unblock: plan the edit, prove it with the policy engine, or refuse.

import { spelling } from '../crawlers/catalogue';
import { Policies, type Analysis } from '../policy/analysis';
import { CRAWLED_BYTES, exceeds } from '../syntax/limits';
import { isTruncated } from '../syntax/parse';
import { isName, WILDCARD } from '../syntax/tokens';
import { clipped, listed } from '../words';
import { findBystander } from './bystanders';
import { applyEdits, type Edit } from './edit';
import { Refusal, type Goal, type Obstacle } from './goal';
import { blocked, blockedFrom, completed, matching, slowed, unblocked } from './goals';
import { findObstacle, requirePlainLines, requireSameTemplate, requireUnjoined } from './obstacles';
import {
  asBefore,
  asBeforeWithNewRules,
  asBeforeWithout,
  hasOneDelay,
  reachesGoal,
  refusedEverything,
  unblockedAsPromised,
  type Expectation,
} from './outcome';
import { holdingsOf } from './ownership';
import { rewrite } from './rewrite';
import { patternsFor } from './typedPaths';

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
  readonly after: Policies;
}

export interface RefusedEdit {
  readonly refused: string;
  readonly obstacle?: Obstacle;
}

const MOST_TOKENS = 500;
const LONGEST_DELAY = 86_400;

export function planEdit(analysis: Analysis, request: CrawlerEdit): ProvenEdit | RefusedEdit {
  try {
    return prove(analysis, request);
  } catch (error) {
    if (error instanceof Refusal) return { refused: error.message, obstacle: error.obstacle };
    throw error;
  }
}

function prove(analysis: Analysis, request: CrawlerEdit): ProvenEdit {
  const { file, foreign } = analysis;
  const tokens = checkedTokens(request.tokens);
  if (foreign) throw new Refusal(`This text is ${foreign}, not a plain robots.txt in UTF-8, so it is left as it is.`);
  const tooLarge = 'Crawlers read only the first 512,000 bytes, and the file would be longer. Shorten it first.';
  if (isTruncated(file)) throw new Refusal(tooLarge);
  requireUnjoined(analysis, tokens);

  const { goalFor, expectation } = interpret(analysis, request, tokens);
  const goals: Goal[] = [];
  let length = file.text.length;
  for (const token of tokens) {
    const goal = goalFor(token);
    if (goal) goals.push(goal);
    for (const line of goal && !holdingsOf(analysis, token).home ? goal.keptRules : [])
      length += line.contentEnd - line.contentStart;
    // Copies that cannot fit are refused before they are built.
    if (length > CRAWLED_BYTES * 1.5) throw new Refusal(tooLarge);
  }
  const patch = rewrite(analysis, goals);
  requirePlainLines(analysis, patch, tokens);
  const edits = patch.edits();
  const text = applyEdits(file.text, edits);
  if (exceeds(text, CRAWLED_BYTES)) throw new Refusal(tooLarge);
  requireSameTemplate(analysis, text);

  const after = new Policies(patch.records());
  const bystander = findBystander(analysis, after, tokens);
  if (bystander) {
    const obstacle = findObstacle(analysis, tokens);
    throw new Refusal(
      `Changing ${listed(tokens)} here would also change ${clipped(bystander.name)}.${obstacle ? '' : ` ${bystander.advice}`}`,
      obstacle,
    );
  }
  for (const token of tokens) {
    const goal = goals.find((each) => each.token === token);
    const isSlowed = request.action !== 'slow' || !goal || hasOneDelay(after, goal);
    if (
      isSlowed &&
      reachesGoal(analysis, after, goal ?? { token, newRules: [], keptRules: [], copiedFrom: undefined }, expectation)
    )
      continue;
    const obstacle = findObstacle(analysis, [token]);
    const way = obstacle ? '' : ' Its rules are too tangled to prove an edit; change them by hand.';
    throw new Refusal(`No edit does this for ${token} in every parser.${way}`, obstacle);
  }
  return { edits, after };
}

function checkedTokens(typed: readonly string[]): string[] {
  const tokens = typed.map((token) => spelling(token.trim()));
  if (tokens.length === 0 || tokens.length > MOST_TOKENS)
    throw new Refusal(`Name between 1 and ${MOST_TOKENS} crawlers.`);
  if (tokens.includes(WILDCARD))
    throw new Refusal('* stands for every crawler, search engines included. Edit that group by hand.');
  const bad = tokens.find((token) => !isName(token));
  if (bad !== undefined)
    throw new Refusal(`${JSON.stringify(clipped(bad))} is no crawler token. Give a bare name, such as GPTBot.`);
  return [...new Map(tokens.map((token) => [token.toLowerCase(), token])).values()];
}

interface Interpretation {
  readonly goalFor: (token: string) => Goal | undefined;
  readonly expectation: Expectation;
}

function interpret(
  analysis: Analysis,
  { action, delay, paths, model = '' }: CrawlerEdit,
  tokens: readonly string[],
): Interpretation {
  if (paths !== undefined && action !== 'block') throw new Refusal(`Paths go with block, and not with ${action}.`);
  if (delay !== undefined && action !== 'slow') throw new Refusal(`A delay goes with slow, and not with ${action}.`);
  switch (action) {
    case 'block': {
      if (paths === undefined)
        return { goalFor: (token) => blocked(analysis, token, tokens), expectation: refusedEverything };
      if (paths.length === 0 || paths.length > MOST_TOKENS)
        throw new Refusal(`Name between 1 and ${MOST_TOKENS} paths.`);
      const patterns = patternsFor(analysis, paths);
      return { goalFor: (token) => blockedFrom(analysis, token, patterns), expectation: asBeforeWithout(patterns) };
    }
    case 'slow':
      if (delay !== undefined && !(delay >= 0.001 && delay <= LONGEST_DELAY)) {
        throw new Refusal('A delay is a number of seconds, from 0.001 to 86400.');
      }
      return { goalFor: (token) => slowed(analysis, token, delay), expectation: asBefore };
    case 'unblock':
      return { goalFor: (token) => unblocked(analysis, token, tokens), expectation: unblockedAsPromised };
    case 'match':
      return {
        goalFor: (token) => matching(analysis, token, model),
        expectation: asBeforeWithNewRules,
      };
    case 'regroup':
      return { goalFor: (token) => completed(analysis, token), expectation: asBefore };
  }
}
