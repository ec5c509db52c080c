import { compileRule, matchesEverything } from '../engine/matching/rule';
import { STANDARD } from '../engine/readings';
import { clipped, counted } from '../english';
import { CRAWL_DELAY, type Directive } from '../syntax/directives';
import type { Line } from '../syntax/line';
import { parseDelay } from '../syntax/values';
import { paragraphs, type Style } from './style';

const STANDING = {
  rfc: 'in RFC 9309, the robots.txt standard',
  extension: 'not in RFC 9309, the robots.txt standard',
  obsolete: 'obsolete, and not in RFC 9309',
} as const;
const MOST_PARTS = 8;

export function directiveCard({ name, status, meaning }: Directive, style: Style): string {
  return paragraphs(`${style.strong(name)} · ${STANDING[status]}`, style.text(meaning));
}

/** What a rule's pattern matches, in plain words. */
export function patternCard(line: Line, style: Style): string {
  const verb = line.prefixRole === 'allow' ? 'Allows' : 'Blocks';
  if (line.value === '')
    return `An empty ${line.name} ${verb.toLowerCase()} nothing. It still ends the list of User-agent lines above it.`;
  const [rule, folder] = compileRule(line, STANDARD);
  if (!rule) return `${verb} nothing: every path starts with ${style.code('/')}, and this pattern does not.`;
  if (matchesEverything(rule)) return `${verb} every URL of the site, except where a longer rule matches.`;

  // The words quote the pattern as it is written, not as it is encoded.
  const [prefix = '', ...rest] = line.value.replace(/\$$/, '').split('*');
  const parts = rest.filter(Boolean);
  const quote = (text: string): string => style.code(clipped(text));
  const middle = rule.anchored ? parts.slice(0, -1) : parts;
  const clauses = [
    ...(prefix.length > 1 ? [`starts with ${quote(prefix)}`] : []),
    ...middle.slice(0, MOST_PARTS).map((part) => `contains ${quote(part)}`),
    ...(middle.length > MOST_PARTS ? ['more parts'] : []),
    ...(rule.anchored && parts.length > 0 ? [`ends with ${quote(parts.at(-1)!)}`] : []),
  ];
  const isExact = rule.anchored && parts.length === 0;
  const isWord =
    parts.length === 0 && !rule.anchored && /[a-z0-9]$/i.test(prefix) && !/[.?]/.test(prefix) && prefix.length < 50;
  return paragraphs(
    isExact
      ? `${verb} exactly ${quote(prefix)}, with nothing after it, not even a query.`
      : `${verb} every URL whose path and query ${clauses.join(', then ')}.`,
    isWord && `It is a prefix, so that includes ${quote(`${prefix}/page`)} and ${quote(`${prefix}-other`)}.`,
    folder && `It also allows the folder ${quote(folder.prefix)} itself.`,
    'Paths are case-sensitive, and the longest matching rule wins.',
  );
}

export function delayCard(line: Line): string | undefined {
  const seconds = line.directive === CRAWL_DELAY ? parseDelay(line.value) : undefined;
  if (!seconds) return undefined;
  return `One request in ${counted(seconds, 'second')}: at most ${counted(Math.floor(86_400 / seconds), 'page')} a day, for each crawler that follows it.`;
}
