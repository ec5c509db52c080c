// One list of requests, written as each kind of server would.

import { readLog } from '../../server/src/inputs/log/log';

const COMBINED = /^(\S+) \S+ \S+ \[(\d\d)\/(\w+)\/(\d+):(\S+) (\S+)\] "(\S+) (\S+) [^"]*" (\d+) (\S+) "(.*)" "(.*)"$/;

/** Independent of the product's reader. */
export const requestsIn = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => {
      const [, address, day, month, year, clock, zone, method, target, status, bytes, referrer, agent] =
        COMBINED.exec(line);
      const time = new Date(`${day} ${month} ${year} ${clock} ${zone}`);
      return { address, time, method, target, status: Number(status), bytes: Number(bytes) || 0, referrer, agent };
    });

export const request = (more = {}) => ({
  address: '66.249.66.1',
  time: new Date('2027-01-02T10:00:00Z'),
  method: 'GET',
  target: '/',
  status: 200,
  bytes: 100,
  referrer: '-',
  agent: 'GPTBot/1.4',
  ...more,
});

function stamp(time) {
  const [, day, month, year, clock] = time.toUTCString().split(' ');
  return `${day}/${month}/${year}:${clock} +0000`;
}

const afterAddress = ({ time, method, target, status, bytes, referrer, agent }) =>
  `- - [${stamp(time)}] "${method} ${target} HTTP/1.1" ${status} ${bytes} "${referrer}" "${agent}"`;
export const combined = (each) => `${each.address} ${afterAddress(each)}`;

const w3c = ({ time, target }) => {
  const [path, ...query] = target.split('?');
  return {
    date: time.toISOString().slice(0, 10),
    clock: time.toISOString().slice(11, 19),
    path,
    query: query.join('?') || '-',
  };
};
const escaped = (text) => text.replaceAll('%', '%25').replaceAll(' ', '%20');

const LINES = {
  combined,
  'vhost-combined': (each) => `example.com:443 ${combined(each)}`,
  'nginx-forwarded': (each) => `10.0.0.2 ${afterAddress(each)} "${each.address}"`,
  docker: (each) => JSON.stringify({ log: `${combined(each)}\n`, stream: 'stdout', time: each.time }),
  'nginx-json': ({ time, address, method, target, status, bytes, referrer, agent }) =>
    JSON.stringify({
      time_iso8601: time,
      remote_addr: address,
      request: `${method} ${target} HTTP/1.1`,
      status: String(status),
      body_bytes_sent: String(bytes),
      http_referer: referrer,
      http_user_agent: agent,
    }),
  caddy: ({ time, address, method, target, status, bytes, agent }) =>
    JSON.stringify({
      level: 'info',
      ts: time / 1000 + 0.25,
      request: {
        remote_ip: address,
        client_ip: address,
        method,
        host: 'example.com',
        uri: target,
        headers: agent === '-' ? {} : { 'User-Agent': [agent] },
      },
      size: bytes,
      status,
    }),
  cloudflare: ({ time, address, target, status, bytes, agent }) =>
    JSON.stringify({
      ClientIP: address,
      ClientRequestURI: target,
      ClientRequestUserAgent: agent,
      EdgeResponseBytes: bytes,
      EdgeResponseStatus: status,
      EdgeStartTimestamp: time * 1e6,
    }),
  iis(each) {
    const { date, clock, path, query } = w3c(each);
    return [
      date,
      clock,
      '10.0.0.4',
      each.method,
      path,
      query,
      443,
      '-',
      each.address,
      each.agent.replaceAll(' ', '+'),
      '-',
      each.status,
      0,
      each.bytes,
    ].join(' ');
  },
  cloudfront(each) {
    const { date, clock, path, query } = w3c(each);
    return [
      date,
      clock,
      'FRA2-C1',
      each.bytes,
      each.address,
      each.method,
      'example.com',
      escaped(path),
      each.status,
      '-',
      escaped(each.agent),
      escaped(query),
    ].join('\t');
  },
  alb: ({ time, address, method, target, status, bytes, agent }) =>
    `h2 ${time.toISOString()} app/a/1 ${address}:4000 10.0.0.1:80 0.001 0.002 0.000 ${status} ${status} 34 ${bytes} "${method} https://example.com:443${target} HTTP/2.0" "${agent}" - -`,
  istio: ({ time, address, method, target, status, bytes, agent }) =>
    `gateway-1 | [${time.toISOString()}] "${method} ${target} HTTP/1.1" ${status} - via_upstream - "-" 0 ${bytes} 4 3 "${address}" "${agent}" "1f" "example.com" "10.0.0.1:80"`,
  haproxy: ({ time, address, method, target, status, bytes, agent }) =>
    `lb haproxy[7]: ${address}:4000 [${stamp(time).replace(' +0000', '.127')}] in~ web/a 1/0/0/3/4 ${status} ${bytes} - - ---- 1/1/0/0/0 0/0 {${agent.replaceAll('|', '#7C')}} "${method} ${target} HTTP/1.1"`,
  'proxy-manager': ({ time, address, method, target, status, bytes, agent }) =>
    `[${stamp(time)}] - 502, ${status} ${status} - ${method} https example.com "${target}" [Client ${address}] [Length ${bytes}] [Gzip -] [Sent-to web] "${agent}" "-"`,
  vercel: ({ time, address, target, status, bytes, agent }) =>
    JSON.stringify({
      timestamp: +time,
      path: '/[slug]',
      proxy: { path: target, userAgent: [agent], statusCode: status, clientIp: address, responseByteSize: bytes },
    }),
  s3: ({ time, address, method, target, status, bytes, referrer, agent }) =>
    `0123abcd bucket [${stamp(time)}] ${address} - 3E57 WEBSITE.GET.OBJECT key "${method} ${target} HTTP/1.1" ${status} - ${bytes || '-'} 999 12 11 "${referrer}" "${agent}" - abc= - - - example.com - - -`,
};

const HEADINGS = {
  iis: '#Version: 1.0\n#Fields: date time s-ip cs-method cs-uri-stem cs-uri-query s-port cs-username c-ip cs(User-Agent) cs(Referer) sc-status sc-substatus sc-bytes\n',
  cloudfront:
    '#Version: 1.0\n#Fields: date time x-edge-location sc-bytes c-ip cs-method cs(Host) cs-uri-stem sc-status cs(Referer) cs(User-Agent) cs-uri-query\n',
};

export const FORMATS = Object.keys(LINES);

export const logOf = (requests, format = 'combined') =>
  (HEADINGS[format] ?? '') + requests.map((each) => `${LINES[format](each)}\n`).join('');

/** A host with these files, which it hands over in pieces of `size` bytes. */
export const logHost = (files, size = 65_536) => ({
  absolute: (path) => path,
  stat: async (path) => (path in files ? { kind: 'file', size: Buffer.from(files[path]).length } : undefined),
  async *stream(path) {
    const bytes = Buffer.from(files[path]);
    for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
  },
});

export const logFrom = (content) => readLog(logHost({ 'access.log': content }), ['access.log']);
