// Block, slow, unblock and allow: plan the edit, prove it with the engine, or refuse.

import { spelling } from '../../crawlers/catalogue';
import { TRAINING_TOKEN } from '../../crawlers/training';
import { Meaning, type Analysis } from '../../engine/analysis';
import { newOverriders, optOutFor, OVERRIDERS } from '../../engine/optOut';
import { clipped, listed } from '../../english';
import { CRAWLED_BYTES, exceeds } from '../../syntax/limits';
import { lineNumber, type Line } from '../../syntax/line';
import { isTruncated } from '../../syntax/parse';
import { isName, WILDCARD } from '../../syntax/tokens';
import { UserError } from '../../userError';
import { applyEdits, type Edit } from '../text/edit';
import type { LinePatch } from '../text/linePatch';
import { patternsFor } from '../typedPaths';
import { allowedOn, blocked, blockedFrom, completed, exempted, matching, reset, slowed, unblocked } from './actions';
import { findBystander } from './bystanders';
import { allowForEveryone, blockForEveryone, findLetDown, spreadRule } from './everyone';
import type { GroupPlan } from './groupPlan';
import { findObstacle, requirePlainLines, requireSameTemplate, requireUnjoined } from './obstacles';
import {
  asBefore,
  asBeforeOutside,
  asBeforeWith,
  asBeforeWithNewRules,
  asBeforeWithout,
  asWildcard,
  hasOneDelay,
  inWildcardOnly,
  keepsPromise,
  refusedEverything,
  unblockedAsPromised,
  type Promised,
} from './outcome';
import { holdingsOf } from './ownership';
import { rewrite } from './rewrite';

export interface CrawlerEdit {
  /**
   * `regroup` gives each crawler one group of its own and changes nothing that it may do.
   * `match` adds the rules and the delay of `model` to what it obeys.
   * `reset` removes its own rules, so that it follows `*`.
   */
  readonly action: 'block' | 'slow' | 'unblock' | 'allow' | 'regroup' | 'match' | 'reset';
  /** `*` alone, with `paths`, stands for every crawler. */
  readonly tokens: readonly string[];
  readonly delay?: number;
  readonly paths?: readonly string[];
  readonly model?: string;
  /** With the token `*`: the named groups stay as they are. */
  readonly wildcardOnly?: boolean;
  /** With `unblock`: it also takes ClaudeBot and Google-Extended out of the opt-out from AI training. */
  readonly exempt?: boolean;
}

export interface ProvenEdit {
  readonly edits: Edit[];
  /** What the edited text means. */
  readonly after: Meaning;
}

const MOST_TOKENS = 500;
const LONGEST_DELAY = 86_400;

const TOO_LARGE = 'Crawlers read only the first 512,000 bytes, and the file would be longer. Shorten it first.';

function requireEditable({ file, foreign }: Analysis): void {
  if (foreign) throw new UserError(`This text is ${foreign}, not a plain robots.txt in UTF-8, so it is left as it is.`);
  if (isTruncated(file)) throw new UserError(TOO_LARGE);
}

/** The patch as edits, with what the text then means. */
function finish(
  analysis: Analysis,
  patch: LinePatch,
  tokens: readonly string[],
  exempt: readonly string[] = [],
): ProvenEdit {
  requirePlainLines(analysis, patch, tokens);
  const edits = patch.edits();
  const text = applyEdits(analysis.file.text, edits);
  if (exceeds(text, CRAWLED_BYTES)) throw new UserError(TOO_LARGE);
  requireSameTemplate(analysis, text);
  const after = new Meaning(patch.records());
  const overrider = newOverriders(analysis, after).find((token) => !exempt.includes(token));
  if (overrider) {
    const line = analysis.standard.named(TRAINING_TOKEN.token)!.agents[0]!;
    throw new UserError(
      `A group for ${overrider} comes before the opt-out from AI training on line ${lineNumber(line)}, and this one would cancel it. Block ${overrider} instead, or change ${TRAINING_TOKEN.token} with it.`,
    );
  }
  return { edits, after };
}

function cannotProve(analysis: Analysis, token: string): UserError {
  const obstacle = findObstacle(analysis, [token]);
  const way = obstacle ? '' : ' Its rules are too complex to prove an edit; change them by hand.';
  return new UserError(`No edit does this for ${clipped(token)} in every parser.${way}`, obstacle);
}

function editForEveryone(analysis: Analysis, write: () => LinePatch, promised: Promised): ProvenEdit {
  requireEditable(analysis);
  if (analysis.file.controlLines.length > 0)
    throw new UserError(
      'Template expressions help to write the groups, so no edit is sure to reach them all. Add the rule by hand.',
    );
  const edit = finish(analysis, write(), []);
  const letDown = findLetDown(analysis, edit.after, promised);
  if (letDown !== undefined) throw cannotProve(analysis, letDown);
  return edit;
}

/** Gives a Disallow of `*` to every named group too. */
export const planSpread = (analysis: Analysis, line: Line): ProvenEdit =>
  editForEveryone(analysis, () => spreadRule(analysis, line), asBeforeOutside(line));

/** Throws a `UserError` where no edit can be proved. */
export function planEdit(analysis: Analysis, request: CrawlerEdit): ProvenEdit {
  const { action, tokens, paths, delay } = request;
  const isForAll = tokens.length === 1 && tokens[0]!.trim() === WILDCARD && paths && delay === undefined;
  if (!isForAll || (action !== 'block' && action !== 'allow')) return editForNamed(analysis, request);
  const patterns = checkedPatterns(analysis, paths);
  const { wildcardOnly = false } = request;
  const [write, promised] =
    action === 'block' ? [blockForEveryone, asBeforeWithout(patterns)] : [allowForEveryone, asBeforeWith(patterns)];
  return editForEveryone(
    analysis,
    () => write(analysis, patterns, wildcardOnly),
    wildcardOnly ? inWildcardOnly(promised) : promised,
  );
}

function editForNamed(analysis: Analysis, request: CrawlerEdit): ProvenEdit {
  const { file } = analysis;
  const tokens = checkedTokens(request.tokens);
  requireEditable(analysis);
  requireUnjoined(analysis, tokens);

  const { planFor, promised } = recipeFor(analysis, request, tokens);
  const plans: GroupPlan[] = [];
  let length = file.text.length;
  for (const token of tokens) {
    const plan = planFor(token);
    if (plan) plans.push(plan);
    for (const line of plan && !holdingsOf(analysis, token).home ? plan.keptRules : [])
      length += line.contentEnd - line.contentStart;
    // Copies that cannot fit are refused before they are built.
    if (length > CRAWLED_BYTES * 1.5) throw new UserError(TOO_LARGE);
  }
  const { edits, after } = finish(
    analysis,
    rewrite(analysis, plans),
    tokens,
    plans.flatMap(({ token, isExempt }) => (isExempt ? token : [])),
  );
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
    if (!isSlowed || keepsPromise(analysis, after, target, promised) !== 'proved') throw cannotProve(analysis, token);
  }
  return { edits, after };
}

function checkedTokens(typed: readonly string[]): string[] {
  const tokens = typed.map((token) => spelling(token.trim()));
  if (tokens.length === 0 || tokens.length > MOST_TOKENS)
    throw new UserError(`Name between 1 and ${MOST_TOKENS} crawlers.`);
  if (tokens.includes(WILDCARD))
    throw new UserError(
      '* stands for every crawler, search engines included. It goes only with paths to block or allow, and with no other token.',
    );
  const bad = tokens.find((token) => !isName(token));
  if (bad !== undefined)
    throw new UserError(`${JSON.stringify(clipped(bad))} is no crawler token. Give a bare name, such as GPTBot.`);
  return [...new Map(tokens.map((token) => [token.toLowerCase(), token])).values()];
}

function checkedPatterns(analysis: Analysis, paths: readonly string[] = []): string[] {
  if (paths.length === 0 || paths.length > MOST_TOKENS) throw new UserError(`Name between 1 and ${MOST_TOKENS} paths.`);
  return patternsFor(analysis, paths);
}

interface Recipe {
  readonly planFor: (token: string) => GroupPlan | undefined;
  readonly promised: Promised;
}

function recipeFor(
  analysis: Analysis,
  { action, delay, paths, exempt, model = '' }: CrawlerEdit,
  tokens: readonly string[],
): Recipe {
  if (paths !== undefined && action !== 'block' && action !== 'allow')
    throw new UserError(`Paths go with block and allow, and not with ${action}.`);
  if (delay !== undefined && action !== 'slow') throw new UserError(`A delay goes with slow, and not with ${action}.`);
  switch (action) {
    case 'block': {
      if (paths === undefined)
        return { planFor: (token) => blocked(analysis, token, tokens), promised: refusedEverything };
      const patterns = checkedPatterns(analysis, paths);
      return { planFor: (token) => blockedFrom(analysis, token, patterns), promised: asBeforeWithout(patterns) };
    }
    case 'allow': {
      const patterns = checkedPatterns(analysis, paths);
      return { planFor: (token) => allowedOn(analysis, token, patterns), promised: asBeforeWith(patterns) };
    }
    case 'slow':
      if (delay !== undefined && !(delay >= 0.001 && delay <= LONGEST_DELAY)) {
        throw new UserError('A delay is a number of seconds, from 0.001 to 86400.');
      }
      return { planFor: (token) => slowed(analysis, token, delay), promised: asBefore };
    case 'unblock': {
      const isOptOutKept = !tokens.includes(TRAINING_TOKEN.token);
      const planFor = (token: string): GroupPlan | undefined => {
        const plan = unblocked(analysis, token, tokens);
        const isOptedOut =
          isOptOutKept && OVERRIDERS.includes(token) && optOutFor(analysis, token).blocks !== 'nothing';
        // Where it can be unblocked only by a group of its own, that group exempts it too.
        return isOptedOut && (exempt || (plan && !plan.ungrouped)) ? exempted(analysis, token, plan) : plan;
      };
      return { planFor, promised: unblockedAsPromised };
    }
    case 'reset':
      return { planFor: (token) => reset(analysis, token), promised: asWildcard };
    case 'match':
      return {
        planFor: (token) => matching(analysis, token, model),
        promised: asBeforeWithNewRules,
      };
    case 'regroup':
      return { planFor: (token) => completed(analysis, token), promised: asBefore };
  }
}
