// The common and combined formats of Apache and nginx, with anything before the address or after the user agent.

import { targetOf, type LogRequest, type Route } from '../request';
import { timeOf } from '../times';

const TEXT = /[^"\\]*(?:\\.[^"\\]*)*/.source;
const LINE = new RegExp(` \\[([^\\][]{19,35})\\] +"(${TEXT})" +(\\d{3}) +(\\d+|-)(?: +"${TEXT}" +"(${TEXT})"| |$)`);

const ADDRESS = /^(\d+(\.\d+){3}|[\da-f]*:[\da-f]*:[\da-f:.]*)$/i;
const HOST = /^([a-z\d-]+\.)+[a-z]{2,}(?=(:\d+)?$)/i;

/** Both servers write other bytes as `\xE9`. */
const unescaped = (field: string): string =>
  field.includes('\\')
    ? field.replace(/\\x([\da-f]{2})|\\(.)/gi, (_, hex?: string, own?: string) => own ?? `%${hex}`)
    : field;

function routeOf(before: string, after: string): Route {
  const end = before.indexOf(' ');
  if (after === '' && end === before.length - ' - -'.length)
    return { peer: before.slice(0, end), forwarded: undefined, host: undefined };
  // The address is followed by two names, which are mostly dashes.
  const words = before.trim().split(/\s+/).slice(0, -2);
  const at = words.findLastIndex((word) => ADDRESS.test(word));
  let first = at;
  while (words[first - 1]?.endsWith(',')) first--;
  // A list in place of the address, or one after the user agent, is X-Forwarded-For.
  const quoted = /^ +"([^"]*)"/.exec(after)?.[1];
  const list = quoted?.split(',').some((each) => ADDRESS.test(each.trim())) ? quoted : undefined;
  return {
    peer: words[at],
    forwarded: list ?? (first < at ? words.slice(first, at).join(' ') : undefined),
    host: HOST.exec(words[first - 1] ?? '')?.[0],
  };
}

/** Most lines are of visitors, whose paths and statuses nobody asks for. */
class CombinedRequest implements LogRequest {
  readonly time: number;
  readonly bytes: number;
  readonly userAgent: string | undefined;

  constructor(private readonly match: RegExpExecArray) {
    this.time = timeOf(match[1]!);
    this.bytes = Number(match[4]) || 0;
    this.userAgent = match[5];
  }

  get target(): string {
    return unescaped(targetOf(this.match[2]!));
  }

  get status(): number {
    return Number(this.match[3]);
  }

  route(): Route {
    const { input, index, 0: found } = this.match;
    return routeOf(input.slice(0, index), input.slice(index + found.length));
  }
}

export function readCombined(line: string): LogRequest | undefined {
  const match = LINE.exec(line);
  const isCutShort =
    match && match[5] === undefined && /^"[^"]*(" "[^"]*)?$/.test(line.slice(match.index + match[0].length));
  return match && !isCutShort ? new CombinedRequest(match) : undefined;
}
