import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/** The address of a server on loopback, which stops when the test ends. */
export async function site(handler) {
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Serves `pages` by path, where a number is a status. They may be added later, once the address is known. */
export async function siteOf(pages = {}) {
  const requests = [];
  const address = await site(({ url, headers }, response) => {
    requests.push({ url, authorization: headers.authorization });
    const page = pages[url] ?? 404;
    if (typeof page === 'number') response.writeHead(page).end();
    else response.end(page);
  });
  return { address, pages, requests };
}

export const sitemap = (...urls) => `<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`;

export const sitemapIndex = (...urls) =>
  `<sitemapindex>${urls.map((url) => `<sitemap><loc>${url}</loc></sitemap>`).join('')}</sitemapindex>`;
