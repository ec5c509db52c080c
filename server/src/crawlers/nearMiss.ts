import { distance } from 'fastest-levenshtein';
import { CRAWLERS } from './catalogue';
import type { Crawler } from './crawler';

interface Shape {
  /** Lower-case letters and digits only. */
  readonly text: string;
  /** One bit for each letter used, to rule most pairs out cheaply. */
  readonly letters: number;
}

interface Documented extends Shape {
  readonly crawler: Crawler;
}

function shapeOf(token: string): Shape {
  const text = token.toLowerCase().replace(/[^a-z0-9]/g, '');
  let letters = 0;
  for (let index = 0; index < text.length; index++) letters |= 1 << (text.charCodeAt(index) % 32);
  return { text, letters };
}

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

function hasThreeBits(bits: number): boolean {
  const rest = bits & (bits - 1);
  return (rest & (rest - 1)) !== 0;
}

/** For each length of a typed name, the tokens that are within two characters of it. */
let shapes: Documented[][] | undefined;

function shapesByLength(): Documented[][] {
  const all = CRAWLERS.map((crawler) => ({ ...shapeOf(crawler.token), crawler }));
  const longest = Math.max(...all.map(({ text }) => text.length));
  return Array.from({ length: longest + 3 }, (_, length) =>
    all.filter(({ text }) => Math.abs(text.length - length) <= 2),
  );
}

/** The documented crawler that an unknown token is most likely a misspelling of. */
export function nearMissOf(token: string): Crawler | undefined {
  const typed = shapeOf(token);
  shapes ??= shapesByLength();
  let best: Crawler | undefined;
  let fewest = 3;
  for (const meant of shapes[typed.text.length] ?? []) {
    if (hasThreeBits(meant.letters & ~typed.letters) || hasThreeBits(typed.letters & ~meant.letters)) continue;
    const edits = distance(typed.text, meant.text);
    if (edits < fewest && isSlip(typed.text, meant, edits)) [best, fewest] = [meant.crawler, edits];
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
