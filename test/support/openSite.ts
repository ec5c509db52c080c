// A small built site, and its robots.txt open in the server.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { THIS_SITE } from '../../server/src/protocol';
import { project } from './cli';
import { file } from './text';

const ROBOTS = file('UA: * | Disallow: /assets/ | Disallow: /blog/ | Disallow: /gone/');
export const PAGE = '<!doctype html><link rel="stylesheet" href="/assets/site.css">';
export const POSTS = Array.from({ length: 12 }, (_, index) => `blog/${index}.html`);

export const builtIn = (folder) => ({
  [`${folder}/robots.txt`]: ROBOTS,
  ...Object.fromEntries(['index.html', ...POSTS].map((path) => [`${folder}/${path}`, PAGE])),
});
export const SOURCES = { 'package.json': '{}', 'public/robots.txt': ROBOTS };
export const PROJECT = { ...SOURCES, ...builtIn('dist') };

const source = { location: THIS_SITE, network: false, revision: 0 };
const range = { start: { line: 1, character: 0 }, end: { line: 9, character: 0 } };

export async function openSite(client, files) {
  const { folder } = project(files);
  const uriOf = (path) => pathToFileURL(join(folder, path)).href;
  const robots = await client.open(ROBOTS, uriOf('public/robots.txt'));
  onTestFinished(() => robots.close());
  // It waits until all that is known to have changed has been read.
  const report = () => robots.ask('robotsTxt/urlReport', { list: '', source, limit: 100 });
  const hints = async () => {
    await report().catch(() => {});
    return (await robots.ask('inlayHint', { range })).map(({ label }) => label);
  };
  const changed = (path, type) =>
    client.tell('workspace/didChangeWatchedFiles', { changes: [{ uri: uriOf(path), type }] });
  const write = (path, text) => writeFileSync(join(folder, path), text);
  return { folder, uriOf, robots, report, hints, changed, write };
}
