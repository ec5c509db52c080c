// The common and combined formats of Apache and nginx, with any other fields before the address or after the size.

import { targetOf, type LogRequest, type Route } from '../request';
import { timeOf } from '../times';

const TEXT = /[^"\\]*(?:\\.[^"\\]*)*/.source;
const LINE = new RegExp(` \\[([^\\][]{19,35})\\] +"(${TEXT})" +(\\d{3}|-) +(\\d+|-)(?: +"${TEXT}" +"(${TEXT})"| |$)`);
const HEAD = new RegExp(` \\[[^\\]]*\\] +"${TEXT}"`, 'y');
const QUOTED = new RegExp(`"(${TEXT})("?)`, 'g');

const ADDRESS = /^(\d+(\.\d+){3}|[\da-f]*:[\da-f]*:[\da-f:.]*)$/i;
const HOST = /^([a-z\d-]+\.)+[a-z]{2,}(?=(:\d+)?$)/i;
/** Nothing, a URL, a path, a host, a number or addresses. */
const OTHER_FIELD = /^(-?$|[a-z][\w+.-]*:\/\/|\/|[\w-]+(\.[\w-]+)+(:\d+)?$|[a-f]*[\d:][\da-f.:, ]*$)/i;

/** Both servers write other bytes as `\xE9`. */
const unescaped = (field: string): string =>
  field.includes('\\')
    ? field.replace(/\\x([\da-f]{2})|\\(.)/gi, (_, hex?: string, own?: string) => own ?? `%${hex}`)
    : field;

/** The quoted fields after the request. Absent where the line ends inside one. */
function fieldsOf({ input, index }: RegExpExecArray): string[] | undefined {
  HEAD.lastIndex = index;
  HEAD.test(input);
  const found = [...input.slice(HEAD.lastIndex).matchAll(QUOTED)];
  return found.length <= 2 && found.at(-1)?.[2] === '' ? undefined : found.map(([, text]) => text!);
}

/** It is mostly the second, but formats put a host or a forwarded address before it, or leave out the referrer. */
function userAgentAmong(fields: readonly string[]): string | undefined {
  const [first, ...rest] = fields;
  if (first === undefined) return undefined;
  const isProduct = !OTHER_FIELD.test(first) && (rest.length === 0 || /^[\w -]+\/\d/.test(first));
  const own =
    rest.find((field, at) => !OTHER_FIELD.test(field) && (at === 0 || /\/\d|\(|bot/i.test(field))) ??
    (isProduct ? first : undefined);
  return own ?? (rest.length === 1 ? rest[0] : '-');
}

function routeOf(before: string, fields: readonly string[]): Route {
  const end = before.indexOf(' ');
  const list = fields.find((field) => field.split(',').some((each) => ADDRESS.test(each.trim())));
  if (end === before.length - ' - -'.length) return { peer: before.slice(0, end), forwarded: list, host: undefined };
  // The address is followed by two names, which are mostly dashes. A list in its place is X-Forwarded-For.
  const words = before.trim().split(/\s+/).slice(0, -2);
  const at = words.findLastIndex((word) => ADDRESS.test(word));
  let first = at;
  while (words[first - 1]?.endsWith(',')) first--;
  return {
    peer: words[at],
    forwarded: list ?? (first < at ? words.slice(first, at).join(' ') : undefined),
    host: HOST.exec(words[first - 1] ?? '')?.[0],
  };
}

const hasMore = ({ input, index, 0: found }: RegExpExecArray): boolean => index + found.length < input.length;

/** Most lines are of visitors, whose paths and statuses nobody asks for. */
class CombinedRequest implements LogRequest {
  readonly time: number;
  readonly bytes: number;

  constructor(
    private readonly match: RegExpExecArray,
    readonly userAgent: string | undefined,
  ) {
    this.time = timeOf(match[1]!);
    this.bytes = Number(match[4]) || 0;
  }

  get target(): string {
    return unescaped(targetOf(this.match[2]!));
  }

  get status(): number | undefined {
    return Number(this.match[3]) || undefined;
  }

  route(): Route {
    const { match } = this;
    return routeOf(match.input.slice(0, match.index), (hasMore(match) && fieldsOf(match)?.slice(1)) || []);
  }
}

export function readCombined(line: string): LogRequest | undefined {
  const match = LINE.exec(line);
  if (!match) return undefined;
  const second = match[5];
  // The first test is only for speed: it passes Mozilla/ and nothing that OTHER_FIELD would.
  if (second && ((second[7] === '/' && second[0] === 'M') || !OTHER_FIELD.test(second)))
    return new CombinedRequest(match, second);
  // Envoy starts alike, but has its flags in the place of the size.
  if (second === undefined && match[4] === '-' && match[1]!.endsWith('Z')) return undefined;
  const fields = fieldsOf(match);
  return fields && new CombinedRequest(match, userAgentAmong(fields));
}
