// Against stand-ins on loopback, through Node's own resolver and fetch.

import nodeDns from 'node:dns';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { describeVerifying, verify } from '../../server/src/inputs/log/verify';
import { nodeHost } from '../../server/src/node/host';
import { dnsServer } from '../support/dns';
import { combined, logFrom, request } from '../support/logs';
import { siteOf } from '../support/site';

const RECORDS = {
  'NS in-addr.arpa': 'ns.example.com',
  'PTR 1.0.0.20.in-addr.arpa': 'crawl-1.googlebot.com',
  'A crawl-1.googlebot.com': '20.0.0.1',
  'PTR 2.0.0.20.in-addr.arpa': 'crawl-1.googlebot.com',
  'PTR 3.0.0.20.in-addr.arpa': 'crawl.notgooglebot.com',
  'A crawl.notgooglebot.com': '20.0.0.3',
  'PTR 4.0.0.20.in-addr.arpa': null,
  'PTR 5.0.0.20.in-addr.arpa': 'proxy.google.com',
  'A proxy.google.com': '20.0.0.5',
  [`PTR 1.${'0.'.repeat(27)}2.0.a.2.ip6.arpa`]: 'spider.yandex.com',
  'AAAA spider.yandex.com': '2a02::1',
};
const prefixes = (ipv4Prefix) => JSON.stringify({ prefixes: [{ ipv4Prefix }, { ipv6Prefix: '2001:4860::/32' }] });
const LISTS = {
  '/static/crawling/ipranges/common-crawlers.json': prefixes('66.249.66.0/27'),
  '/gptbot.json': prefixes('52.230.152.0/24'),
  '/searchbot.json': 503,
  '/chatgpt-user.json': '<html>Just a moment',
  '/seekportbot_ips.txt': '21.0.0.1\n21.0.0.2\n',
};

let dns;
beforeAll(async () => {
  dns = await dnsServer(RECORDS);
  nodeDns.setServers([dns.address]);
  // No test may run unless the stand-in is what answers.
  expect(await nodeHost.dns('in-addr.arpa', 'NS')).toEqual(['ns.example.com']);
});
afterAll(() => dns.close());

const line = (agent, address, forwarded) =>
  combined(request({ agent, address })) + (forwarded ? ` "${forwarded}"` : '');

async function verified(...lines) {
  const { address, requests } = await siteOf(LISTS);
  const host = { ...nodeHost, fetch: (url, init) => nodeHost.fetch(new URL(url.pathname, address), init) };
  const { tally } = await logFrom(lines.join('\n'));
  dns.asked.length = 0;
  return { ...(await verify(host, tally)), requests, offer: describeVerifying(tally) };
}

test.each([
  ['in the list', 'verified', 'Googlebot', '66.249.66.1'],
  ['in the list, in IPv6', 'verified', 'Googlebot', '2001:4860::7'],
  ['with a name that leads back', 'verified', 'Googlebot', '20.0.0.1'],
  ['with such a name, in IPv6', 'verified', 'YandexBot', '2a02::1'],
  ['with a name that leads elsewhere', 'notFromOperator', 'Googlebot', '20.0.0.2'],
  ['with a name that only looks alike', 'notFromOperator', 'Googlebot', '20.0.0.3'],
  ['with no name', 'notFromOperator', 'Googlebot', '20.0.0.9'],
  ['where DNS fails', 'unchecked', 'Googlebot', '20.0.0.4'],
  ["with another of the operator's names", 'unchecked', 'Googlebot', '20.0.0.5'],
  ['with a masked address', 'unchecked', 'YandexBot', '20.0.0.0'],
  ['outside the list', 'notFromOperator', 'GPTBot', '20.0.0.9'],
  ['where the list fails', 'unchecked', 'OAI-SearchBot', '20.0.0.9'],
  ['where the list is a web page', 'unchecked', 'ChatGPT-User', '20.0.0.9'],
  ['in a list of another shape', 'verified', 'SeekportBot', '21.0.0.2'],
  ['outside such a list', 'unchecked', 'SeekportBot', '20.0.0.9'],
  ['in a range that we ship', 'verified', 'CCBot', '18.97.14.91'],
  ['outside those ranges', 'unchecked', 'CCBot', '20.0.0.9'],
  ['of an operator that publishes nothing', 'unchecked', 'dotbot', '20.0.0.9'],
  ['with a name that no request carries', 'notFromOperator', 'Google-Extended', '66.249.66.1'],
  ['through Cloudflare', 'unchecked', 'Googlebot', '162.158.1.1'],
  ['through Cloudflare and a proxy, forwarded', 'verified', 'Googlebot', '10.0.0.2', '66.249.66.1, 162.158.1.1'],
  ['that forges the header behind a proxy', 'unchecked', 'GPTBot', '10.0.0.2', '52.230.152.1, 20.0.0.9'],
  ['that forges the header', 'unchecked', 'GPTBot', '20.0.0.9', '52.230.152.1'],
])('a request %s is %s', async (_, outcome, token, ...route) =>
  expect((await verified(line(token, ...route))).byToken.get(token)).toEqual({
    verified: 0,
    notFromOperator: 0,
    unchecked: 0,
    [outcome]: 1,
  }),
);

test('a DNS server that knows no name makes no forgery', async () => {
  const servers = RECORDS['NS in-addr.arpa'];
  onTestFinished(() => void (RECORDS['NS in-addr.arpa'] = servers));
  delete RECORDS['NS in-addr.arpa'];
  expect((await verified(line('YandexBot', '20.0.0.9'))).byToken.get('YandexBot')).toMatchObject({ unchecked: 1 });
});

test('a network that also carries the visitors may be a CDN', async () => {
  const visitors = [1, 2, 3].map((last) => line('Mozilla/5.0', `20.0.7.${last}`));
  const { byToken } = await verified(...visitors, line('GPTBot', '20.0.0.9'), line('GPTBot', '21.0.0.9'));
  expect(byToken.get('GPTBot')).toEqual({ verified: 0, notFromOperator: 1, unchecked: 1 });
});

test('where every request is forwarded, the peer is a proxy', async () => {
  const { byToken } = await verified(
    line('Googlebot', '20.0.0.9', '66.249.66.1'),
    line('GPTBot', '20.0.0.9', '20.0.0.8'),
  );
  expect([...byToken.values()]).toMatchObject([{ verified: 1 }, { notFromOperator: 1 }]);
});

test('behind a proxy without a forwarded address, it says that nothing can be told', async () => {
  expect((await verified(line('Googlebot', '162.158.1.1'))).notes.join()).toContain('Nothing can be told of 1 request');
  const { byToken, notes } = await verified(
    ...['Googlebot', 'GPTBot', 'YandexBot'].map((agent) => line(agent, '20.0.0.9')),
  );
  expect([...byToken.values()]).toMatchObject(Array(3).fill({ unchecked: 1 }));
  expect(notes.join()).toContain('nothing can be told');
});

test("it sends what it said it would, and no visitor's address", async () => {
  const { offer, requests } = await verified(
    line('Mozilla/5.0', '20.0.0.7'),
    line('LampBot', '20.0.0.8'),
    line('Googlebot', '20.0.0.9'),
    line('Googlebot', '66.249.66.1'),
  );
  expect(offer).toContain('fetches address lists from developers.google.com, and asks your DNS server');
  expect(requests.map(({ url }) => url)).toEqual(['/static/crawling/ipranges/common-crawlers.json']);
  expect(dns.asked).toEqual(['NS in-addr.arpa', 'PTR 9.0.0.20.in-addr.arpa']);
});
