import { describe, expect, test } from 'vitest';
import { fetchLiveFile as fetchWith } from '../../server/src/inputs/liveFile';
import { nodeHost } from '../../server/src/node/host';
import { site } from '../support/site';
import { allows } from '../support/text';

const fetchLiveFile = (...args) => fetchWith(nodeHost, ...args);

const RULES = 'User-agent: *\nDisallow: /a\n';
const HTML = { 'content-type': 'text/html' };
const withLogin = (address) => address.replace('//', '//name:s%40cret@');

test.each([
  ['', '/robots.txt', /crawlers obey this file/],
  ['/page?token=1', '/robots.txt', /crawlers obey this file/],
  ['/robots.txt?v=2', '/robots.txt?v=2', /crawlers obey this file/],
  ['/next/robots.txt', '/next/robots.txt', /read only \/robots.txt/],
])('"%s" asks for %s, in our own name', async (path, asked, meaning) => {
  const requests = [];
  const address = await site(({ url, headers }, response) => {
    requests.push([url, headers['user-agent']]);
    response.end(RULES);
  });
  expect(await fetchLiveFile(address + path)).toMatchObject({
    outcome: 'file',
    text: RULES,
    meaning: expect.stringMatching(meaning),
  });
  expect(requests).toEqual([[asked, expect.stringMatching(/^robotstxt\/\d/)]]);
});

test.each([
  [404, 'missing', 'everything is allowed', true],
  [410, 'missing', 'everything is allowed', true],
  [429, 'unsure', 'everything as blocked', false],
  [503, 'failing', 'everything as blocked', false],
])('status %i is %s', async (status, outcome, words, allowed) => {
  const file = await fetchLiveFile(await site((_request, response) => response.writeHead(status).end('<html>')));
  expect(file).toMatchObject({ outcome, meaning: expect.stringContaining(words) });
  expect(allows(file.text, 'Googlebot', '/')).toBe(allowed);
});

test.each([
  [401, {}, '', /NAME:PASSWORD@/],
  [403, {}, '', /may answer crawlers otherwise/],
  [406, {}, '', /may answer crawlers otherwise/],
  [302, {}, '', /names no address/],
  [202, {}, '', /holds no robots.txt/],
  [200, {}, '<!DOCTYPE html>\n<div id="app"></div>', /web page/],
  [200, HTML, 'Please sign in', /web page/],
  [200, {}, '{"error":"no"}', /JSON/],
])('status %i with %o and "%s" tells nothing sure', async (status, headers, body, words) => {
  const file = await fetchLiveFile(await site((_request, response) => response.writeHead(status, headers).end(body)));
  expect(file).toMatchObject({ outcome: 'unsure', meaning: expect.stringMatching(words) });
  expect(file.meaning).not.toMatch(/everything is allowed|obey this file/);
});

test.each([RULES, '', '# Nothing\n'])('a robots.txt that the server calls HTML is obeyed (%#)', async (body) => {
  const address = await site((_request, response) => response.writeHead(200, HTML).end(body));
  expect(await fetchLiveFile(address)).toMatchObject({ outcome: 'file', text: body });
});

test.each([
  ['/login?next=/robots.txt', 200, '', /login page/],
  ['/users/sign_in', 404, '', /login page/],
  ['/home', 200, 'Welcome', /redirect leads to other text/],
])('a redirect to %s is not the file', async (location, status, body, words) => {
  const address = await site(({ url }, response) =>
    url === '/robots.txt' ? response.writeHead(302, { location }).end() : response.writeHead(status).end(body),
  );
  expect(await fetchLiveFile(address)).toMatchObject({ outcome: 'unsure', meaning: expect.stringMatching(words) });
});

describe('a password in the address', () => {
  test('goes to that site, is not passed on, and is never shown', async () => {
    const sent = [];
    const other = await site(({ headers }, response) => (sent.push(headers.authorization), response.end(RULES)));
    const address = await site(({ url, headers }, response) => {
      sent.push(headers.authorization);
      response.writeHead(302, { location: url === '/robots.txt' ? '/b' : `${other}/robots.txt` }).end();
    });
    const file = await fetchLiveFile(withLogin(address));
    const basic = `Basic ${btoa('name:s@cret')}`;
    expect(sent).toEqual([basic, basic, undefined]);
    expect(file.meaning).toContain(`were not sent to ${other}`);
    expect(JSON.stringify(file)).not.toContain('cret');
  });

  test('is said to be wrong', async () => {
    const address = await site((_request, response) => response.writeHead(401).end());
    expect((await fetchLiveFile(withLogin(address))).meaning).toContain('did not accept');
  });

  test('stays out of the message on a malformed address', () =>
    expect(fetchLiveFile('http://name:se/cret@127.0.0.1')).rejects.toThrow(/^"http:\/\/…@127.0.0.1" is not/));
});

test('a plain server that is asked in https gets "try http://"', async () => {
  const address = await site((_request, response) => response.end(RULES));
  const { message } = await fetchLiveFile(address.replace('http://', '')).catch((error) => error);
  expect(message).toContain(`try ${address}`);
  expect(message).not.toMatch(/ssl/i);
});

test.each([
  [5, /obey this file/],
  [6, /five redirects/],
])('with %i redirects', async (redirects, meaning) => {
  let left = redirects;
  const address = await site((_request, response) =>
    response.writeHead(left > 0 ? 301 : 200, { location: `/${left--}` }).end(),
  );
  expect((await fetchLiveFile(address)).meaning).toMatch(meaning);
});

test('stops reading an endless file', async () => {
  const address = await site((_request, response) => {
    const more = () => response.write('#'.repeat(65_536));
    response.on('drain', more);
    more();
  });
  const { text, meaning } = await fetchLiveFile(address);
  expect(text).toHaveLength(1_024_000);
  expect(meaning).toContain('too long');
});

test('gives up on a silent server', async () => {
  await expect(fetchLiveFile(await site(() => {}), 50)).rejects.toThrow(/no answer within/);
});

test('takes only http and https, also in a redirect', async () => {
  await expect(fetchLiveFile('data:text/plain,a')).rejects.toThrow(/not an http or https/);
  const address = await site((_request, response) => response.writeHead(302, { location: 'data:text/plain,a' }).end());
  await expect(fetchLiveFile(address)).rejects.toThrow(/not http or https/);
});
