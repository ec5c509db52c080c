// One JSON object on each line, with the names that servers and CDNs give to the fields.

import { given, targetOf, withQuery, type LogRequest } from '../request';
import { timeOf, timeOfNumber } from '../times';

export type JsonRecord = Readonly<Record<string, unknown>>;

type Field =
  'time' | 'url' | 'requestLine' | 'path' | 'query' | 'status' | 'bytes' | 'agent' | 'peer' | 'forwarded' | 'host';

/** `a/b` is `b` inside `a`. Where a record has several names of one field, the earlier counts. */
const NAMES: Readonly<Record<string, Partial<Record<Field, string>>>> = {
  nginx: {
    time: 'time_iso8601 time_local msec',
    url: 'request_uri',
    requestLine: 'request',
    query: 'args query_string',
    status: 'status',
    bytes: 'body_bytes_sent',
    agent: 'http_user_agent',
    peer: 'remote_addr',
    forwarded: 'http_x_forwarded_for http_cf_connecting_ip',
    host: 'http_host',
  },
  Caddy: {
    time: 'ts',
    url: 'request/uri',
    bytes: 'size',
    agent: 'request/headers/User-Agent',
    peer: 'request/client_ip request/remote_ip request/remote_addr',
    forwarded: 'request/headers/X-Forwarded-For',
    host: 'request/host',
  },
  Cloudflare: {
    time: 'EdgeStartTimestamp',
    url: 'ClientRequestURI',
    path: 'ClientRequestPath',
    status: 'EdgeResponseStatus',
    bytes: 'EdgeResponseBytes',
    agent: 'ClientRequestUserAgent',
    peer: 'ClientIP',
    host: 'ClientRequestHost',
  },
  Traefik: {
    time: 'StartUTC',
    url: 'RequestPath',
    status: 'DownstreamStatus',
    bytes: 'DownstreamContentSize',
    agent: 'request_User-Agent',
    peer: 'ClientHost',
    host: 'RequestHost',
  },
  'Google Cloud': {
    url: 'httpRequest/requestUrl',
    status: 'httpRequest/status',
    bytes: 'httpRequest/responseSize',
    agent: 'httpRequest/userAgent',
    peer: 'httpRequest/remoteIp',
  },
  Vercel: {
    url: 'proxy/path',
    status: 'proxy/statusCode',
    bytes: 'proxy/responseByteSize',
    agent: 'proxy/userAgent',
    peer: 'proxy/clientIp',
    host: 'proxy/host',
  },
  Fastly: { status: 'response_status', bytes: 'response_body_size', agent: 'request_user_agent', peer: 'client_ip' },
  'Envoy Gateway': {
    time: 'start_time',
    url: 'x-envoy-origin-path',
    status: 'response_code',
    agent: 'user-agent',
    peer: 'downstream_remote_address',
    forwarded: 'x-forwarded-for',
    host: ':authority',
  },
  'Azure Front Door': {
    url: 'properties/requestUri',
    status: 'properties/httpStatusCode',
    bytes: 'properties/responseBytes',
    agent: 'properties/userAgent',
    peer: 'properties/clientIp',
  },
  'those with the usual names': {
    time: 'time timestamp @timestamp date',
    requestLine: 'request_line',
    path: 'uri url path request_path',
    query: 'query',
    status: 'status_code',
    bytes: 'bytes_sent bytes response_size',
    agent: 'user_agent userAgent useragent ua agent',
    peer: 'remote_ip ip',
    forwarded: 'x_forwarded_for xff',
    host: 'host server_name vhost',
  },
};

function field(wanted: Field): (record: JsonRecord) => string | number | undefined {
  const paths = Object.values(NAMES).flatMap((names) => names[wanted]?.split(' ').map((name) => name.split('/')) ?? []);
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

const [time, url, requestLine, path] = [field('time'), field('url'), field('requestLine'), field('path')];
const [query, status, bytes, userAgent] = [field('query'), field('status'), field('bytes'), field('agent')];
const [peer, forwarded, host] = [field('peer'), field('forwarded'), field('host')];

const asText = (value: string | number | undefined): string | undefined =>
  value === undefined ? value : String(value);

export function parseRecord(line: string): JsonRecord | undefined {
  try {
    return JSON.parse(line) as JsonRecord;
  } catch {
    return undefined;
  }
}

function targetIn(record: JsonRecord): string | undefined {
  const whole = asText(url(record));
  if (whole !== undefined) return whole;
  const line = asText(requestLine(record));
  if (line?.includes(' ')) return targetOf(line);
  // Some formats have only the method under `request`.
  const part = line?.startsWith('/') ? line : asText(path(record));
  return part === undefined ? line && '' : withQuery(part, asText(query(record)));
}

export function readRecord(record: JsonRecord): LogRequest | undefined {
  const [when, size, target] = [time(record), bytes(record), targetIn(record)];
  if (target === undefined) return undefined;
  return {
    time: typeof when === 'number' ? timeOfNumber(when) : timeOf(when ?? ''),
    target,
    status: Number(status(record)) || undefined,
    bytes: size === undefined ? undefined : Math.max(0, Number(size)) || 0,
    userAgent: asText(userAgent(record)),
    route: () => ({
      peer: asText(peer(record))?.replace(/^([\d.]+):\d+$|^\[(.*)\]:\d+$/, '$1$2'),
      forwarded: given(asText(forwarded(record))),
      host: asText(host(record)),
    }),
  };
}
