// The first questions that people have about a robots.txt.

import { crawlersOfPurpose, tokensOf } from '../crawlers/catalogue';
import { TRAINING_TOKEN } from '../crawlers/training';
import { accessOf, type Access } from '../engine/access';
import type { Analysis } from '../engine/analysis';
import { type Rule } from '../engine/matching/rule';
import { followsOptOut } from '../engine/optOut';
import { agreeing, capitalised, clipped, listed } from '../english';
import type { Answer } from '../protocol';
import { rowOf } from '../syntax/line';
import { WILDCARD } from '../syntax/tokens';
import { decidingLines, statusInWords } from './describe';

const MOST_LINES = 3;

const listings = new WeakMap<readonly Rule[], string>();

/** Most crawlers share the rules of `*`, which may be thousands. */
function pathsOf({ rules }: Access, allow: boolean): string {
  const some = rules.ofKind(allow);
  if (!listings.has(some))
    listings.set(some, listed([...new Set(some.map(({ line }) => clipped(line.value || '/', 40)))], 2));
  return listings.get(some)!;
}

function inWords(access: Access): string {
  if (access.doubt) return 'depends on a rule that is known only when the site is built';
  if (access.status === 'unknown') return 'has rules that are too complex to sum up';
  if (access.status === 'blocked') return "can't crawl anything";
  if (access.mostlyClosed) return `can crawl only ${pathsOf(access, true)}`;
  return access.status === 'limited' ? `can crawl everything except ${pathsOf(access, false)}` : 'can crawl everything';
}

function answerFor(topic: string, access: Access): Answer {
  const lines = access.doubt ? [access.doubt] : access.status === 'slowed' ? [] : decidingLines(access);
  const words = inWords(access);
  return {
    topic,
    standing: access.status === 'slowed' ? 'allowed' : statusInWords(access),
    text: capitalised(words),
    sentence: access.status === 'unknown' ? `${topic}: the result ${words}.` : `${topic} ${words}.`,
    lines: [...new Set(lines.map(rowOf))].slice(0, MOST_LINES),
  };
}

function searchAnswers(analysis: Analysis): Answer[] {
  const [google, bing] = [
    answerFor('Google', accessOf(analysis, 'Googlebot')),
    answerFor('Bing', accessOf(analysis, 'bingbot')),
  ];
  if (google.text === bing.text) return [answerFor('Google and Bing', accessOf(analysis, 'Googlebot'))];
  return [{ ...google, sentence: `${google.sentence} ${bing.sentence}` }, bing];
}

const isShutOut = ({ status, mostlyClosed }: Access): boolean => status === 'blocked' || mostlyClosed;

function setAnswer(topic: string, standing: Answer['standing'], text: string): Answer {
  return { topic, standing, text, sentence: `${topic}: ${text[0]!.toLowerCase()}${text.slice(1)}.`, lines: [] };
}

const trainingTokens = (): string[] =>
  tokensOf(crawlersOfPurpose('ai-training')).filter((token) => token !== TRAINING_TOKEN.token);

const isOptedOut = (analysis: Analysis, token: string): boolean =>
  accessOf(analysis, token).status === 'blocked' ||
  (followsOptOut(analysis, token) && accessOf(analysis, TRAINING_TOKEN.token).status === 'blocked');

function trainingAnswer(analysis: Analysis): Answer {
  const topic = 'AI training';
  const tokens = trainingTokens();
  if (tokens.some((token) => analysis.doubtAbout(token)))
    return setAnswer(topic, 'unknown', 'Known only when the site is built');
  const isOut = (token: string): boolean => isOptedOut(analysis, token);
  const [out, open] = [tokens.filter(isOut), tokens.filter((token) => !isOut(token))];
  if (open.length === 0) return setAnswer(topic, 'blocked', 'Opted out');
  const answer =
    open.length === tokens.length
      ? setAnswer(topic, 'not set', 'Not opted out')
      : setAnswer(
          topic,
          'partly blocked',
          open.length > tokens.length / 2
            ? `Only ${listed(out, 2)} ${agreeing(out, 'is', 'are')} blocked`
            : `Opted out, except for ${listed(open, 3)}`,
        );
  return { ...answer, offersOptOut: true };
}

function aiSearchAnswer(analysis: Analysis): Answer {
  const topic = 'AI search';
  const all = tokensOf(crawlersOfPurpose('ai-search')).map((token) => ({ token, access: accessOf(analysis, token) }));
  const out = all.filter(({ access }) => isShutOut(access)).map(({ token }) => token);
  if (new Set(all.map(({ access }) => inWords(access))).size === 1) return answerFor(topic, all[0]!.access);
  if (all.some(({ access }) => access.status === 'unknown'))
    return setAnswer(topic, 'unknown', 'Not known for every crawler');
  if (out.length === 0) return setAnswer(topic, 'partly blocked', 'Can crawl, with other rules for some crawlers');
  return setAnswer(
    topic,
    out.length === all.length ? 'mostly blocked' : 'partly blocked',
    `Blocked for ${listed(out, 2)}, of ${all.length} crawlers`,
  );
}

export const answersOf = (analysis: Analysis): Answer[] => [
  ...searchAnswers(analysis),
  trainingAnswer(analysis),
  aiSearchAnswer(analysis),
  answerFor('All other crawlers (*)', accessOf(analysis, WILDCARD)),
];

/** The same answers in a word or two, for a table of sites. */
export function briefAnswers(analysis: Analysis): Record<'google' | 'bing' | 'aiSearch' | 'aiTraining', string> {
  const count = (tokens: readonly string[], isOut: (token: string) => boolean, none: string, all: string): string => {
    if (tokens.some((token) => accessOf(analysis, token).status === 'unknown')) return 'unknown';
    const { length } = tokens.filter(isOut);
    return length === 0 ? none : length === tokens.length ? all : `${length} of ${tokens.length} blocked`;
  };
  const engine = (token: string): string => answerFor(token, accessOf(analysis, token)).standing;
  const aiSearch = tokensOf(crawlersOfPurpose('ai-search'));
  return {
    google: engine('Googlebot'),
    bing: engine('bingbot'),
    aiSearch: count(aiSearch, (token) => isShutOut(accessOf(analysis, token)), 'can crawl', 'blocked'),
    aiTraining: count(trainingTokens(), (token) => isOptedOut(analysis, token), 'not opted out', 'opted out'),
  };
}
