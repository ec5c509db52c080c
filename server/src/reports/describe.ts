// Words for what a file does to a crawler.

import { findCrawler } from '../crawlers/catalogue';
import { TRAINING_TOKEN } from '../crawlers/training';
import { accessOf, type Access } from '../engine/access';
import type { Analysis } from '../engine/analysis';
import type { ChosenGroups } from '../engine/interpretation';
import { ANY_URL } from '../engine/matching/witness';
import { OVERRIDERS } from '../engine/optOut';
import { agreeing, clipped, counted, listed } from '../english';
import { type Standing } from '../protocol';
import { lineNumber, type Line } from '../syntax/line';
import { isTruncated } from '../syntax/parse';

export function describeGroup({ via, name, agents }: ChosenGroups, token: string): string {
  const where = agents[0] ? ` (line ${lineNumber(agents[0])})` : '';
  if (via === 'own') return `the rules under its name${where}`;
  if (via === 'fallback') return `the ${name} rules${where}`;
  if (via === 'wildcard') return `the * rules${where}`;
  return findCrawler(token)?.ignoresWildcardGroup
    ? 'no rules, since it ignores the * group'
    : 'no rules, since no group applies to it';
}

/** The lines that make a crawler blocked, limited or slowed; at most a few. */
export function decidingLines({ status, mostlyClosed, rules, chosen }: Access): Line[] {
  if (status === 'blocked' || mostlyClosed) return [rules.winner(ANY_URL)!.line];
  if (status === 'slowed') return [chosen.delay!];
  const lines: Line[] = [];
  for (const rule of status === 'limited' ? rules.rules : []) if (!rule.allow && lines.push(rule.line) === 4) break;
  return lines;
}

const STATUS_WORDS = {
  free: 'allowed',
  slowed: 'slowed',
  limited: 'partly blocked',
  blocked: 'blocked',
  unknown: 'unknown',
} as const;

export const statusInWords = ({ status, mostlyClosed }: Pick<Access, 'status' | 'mostlyClosed'>): Standing =>
  mostlyClosed ? 'mostly blocked' : STATUS_WORDS[status];

/** What follows the status: "from the whole site by line 2". */
export function describeAccess(access: Access): string {
  const lines = decidingLines(access);
  // One line of a source may hold several rules.
  const numbers = [...new Set(lines.map((line) => String(lineNumber(line))))];
  const delay =
    access.delay === undefined
      ? ''
      : `to one request in ${counted(access.delay, 'second')} by line ${lineNumber(access.chosen.delay!)}`;
  if (access.status === 'blocked') return `from the whole site by line ${numbers[0]}`;
  if (access.status === 'slowed') return delay;
  if (access.status === 'free') return 'to crawl everything';
  if (access.doubt) return `since line ${lineNumber(access.doubt)} is known only when the site is built`;
  if (access.status === 'unknown') return 'since its rules are too complex to sum up; test single URLs';
  const slowed = delay && `, and slowed ${delay}`;
  if (access.mostlyClosed) {
    const allows = access.rules.ofKind(true);
    const paths = allows.slice(0, 4).map(({ line }) => clipped(line.value || '/', 40));
    return `by line ${numbers[0]}, except for ${listed(paths, 3, allows.length)}${slowed}`;
  }
  const count = access.rules.disallowCount;
  if (numbers.length < lines.length) return `by ${counted(count, 'rule')} from line ${numbers[0]} on${slowed}`;
  return `by ${count === 1 ? 'line' : 'lines'} ${listed(numbers, 3, count)}${slowed}`;
}

/** What the file says through the shared token, which is no crawler and never reads `*`. */
export function describePreference(analysis: Analysis): string {
  const access = accessOf(analysis, TRAINING_TOKEN.token);
  if (access.doubt) return `the preference on AI training is unknown, ${describeAccess(access)}`;
  if (access.chosen.via !== 'own')
    return 'no preference on AI training is stated, since the * group never applies to this name';
  const what = { free: 'allows AI training everywhere', blocked: 'asks that no page be used for AI training' }[
    access.status as string
  ];
  const overriders = OVERRIDERS.filter((token) => analysis.standard.named(token));
  const but =
    overriders.length > 0
      ? `; ${listed(overriders)} ${agreeing(overriders, 'follows its', 'follow their')} own group instead`
      : '';
  return `line ${lineNumber(access.chosen.agents[0]!)} ${what ?? 'asks that some paths not be used for AI training'}${but}`;
}

/** Why answers about this file may not be the whole truth. */
export function caveatOf({ file, foreign, origin }: Analysis): string | undefined {
  if (foreign)
    return `This text is ${foreign}, not a plain robots.txt in UTF-8. Crawlers find few rules in it, or none.`;
  if (origin && (origin.label || file.dynamic)) {
    const branch = origin.label && `These results hold ${origin.label}.`;
    const unknown =
      file.dynamic &&
      'Some rules are known only when the site is built. There is no result for the crawlers that they may affect.';
    return [branch, unknown].filter(Boolean).join(' ');
  }
  if (file.dynamic)
    return 'This is a template, and results take it as written. What crawlers get depends on how it renders.';
  return isTruncated(file) ? 'Results cover the first 512,000 bytes, which is all that crawlers read.' : undefined;
}
