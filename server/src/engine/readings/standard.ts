import type { Reading } from './reading';

/** RFC 9309, with the leniency that common parsers share. */
export const STANDARD: Reading = {
  name: 'standard',
  parser: 'a parser that follows RFC 9309',
  names: 'typos',
  tokens: 'either',
  runEndsAt: 'rule',
  countsWildcards: true,
  emptyDisallowAllows: false,
  decodes: true,
  exemptsRobotsTxt: true,
  lineBytes: Infinity,
};

export const SCRAPY: Reading = {
  ...STANDARD,
  name: 'scrapy',
  parser: 'Scrapy, which ends a group at any record,',
  variantOf: STANDARD,
  runEndsAt: 'record',
};

export const DELAY_ENDS_RUN: Reading = {
  ...STANDARD,
  name: 'delay-ends-run',
  parser: 'a parser that ends a group at Crawl-delay',
  variantOf: STANDARD,
  runEndsAt: 'delay',
};
