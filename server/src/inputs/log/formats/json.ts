// One JSON object on each line, with the names that nginx, Caddy, Cloudflare and others give to the fields.

import { given, targetOf, withQuery, type LogRequest } from '../request';
import { timeOf, timeOfNumber } from '../times';

export type JsonRecord = Readonly<Record<string, unknown>>;

/** Gives the first of the fields that is there. `a/b` is `b` inside `a`. */
function field(names: string): (record: JsonRecord) => string | number | undefined {
  const paths = names.split(' ').map((name) => name.split('/'));
  return (record) => {
    for (const path of paths) {
      let value: unknown = record;
      for (let at = 0; at < path.length; at++)
        value = typeof value === 'object' ? (value as JsonRecord | null)?.[path[at]!] : undefined;
      if (Array.isArray(value)) value = value.join(', ');
      if (typeof value === 'string' || typeof value === 'number') return value;
    }
    return undefined;
  };
}

const time = field('time_iso8601 ts EdgeStartTimestamp time_local time timestamp @timestamp StartUTC msec date');
const requestLine = field('request request_line');
const url = field('request_uri request/uri ClientRequestURI RequestPath httpRequest/requestUrl');
const path = field('uri url path ClientRequestPath request_path');
const query = field('args query_string query');
const status = field('status EdgeResponseStatus DownstreamStatus httpRequest/status status_code response_code');
const bytes = field(
  'body_bytes_sent size EdgeResponseBytes bytes_sent bytes DownstreamContentSize httpRequest/responseSize response_size',
);
const userAgent = field(
  'http_user_agent request/headers/User-Agent ClientRequestUserAgent user_agent userAgent useragent user-agent ua agent request_User-Agent httpRequest/userAgent',
);
const peer = field(
  'remote_addr request/client_ip request/remote_ip request/remote_addr ClientIP ClientHost httpRequest/remoteIp remote_ip client_ip ip',
);
const forwarded = field(
  'http_x_forwarded_for request/headers/X-Forwarded-For x_forwarded_for http_cf_connecting_ip xff',
);
const host = field('request/host ClientRequestHost RequestHost http_host host server_name vhost');

const asText = (value: string | number | undefined): string | undefined =>
  value === undefined ? value : String(value);

export function parseRecord(line: string): JsonRecord | undefined {
  try {
    return JSON.parse(line) as JsonRecord;
  } catch {
    return undefined;
  }
}

export function readRecord(record: JsonRecord): LogRequest | undefined {
  const [when, size, line] = [time(record), bytes(record), asText(requestLine(record))];
  const whole = asText(url(record)) ?? (line?.includes(' ') ? targetOf(line) : line);
  const part = whole === undefined ? asText(path(record)) : undefined;
  const target = whole ?? (part && withQuery(part, asText(query(record))));
  if (target === undefined) return undefined;
  return {
    time: typeof when === 'number' ? timeOfNumber(when) : timeOf(when ?? ''),
    target,
    status: Number(status(record)) || undefined,
    bytes: size === undefined ? undefined : Math.max(0, Number(size)) || 0,
    userAgent: asText(userAgent(record)),
    route: () => ({
      peer: asText(peer(record)),
      forwarded: given(asText(forwarded(record))),
      host: asText(host(record)),
    }),
  };
}
