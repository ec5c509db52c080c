// The command runs with a heap of 512 MB here, so a limit that comes too late ends it.

import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { SiteReader } from '../../server/src/inputs/site/reader';
import { project } from '../support/cli';

const attributes = () => Array.from({ length: 4_000_000 }, (_, index) => ` a${index}=""`).join('');

test.each([
  ['13 million short lines', () => '/ab\n'.repeat(13_000_000), '200,000 URLs'],
  ['2 million entries', () => `<urlset>${'<url><loc>/</loc></url>'.repeat(2_000_000)}</urlset>`, '200,000 URLs'],
  ['50 million cells', () => `/a${','.repeat(50_000_000)}`, 'too many cells'],
  ['9 million cells in a row', () => `/a${',/b'.repeat(9_000_000)}`, 'too many cells'],
  ['4 million attributes', () => `<urlset${attributes()}/>`, 'too long'],
  ['50 million blank lines', () => '\n'.repeat(50_000_000), 'empty'],
  ['300 MB', () => Buffer.alloc(300_000_000, '/'), '50 MiB'],
])('a .gz of %s is refused', (_name, content, cause) => {
  const { run } = project({ 'robots.txt': '', 'list.gz': gzipSync(content(), { level: 1 }) });
  expect(run('test robots.txt --agent a --urls list.gz')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
});

test('reading a site stops at its limit, and says so', async () => {
  const entries = Array.from({ length: 200_001 }, (_, index) => ({ name: `${index}.html`, kind: 'file' }));
  const host = { list: async () => entries, stat: async () => undefined, read: async () => Buffer.from('<p>') };
  const reader = new SiteReader(host, { folder: '/site', label: 'site', kind: 'built' });
  await reader.read();
  expect(reader.site(undefined)).toMatchObject({
    isWhole: false,
    summary: expect.stringMatching(/200,000 pages and 0 sitemaps. Stopped at the limit/),
  });
}, 60_000);
