// What a line was meant to be, where it is not what crawlers read.

import { distance } from 'fastest-levenshtein';
import { DIRECTIVES, type Directive } from './directives';
import { isRule, type Line } from './line';

/** The directive that a name is, or is a slip of. */
export function meantDirective(name: string): Directive | undefined {
  if (name.length > 24) return undefined;
  const letters = name.toLowerCase().replace(/[^a-z]/g, '');
  let best: Directive | undefined;
  let fewest = Infinity;
  for (const directive of DIRECTIVES) {
    const target = directive.name.toLowerCase().replace('-', '');
    const tolerance = directive.status === 'obsolete' || target.length < 5 ? 0 : target.length < 7 ? 1 : 2;
    if (Math.abs(letters.length - target.length) > 2) continue;
    const edits = letters === `${target}ed` && directive.role ? 1 : distance(letters, target);
    if (edits <= tolerance && edits < fewest) [best, fewest] = [directive, edits];
  }
  return best;
}

/** `Disallo: /a`, which no crawler reads yet. */
export const isMisspeltRule = (line: Line): boolean =>
  line.kind === 'record' && !line.directive && isRule(meantDirective(line.name)?.role);

const NAME = '(?:user-agent|disallow|(?<!dis)allow|sitemap|crawl-delay)';

/** A name after white space, or one that is fused to the value but followed as only a directive is. */
export const NEXT_DIRECTIVE = new RegExp(`(?<=[\\s:])(?=${NAME}[ \\t]?:)|(?=${NAME}:(?:[ \\t]|/|https?:))`, 'gi');

/** Where a second directive starts in the line's value, or -1. */
export const secondDirectiveAt = ({ value, isSimple }: Line): number =>
  !isSimple && value.includes(':') ? Math.max(-1, ` ${value}`.search(NEXT_DIRECTIVE) - 1) : -1;

export const isJoined = (line: Line): boolean => secondDirectiveAt(line) >= 0;
