import { MAIN_SEARCH_ENGINES, tokensOf } from '../../crawlers/catalogue';
import { WILDCARD } from '../../syntax/tokens';
import type { Meaning } from '../analysis';

/** Of `*` and the main search engines, those that a change shuts out of the site, and those that it lets in. */
export interface WholeSiteChange {
  readonly closedTo: readonly string[];
  readonly openedTo: readonly string[];
}

export const GUARDED = [WILDCARD, ...tokensOf(MAIN_SEARCH_ENGINES)];

export function wholeSiteChange(before: Meaning, after: Meaning, tokens: readonly string[] = GUARDED): WholeSiteChange {
  const sides = tokens.map((token) => ({
    token,
    was: before.readBy(token).rulesFor(token),
    is: after.readBy(token).rulesFor(token),
  }));
  // Taking away the last exception closes what was left of the site.
  const closed = sides.filter(
    ({ was, is }) => is.closesSite && (!was.closesSite || (is.blocks === 'everything' && was.blocks !== 'everything')),
  );
  const opened = sides.filter(({ was, is }) => was.closesSite && !is.closesSite);
  return { closedTo: closed.map(({ token }) => token), openedTo: opened.map(({ token }) => token) };
}
