import agents from 'crawler-user-agents';
import { isName } from '../syntax/tokens';
import { LISTED_NAMES } from './listedNames';

let names: Set<string> | undefined;

/** The names that the patterns for request headers spell out, such as `[wW]get` or `^curl\/`, among other text. */
function headerNames(): string[] {
  const patterns = agents.map(({ pattern }) => pattern).join('|');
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
