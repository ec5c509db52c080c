// The common and combined formats of Apache and nginx, with anything before the address or after the user agent.

import { targetOf, type LogRequest, type Route } from '../request';
import { timeOf } from '../times';

const QUOTED = /"([^"\\]*(?:\\.[^"\\]*)*)"/.source;
const LINE = new RegExp(` \\[([^\\][]{19,35})\\] +${QUOTED} +(\\d{3}) +(\\d+|-)(?: +${QUOTED} +${QUOTED}| |$)`);

const ADDRESS = /^(\d+(\.\d+){3}|[\da-f]*:[\da-f]*:[\da-f:.]*)$/i;
const HOST = /^([a-z\d-]+\.)+[a-z]{2,}(?=(:\d+)?$)/i;

/** Both servers write other bytes as `\xE9`. */
const unescaped = (field: string): string =>
  field.includes('\\')
    ? field.replace(/\\x([\da-f]{2})|\\(.)/gi, (_, hex?: string, own?: string) => own ?? `%${hex}`)
    : field;

function routeOf(before: string, after: string): Route {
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

export function readCombined(line: string): LogRequest | undefined {
  const match = LINE.exec(line);
  if (!match) return undefined;
  const userAgent = match[6];
  // The line was cut short in its last fields.
  if (userAgent === undefined && line.charCodeAt(match.index + match[0].length) === 34) return undefined;
  return {
    time: timeOf(match[1]!),
    target: unescaped(targetOf(match[2]!)),
    status: Number(match[3]),
    bytes: Number(match[4]) || 0,
    userAgent,
    route: () => routeOf(line.slice(0, match.index), line.slice(match.index + match[0].length)),
  };
}
