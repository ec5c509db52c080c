import type { Role } from '../../syntax/directives';
import { charactersWithin } from '../../syntax/limits';
import type { Line } from '../../syntax/line';

/** How one parser reads a file: a value for each of the ways in which real parsers differ. */
export interface Reading {
  /** For `--reading`. */
  readonly name: string;
  /** As a sentence names it. */
  readonly parser: string;
  /** That operator's crawlers read files this way. */
  readonly operator?: string;
  /** No other crawler reads files this way. Google's parser is a library that others use too. */
  readonly isPrivate?: true;
  /** It differs from that reading only in where groups end. No crawler gets it, but an edit has to hold under it. */
  readonly variantOf?: Reading;
  /** Takes only `Disallow:`, or also `Dissallow:` and a missing colon, or also `Disallowed:`. */
  readonly names: 'exact' | 'typos' | 'prefix';
  /** Takes `User-agent: MJ12bot` for MJ, for MJ12bot, or for either. */
  readonly tokens: 'cut' | 'whole' | 'either';
  /** What, besides a rule, makes the next User-agent line start a new group. */
  readonly runEndsAt: 'rule' | 'delay' | 'record' | 'line';
  /** `*` and a final `$` add to a pattern's length. */
  readonly countsWildcards: boolean;
  /** An empty `Disallow:` is an `Allow: /`. */
  readonly emptyDisallowAllows: boolean;
  /** `%7E` equals `~`, `%2A` equals `*`, and a space equals `%20`. */
  readonly decodes: boolean;
  readonly exemptsRobotsTxt: boolean;
  /** The rest of a longer line is dropped. */
  readonly lineBytes: number;
}

export function roleUnder({ names }: Reading, line: Line): Role | undefined {
  if (names === 'prefix') return line.prefixRole;
  return names === 'typos' || line.isExact ? line.role : undefined;
}

/** No character takes more than three bytes. */
export const mayBeCut = ({ lineBytes }: Reading, line: Line): boolean => (line.contentEnd - line.start) * 3 > lineBytes;

export function valueUnder(reading: Reading, line: Line): string {
  if (!mayBeCut(reading, line)) return line.value;
  const head = line.name.padEnd(line.valueStart - line.start);
  const kept = charactersWithin(head + line.value, reading.lineBytes) - head.length;
  let end = Math.max(0, kept);
  while (end > 0 && ' \t\v\f'.includes(line.value[end - 1]!)) end--;
  return line.value.slice(0, end);
}
