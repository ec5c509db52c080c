import listedAgents from 'crawler-user-agents';
import { isName } from '../syntax/tokens';
import { LISTED_NAMES } from './listedNames';

/** The package's types lack the tags. */
const agents: readonly { pattern: string; tags?: string[] }[] = listedAgents;

let names: Set<string> | undefined;

/** The names that the patterns for request headers spell out, such as `[wW]get` or `^curl\/`, among other text. */
function headerNames(among = agents): string[] {
  const patterns = among.map(({ pattern }) => pattern).join('|');
  return patterns
    .toLowerCase()
    .replace(/\[(\w)\1\]|\^|(?:\\\/|\$| )(?=\||$)|\\(?=\.)/g, '$1')
    .split('|');
}

/** Whether the name is known to be in use, though no documentation has been verified for it. */
export function isRecognised(token: string): boolean {
  names ??= new Set(LISTED_NAMES.replaceAll('\n', '').split(',').concat(headerNames()));
  return names.has(token.toLowerCase()) && isName(token);
}

const namesByTags = new Map<readonly string[], Set<string>>();

/** Whether crawler-user-agents files the name under one of these tags. That is no operator's word, so it only sorts. */
export function isTagged(token: string, wanted: readonly string[]): boolean {
  if (!namesByTags.has(wanted))
    namesByTags.set(
      wanted,
      new Set(headerNames(agents.filter(({ tags }) => tags?.some((tag) => wanted.includes(tag))))),
    );
  return namesByTags.get(wanted)!.has(token.toLowerCase());
}
