import { findCrawler } from '../crawlers/catalogue';

export type ReadingName = 'google' | 'standard';

/** The ways in which real parsers differ. */
export interface Reading {
  readonly name: ReadingName;
  /** Names match by prefix, and long lines are cut. */
  readonly googleLines: boolean;
  /** A User-agent value also matches whole, not only as Google cuts it. */
  readonly wholeTokens: boolean;
  /** `%7E` equals `~`, `%2A` equals `*`, and a space equals `%20`. */
  readonly decodes: boolean;
  readonly exemptsRobotsTxt: boolean;
  /** What, besides a rule, makes the next User-agent line start a new group. */
  readonly runEndsAt: 'rule' | 'delay' | 'record';
}

export const GOOGLE: Reading = {
  name: 'google',
  googleLines: true,
  wholeTokens: false,
  decodes: false,
  exemptsRobotsTxt: false,
  runEndsAt: 'rule',
};

export const STANDARD: Reading = {
  name: 'standard',
  googleLines: false,
  wholeTokens: true,
  decodes: true,
  exemptsRobotsTxt: true,
  runEndsAt: 'rule',
};

/** Groups as Scrapy's parser forms them. */
export const SCRAPY_GROUPS: Reading = { ...STANDARD, runEndsAt: 'record' };

export const DELAY_ENDS_RUN: Reading = { ...STANDARD, runEndsAt: 'delay' };

export const READINGS: ReadonlyMap<string, Reading> = new Map([GOOGLE, STANDARD].map((r) => [r.name, r]));

export function readingFor(token: string): Reading {
  return findCrawler(token)?.operator === 'Google' ? GOOGLE : STANDARD;
}
