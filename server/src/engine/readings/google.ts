import type { Reading } from './reading';

/** github.com/google/robotstxt */
export const GOOGLE: Reading = {
  name: 'google',
  parser: "Google's parser",
  operator: 'Google',
  names: 'prefix',
  tokens: 'cut',
  runEndsAt: 'rule',
  countsWildcards: true,
  emptyDisallowAllows: false,
  decodes: false,
  exemptsRobotsTxt: false,
  lineBytes: 16_663,
};
