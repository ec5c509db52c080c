import { spelling } from '../crawlers/catalogue';
import type { Line } from '../syntax/line';
import { namedToken, WILDCARD } from '../syntax/tokens';
import { clipped } from '../english';

/** A record as a message quotes it. */
export const quoted = (line: Line): string => clipped(`${line.directive?.name ?? line.name}: ${line.value}`.trimEnd());

/** The distinct crawlers that User-agent lines name. */
export function namesOn(agents: readonly Line[]): string[] {
  const names = agents.map((line) => clipped(spelling(namedToken(line.value) || line.value))).filter(Boolean);
  return names.length > 1 ? [...new Set(names)] : names;
}

export const isWildcard = (line: Line): boolean => namedToken(line.value) === WILDCARD;

/** The verb for what a rule does to the URLs that it matches. */
export const effectOf = (line: Line): string => (line.prefixRole === 'allow' ? 'allows' : 'blocks');
