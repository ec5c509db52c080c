// Which crawlers an action would change, and what it would cost.

import { crawlersOfOperator, crawlersOfPurpose, findCrawler, spelling, tokensOf } from '../crawlers/catalogue';
import type { Purpose } from '../crawlers/crawler';
import { longestDelay, whyNoLonger, whyNotSlowable } from '../crawlers/delay';
import { UNVERIFIED_TRAINERS } from '../crawlers/training';
import { EXEMPTION_NOTE } from '../edits/crawlers/layout';
import { accessOf, followersIn, presentDelay, proposedDelay } from '../engine/access';
import type { Analysis } from '../engine/analysis';
import { followsOptOut } from '../engine/optOut';
import { listed } from '../english';
import type { Action, Candidate, Candidates, Selection } from '../protocol';
import { commentOf } from '../syntax/parse';
import { namedToken } from '../syntax/tokens';

/** What a block means where the operator says no more. */
const USUAL_COST: Partial<Record<Purpose, string>> = {
  search: 'It stops fetching pages for its search results.',
  'social-preview': 'Shared links can lose their previews.',
};

export function costOfBlock(token: string): string | undefined {
  const crawler = findCrawler(token);
  return crawler && (crawler.blockEffect ?? USUAL_COST[crawler.purpose]);
}

/** Why the action would change nothing for this crawler, if so. */
export function whyPointless(analysis: Analysis, action: Action, token: string): string | undefined {
  const { status, rules, chosen } = accessOf(analysis, token);
  // In a template, the plain lines do not show what a crawler gets.
  const isBlocked = status === 'blocked' && (!analysis.file.dynamic || chosen.via === 'own');
  if (action === 'allow') return rules.blocks === 'nothing' ? `${token} can already crawl everything` : undefined;
  if (action === 'block') return isBlocked ? `${token} is already blocked` : undefined;
  if (action === 'slow')
    return whyNotSlowable(token) ?? (isBlocked ? `${token} is blocked` : whyNoSlower(analysis, token));
  if (rules.closesSite || followsOptOut(analysis, token)) return undefined;
  const some = rules.blocks === 'some' ? ' from the whole site. To open one of its paths, use Allow' : '';
  return `${token} isn't blocked${some}`;
}

function whyNoSlower(analysis: Analysis, token: string): string | undefined {
  const present = presentDelay(analysis, token);
  return present >= longestDelay(token)
    ? `${token} is already asked to wait ${present} s. ${whyNoLonger(token)}`
    : undefined;
}

export function wouldSlowDown(analysis: Analysis, token: string): boolean {
  return !whyPointless(analysis, 'slow', token) && proposedDelay(analysis, token) > presentDelay(analysis, token);
}

function candidateOf(analysis: Analysis, action: Action, token: string): Candidate {
  const crawler = findCrawler(token);
  const followers = action === 'slow' ? [] : followersIn(analysis, token);
  const cost = [
    (action === 'block' && costOfBlock(token)) || crawler?.about,
    action === 'block' &&
      crawler?.obeysRobots === 'no' &&
      'It does not obey robots.txt, so it also needs a server rule.',
    action === 'slow' && crawler?.crawlDelay === undefined && 'Support for Crawl-delay is not documented.',
    followers.length > 0 && `Also changes ${listed(tokensOf(followers), Infinity)}.`,
  ];
  return {
    token,
    operator: crawler?.operator ?? '',
    cost: cost.filter(Boolean).join(' '),
    included: true,
    companion: crawler?.companion,
    searchEngines: [crawler, ...followers].flatMap((each) => (each?.searchEngine === 'main' ? [each.token] : [])),
    presentDelay: presentDelay(analysis, token),
    presentGroup: analysis.standard.groupsFor(token).name,
    suggestedDelay: proposedDelay(analysis, token),
    longestDelay: longestDelay(token),
    whyNoLonger: whyNoLonger(token),
  };
}

/** Says why a crawler is in a set that its own purpose is not. */
function withReason(candidate: Candidate, purposes: readonly string[]): Candidate {
  const { purpose = '', reason } = findCrawler(candidate.token)?.alsoServes ?? {};
  return purposes.includes(purpose) ? { ...candidate, cost: `${reason} ${candidate.cost}` } : candidate;
}

/** Its group bears the comment that an exemption leaves. */
const isExempt = ({ file, standard }: Analysis, token: string): boolean =>
  standard
    .named(token)
    ?.agents.some(({ index }) => index > 0 && commentOf(file, file.lines[index - 1]!) === EXEMPTION_NOTE) ?? false;

export function candidatesFor(
  analysis: Analysis,
  { action, tokens = [], purposes = [], operator, partly }: Selection,
): Candidates {
  const members = [
    ...purposes.flatMap(crawlersOfPurpose),
    ...(operator === undefined ? [] : crawlersOfOperator(operator)),
  ];
  const chosen = new Set([...tokens.map((token) => spelling(token.trim())), ...tokensOf(members)]);
  const candidates: Candidate[] = [];
  const skipped: string[] = [];
  for (const token of chosen) {
    // A block that rests on * alone would be lost with the next change to that group.
    const needsOwnGroup = action === 'block' && !partly && !analysis.standard.named(token);
    const reason = needsOwnGroup ? undefined : whyPointless(analysis, action, token);
    if (reason) skipped.push(`${reason}.`);
    else if (action === 'block' && !tokens.length && purposes.includes('ai-training') && isExempt(analysis, token))
      candidates.push({
        ...candidateOf(analysis, action, token),
        included: false,
        isExempt: true,
        cost: 'You have exempted it from the opt-out.',
      });
    else candidates.push(withReason(candidateOf(analysis, action, token), purposes));
  }
  if (action !== 'block' || !purposes.includes('ai-training')) return { candidates, skipped };

  for (const token of UNVERIFIED_TRAINERS.filter(
    (each) => !chosen.has(each) && !whyPointless(analysis, action, each),
  )) {
    const cost =
      'Unverified: a community list of AI crawlers ties it to training, and we have no word from its operator.';
    candidates.push({ ...candidateOf(analysis, action, token), included: false, cost });
  }
  const done = [...chosen].filter((token) => !candidates.some((candidate) => candidate.token === token));
  const note = [
    candidates.some(({ token }) => token === 'Google-Extended') && 'This also ends Gemini grounding.',
    'Search and AI search stay as they are.',
    done.length > 0 && `Already blocked: ${listed(done)}.`,
  ];
  return { candidates, skipped, note: note.filter(Boolean).join(' ') };
}

/** A name that the file blocks can be let in again as it is written, even if no crawler has it. */
export const namesToUndo = ({ records }: Analysis, action: Action | undefined): string[] =>
  action === 'unblock' || action === 'allow'
    ? records.flatMap(({ role, value }) => (role === 'user-agent' ? namedToken(value) : []))
    : [];

/** To unblock a company is to unblock those of its names that the file blocks, retired ones too. */
export function blockedOfCompany(analysis: Analysis, tokens: readonly string[]): readonly string[] {
  const operator = tokens.length > 1 && findCrawler(tokens[0]!)?.operator;
  const inFile = namesToUndo(analysis, 'unblock')
    .filter((name) => findCrawler(name)?.operator === operator)
    .map(spelling);
  const blocked = [...new Set([...tokens, ...inFile])].filter((token) => !whyPointless(analysis, 'unblock', token));
  return blocked.length > 0 ? blocked : tokens;
}
