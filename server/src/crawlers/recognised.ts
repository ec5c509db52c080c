import agents from 'crawler-user-agents';
import { isName } from '../syntax/tokens';
import { LISTED_NAMES } from './listedNames';

let names: Set<string> | undefined;

/** The plain names that a pattern for request headers spells out, such as `[wW]get` or `^curl\/`. */
function namesIn(pattern: string): string[] {
  return pattern
    .toLowerCase()
    .replace(/\[(\w)\1\]/g, '$1')
    .replace(/^\^|(\\\/|\$)$|\\(?=\.)/g, '')
    .split('|')
    .map((name) => name.trim())
    .filter(isName);
}

/** Whether the name is known to be in use, though no documentation has been verified for it. */
export function isRecognised(token: string): boolean {
  names ??= new Set([
    ...LISTED_NAMES.split(/,\s*|\n/).filter(Boolean),
    ...agents.flatMap(({ pattern }) => namesIn(pattern)),
  ]);
  return names.has(token.toLowerCase());
}
