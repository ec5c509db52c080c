import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CONFIG_FILE } from '../../server/src/protocol';
import { readSites } from '../support/cases';
import { LspClient, RICH_CLIENT } from '../support/lspClient';
import { SHAPES, times } from '../support/shapes';
import { runBundled } from './bundled';
import { atMost, printHead, printRow, time, timeInTurns } from './measure';
import { touch } from './protocol';

const ORIGIN = 'https://example.com';
const SECTIONS = ['blog', 'docs', 'products', 'news', 'tags', 'authors', 'help', 'account'];
const IN_ONE_SITEMAP = 10_000;

const ROBOTS = `${SHAPES.everyday(2_500)}\nUser-agent: *\nDisallow: /tags/\nDisallow: /*/page-7*.html$\nDisallow: /assets/\n`;

const madeUpPage = (index) =>
  `<!doctype html><title>Page ${index}</title><link rel="stylesheet" href="/assets/site.css">
<script src="/assets/part-${index % 20}.js"></script><img src="/images/${index}.jpg">
${times(20, (link) => `<p>Some words, and <a href="/docs/${link}/">a link</a>.</p>\n`)}`;

/** Real pages all move to one host, so that what they load counts as the site's own. */
function realPages(cases) {
  const pages = readSites(cases).flatMap(({ files }) =>
    Object.keys(files)
      .filter((path) => path.endsWith('.html'))
      .map((path) => {
        const origin = /<link[^>]*canonical[^>]*>/.exec(files[path])?.[0].match(/https?:\/\/[^/"'\s>]+/)?.[0];
        return origin ? files[path].replaceAll(origin, ORIGIN) : files[path];
      }),
  );
  return (index) => pages[index % pages.length];
}

const urlOf = (index) =>
  `/${SECTIONS[index % SECTIONS.length]}/${Math.floor(index / 1000)}/page-${index}${index % 5 === 0 ? '/' : '.html'}`;

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function addPages(folder, pageOf, from, to) {
  for (let index = from; index < to; index++)
    write(join(folder, urlOf(index).replace(/\/$/, '/index.html')), pageOf(index));
  for (let first = from; first < to; first += IN_ONE_SITEMAP) {
    const entries = times(IN_ONE_SITEMAP, (index) => `<url><loc>${ORIGIN}${urlOf(first + index)}</loc></url>\n`);
    write(join(folder, `sitemap-${first}.xml`), `<urlset>${entries}</urlset>`);
  }
}

const open = (client, folder, text) => client.open(text, pathToFileURL(join(folder, 'robots.txt')).href);

async function withServer(measure) {
  const client = await LspClient.start(RICH_CLIENT);
  await measure(client).finally(() => client.stop());
}

/** The diagnostics come a second time once the site is read. */
async function openWithSite(client, folder) {
  const robots = await open(client, folder, ROBOTS);
  const findings = await client.diagnostics(robots.uri);
  if (!findings.some(({ code }) => code === 'sitemap-url-blocked')) throw new Error('The site was not read.');
  return robots;
}

async function benchTyping(client, folder) {
  const robots = await openWithSite(client, folder);
  // Each is a pattern that the server has not met, and that has to be tried on every URL.
  const typeRule = () => robots.change(3, `Disallow: /*-${robots.version}.html\n`, 1);
  printRow('Edit to diagnostics with 50,000 URLs', atMost(await time(() => touch(robots)), 45));
  printRow('The same, typing a rule with a wildcard', atMost(await time(typeRule), 45));
}

async function benchMemory(client, folder) {
  const megabytes = () =>
    atMost(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(client.process.pid)])) / 1024, 250, ' MB');
  const robots = await openWithSite(client, folder);
  printRow('Resident memory of the server with 100,000 pages', megabytes());
  for (let edit = 0; edit < 300; edit++) await touch(robots);
  printRow('The same after 300 edits', megabytes());
}

async function benchExpectations(client, folder) {
  const expect = Array.from({ length: 10 }, (_, index) => ({
    crawlers: ['Googlebot', 'bingbot'],
    ...(index % 2 ? { allowed: [`/guides/${index}/*`] } : { blocked: [`/account/${index}/*`] }),
  }));
  write(join(folder, 'with', CONFIG_FILE), JSON.stringify({ expect }));
  write(join(folder, 'without', CONFIG_FILE), '{}');
  const edits = [];
  for (const name of ['without', 'with']) {
    const robots = await open(client, join(folder, name), SHAPES.everyday(2_500));
    edits.push(() => touch(robots));
  }
  const [plain, expecting] = await timeInTurns(edits, 50, 20);
  printRow('What ten expectations add to an edit of a typical file', atMost(expecting - plain, 5));
}

export async function benchSite(cases) {
  const pageOf = cases ? realPages(cases) : madeUpPage;
  const folder = mkdtempSync(join(tmpdir(), 'robots-bench-'));
  const site = join(folder, 'dist');
  try {
    printHead(`A site of ${cases ? 'real' : 'made-up'} pages`, 'What', 'Figure');
    write(join(site, 'robots.txt'), ROBOTS);
    write(join(site, 'index.html'), madeUpPage(0));
    addPages(site, pageOf, 0, 10_000);
    runBundled('firstRead', site);
    addPages(site, pageOf, 10_000, 50_000);
    await withServer((client) => benchTyping(client, site));
    addPages(site, pageOf, 50_000, 100_000);
    await withServer((client) => benchMemory(client, site));
    await withServer((client) => benchExpectations(client, folder));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
