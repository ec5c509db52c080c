import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { fetchLiveFile as fetchWith } from '../../server/src/inputs/liveFile';
import { nodeHost } from '../../server/src/node/host';
import { allows } from '../support/text';

const fetchLiveFile = (...args) => fetchWith(nodeHost, ...args);

async function site(handler) {
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test('asks for /robots.txt of the address, and nothing else', async () => {
  const requests = [];
  const address = await site((request, response) =>
    response.end(String(requests.push([request.url, request.headers.authorization]))),
  );
  expect(await fetchLiveFile(`${address.replace('//', '//name:secret@')}/page?token=1`)).toMatchObject({
    status: 200,
    text: '1',
  });
  expect(requests).toEqual([['/robots.txt', undefined]]);
});

test.each([
  [404, true],
  [403, true],
  [429, false],
  [503, false],
])('status %i allows crawling: %s', async (status, allowed) => {
  const { meaning, text } = await fetchLiveFile(
    await site((_request, response) => response.writeHead(status).end('<html>')),
  );
  expect(meaning).toContain(allowed ? 'everything is allowed' : 'everything as blocked');
  expect(allows(text, 'Googlebot', '/')).toBe(allowed);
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
