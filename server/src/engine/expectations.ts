// What a project says that crawlers must and must not crawl, held against the file.

import type { Line } from '../syntax/line';
import type { Meaning } from './analysis';
import type { Budget } from './budgets';
import { overlapsOf } from './compare/difference';
import { verdictOn } from './interpretation';
import type { RuleSet } from './matching/ruleSet';
import { subjectOf } from './matching/url';
import { examplesOf, GAP, patternOf } from './matching/witness';
import { readingFor, type Reading } from './readings';

export interface Expectation {
  readonly tokens: readonly string[];
  /** One URL or, ending in `*`, every URL that starts so. */
  readonly path: string;
  readonly allowed: boolean;
}

/** Crawlers for which an expectation fails in the same way. */
export interface Breach {
  readonly tokens: string[];
  /** A URL with the wrong verdict. Absent where the expectation could be neither proved nor disproved. */
  readonly url: string | undefined;
  /** The rule that decides that URL, if any does. */
  readonly line: Line | undefined;
}

type Failure = Omit<Breach, 'tokens'> | undefined;

function failureOf({ path, allowed }: Expectation, rules: RuleSet, reading: Reading, budget: Budget): Failure {
  const breachAt = (url: string): Failure => {
    const verdict = verdictOn(url, rules, reading);
    return verdict.allowed === allowed ? undefined : { url, line: verdict.rule?.line };
  };
  if (!path.endsWith('*')) return breachAt(path);

  // If a URL below the path gets the other result, so does the path's witness, or its overlap with the deciding rule.
  const whole = subjectOf(path.slice(0, -1), reading) + GAP;
  function* witnesses(): Generator<string> {
    yield whole;
    for (const { overlap } of overlapsOf([patternOf(whole)], rules.ofKind(!allowed), budget)) yield overlap;
  }
  let isInDoubt = false;
  for (const witness of witnesses()) {
    if (rules.allows(witness, budget) === allowed) continue;
    const urls = examplesOf(witness);
    const breach = urls.map(breachAt).find(Boolean);
    if (breach) return breach;
    isInDoubt ||= !(reading.exemptsRobotsTxt && urls[0] === '/robots.txt');
  }
  return isInDoubt || budget.exhausted ? { url: undefined, line: undefined } : undefined;
}

/** None where the expectation is proved for all its crawlers. */
export function breachesOf(meaning: Meaning, expectation: Expectation, budget: Budget): Breach[] {
  const failures = new Map<string, Failure>();
  const breaches = new Map<string, Breach>();
  for (const token of expectation.tokens) {
    const reading = readingFor(token);
    const rules = meaning.under(reading).rulesFor(token);
    const audience = `${rules.id} ${reading.name}`;
    if (!failures.has(audience)) failures.set(audience, failureOf(expectation, rules, reading, budget));
    const failure = failures.get(audience);
    const key = `${failure?.line?.index} ${failure?.url}`;
    if (failure && !breaches.get(key)?.tokens.push(token)) breaches.set(key, { ...failure, tokens: [token] });
  }
  return [...breaches.values()];
}
