import { distance } from 'fastest-levenshtein';
import { CRAWLERS } from './catalogue';
import type { Crawler } from './crawler';

interface Documented {
  readonly text: string;
  readonly crawler: Crawler;
}

const lettersAndDigits = (token: string): string => token.toLowerCase().replace(/[^a-z0-9]/g, '');

const sorted = (text: string): string => [...text].sort().join('');

/** What is left of a name without the endings that half of all crawlers share. */
const stemOf = (text: string): string => text.replace(/(bot|spider)$/, '');

const withoutDoubles = (text: string): string => text.replace(/([a-z])\1/g, '$1');

/** So many files name such a crawler that even a wrong letter in a short name is likely a slip. */
const WIDELY_NAMED = 300;

function isSlip(typed: string, { text: meant, crawler: { namedBy = 0 } }: Documented, edits: number): boolean {
  if (edits === 0 || (typed.length >= 5 && withoutDoubles(typed) === withoutDoubles(meant))) return true;
  const stem = stemOf(meant).length;
  const swapped = edits === 2 && sorted(typed) === sorted(meant);
  // Short names one letter apart are usually different crawlers; a slip in "bot" or a swap rarely is.
  if (swapped || (edits === 1 && typed.startsWith(stemOf(meant)) && !typed.endsWith('bot'))) return meant.length >= 5;
  if (typed[0] !== meant[0]) return edits === 1 && stem >= 6;
  if (edits === 2) return stem >= 9;
  return stem >= (typed.length === meant.length && namedBy < WIDELY_NAMED ? 5 : 4);
}

/** A slip that is worth reporting leaves the first or the second character in its place, or next to it. */
let byOpening: Map<string, Documented[]> | undefined;

function documentedByOpening(): Map<string, Documented[]> {
  const map = new Map<string, Documented[]>();
  for (const crawler of CRAWLERS) {
    const text = lettersAndDigits(crawler.token);
    for (let length = text.length - 2; length <= text.length + 2; length++) {
      for (const key of new Set([`${length}${text[0]}`, `${length}${text[1]}`]))
        map.set(key, [...(map.get(key) ?? []), { text, crawler }]);
    }
  }
  return map;
}

/** The documented crawler that an unknown token is most likely a misspelling of. */
export function nearMissOf(token: string): Crawler | undefined {
  const typed = lettersAndDigits(token);
  byOpening ??= documentedByOpening();
  let best: Crawler | undefined;
  let fewest = 3;
  for (const opening of typed.slice(0, 2)) {
    for (const meant of byOpening.get(`${typed.length}${opening}`) ?? []) {
      const edits = distance(typed, meant.text);
      if (edits < fewest && isSlip(typed, meant, edits)) [best, fewest] = [meant.crawler, edits];
    }
  }
  return best && isSibling(token, best.token) ? undefined : best;
}

/** `SemrushBot-XY` is another product, not a typo of `SemrushBot-BA` or `SemrushBot`. */
function isSibling(token: string, documented: string): boolean {
  const [, family, code] = /^(.+)-([a-z]{1,3})$/i.exec(token) ?? [];
  return (
    code !== undefined && code.toLowerCase() !== 'bot' && /^(-[a-z]{1,4})?$/i.test(documented.slice(family!.length))
  );
}
