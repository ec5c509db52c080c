import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { readRealFiles, stitchedFrom } from '../support/cases';
import { LspClient, RICH_CLIENT } from '../support/lspClient';
import { pathOf, SHAPES, times } from '../support/shapes';
import { atMost, printHead, printRow, printSizes, SIZES, time } from './measure';

const QUICK = [5, 5, 30];
const EDITING = [5, 10, 100];
const PANEL = [50, undefined, 1000];

const position = { line: 0, character: 14 };
const screenful = { start: { line: 0, character: 0 }, end: { line: 100, character: 0 } };
const SITEMAP = `<urlset>${times(50_000, (index) => `<url><loc>https://example.com${pathOf(index)}</loc></url>`)}</urlset>`;

const REQUESTS = [
  ['Hover', QUICK, (robots) => robots.ask('hover', { position })],
  ['Completion', QUICK, (robots) => robots.ask('completion', { position: { line: 0, character: 12 } })],
  ['Code actions', QUICK, (robots) => robots.actions(0, { triggerKind: 2 })],
  ['Outline', QUICK, (robots) => robots.ask('documentSymbol')],
  [
    'Folds, links, hints and highlights',
    [],
    (robots) =>
      Promise.all([
        robots.ask('foldingRange'),
        robots.ask('documentLink'),
        robots.ask('inlayHint', { range: screenful }),
        robots.ask('documentHighlight', { position: { line: 2, character: 12 } }),
      ]),
  ],
  ['Block', EDITING, (robots) => robots.ask('robotsTxt/edit', { action: 'block', tokens: ['GPTBot'] })],
  ['Slow', EDITING, (robots) => robots.ask('robotsTxt/edit', { action: 'slow', tokens: ['dotbot'] })],
  ['Format', EDITING, (robots) => robots.ask('formatting', { options: {} })],
  ['Fix-all', EDITING, (robots) => robots.actions(0, { only: ['source.fixAll'] })],
  ['Panel update: overview', PANEL, (robots) => robots.ask('robotsTxt/overview')],
  ['Panel update: one URL', PANEL, (robots) => robots.ask('robotsTxt/urlReport', { list: pathOf(5), limit: 100 })],
  // Each differs from the last, so that the server has to read it again.
  [
    'Sitemap of 50,000 URLs',
    [1000, 1000, 1000],
    (robots) => robots.ask('robotsTxt/urlReport', { list: `${SITEMAP}<!--${robots.version}-->`, limit: 100 }),
  ],
  [
    'Comparison',
    PANEL,
    (robots) =>
      robots.ask('robotsTxt/compare', { before: `${robots.text.replace(/Disallow: .*\n$/m, '')}#${robots.version}` }),
  ],
];

/** Every request meets a new version, with a duplicate rule to fix, whose diagnostics have just been sent. */
export const touch = (robots) => robots.change(3, `Disallow: /account/ # ${robots.version}\n`, 1);

async function onFile(client, text, measure) {
  const robots = await client.open(text);
  const result = await measure(robots);
  await robots.close();
  return result;
}

const timeRequest = (client, text, ask, runs) =>
  onFile(client, text, (robots) => time(() => ask(robots), { prepare: () => touch(robots), ...runs }));
const timeDiagnostics = (client, text) => onFile(client, text, (robots) => time(() => touch(robots)));

export async function benchProtocol() {
  const client = await LspClient.start(RICH_CLIENT);
  printHead('Over the protocol', 'What', ...Object.keys(SIZES));
  await printSizes('Edit to diagnostics', async (size) => atMost(await timeDiagnostics(client, SHAPES.everyday(size))));
  for (const [label, targets, ask] of REQUESTS) {
    const runs = label.startsWith('Sitemap') ? { runs: 3, warmUp: 1 } : {};
    await printSizes(label, async (size, index) =>
      atMost(await timeRequest(client, SHAPES.everyday(size), ask, runs), targets[index]),
    );
  }
  client.stop();
}

export async function benchShapes() {
  const client = await LspClient.start(RICH_CLIENT);
  const shapes = Object.entries(SHAPES).slice(1);
  printHead('Other shapes over the protocol, ms at 50 KB → 500 KB', 'What', ...shapes.map(([name]) => name));
  const rows = [
    ['Edit to diagnostics', (text) => timeDiagnostics(client, text)],
    ...REQUESTS.map(([label, , ask]) => [
      label,
      (text) => timeRequest(client, text, ask, { runs: label.startsWith('Sitemap') ? 1 : 5, warmUp: 1 }),
    ]),
  ];
  for (const [label, measure] of rows) {
    await printSizes(
      label,
      async ([, build]) =>
        `${atMost(await measure(build(50_000)), undefined, '')} → ${atMost(await measure(build(500_000)), undefined, '')}`,
      shapes,
    );
  }
  client.stop();
}

export async function benchMemory() {
  const client = await LspClient.start(RICH_CLIENT);
  const megabytes = () =>
    atMost(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(client.process.pid)])) / 1024, 150, ' MB');
  printHead('Memory of the server', 'After', 'Resident');
  const large = await client.open(SHAPES.everyday(500_000));
  printRow('Opening a 500 KB file', megabytes());
  for (let edit = 0; edit < 300; edit++) await touch(large);
  printRow('300 edits of it, without a pause', megabytes());
  const typical = await client.open(SHAPES.everyday(2_500));
  for (let edit = 0; edit < 10_000; edit++) await touch(typical);
  printRow('10,000 edits of a typical file beside it', megabytes());
  for (let round = 0; round < 1000; round++) await (await client.open(typical.text)).close();
  printRow('1,000 opens and closes', megabytes());
  client.stop();
}

/** The worst of each kind of file, on the first line that names a crawler. */
export async function benchActions(folder) {
  const client = await LspClient.start(RICH_CLIENT);
  const files = readRealFiles(folder);
  const kinds = [
    [
      'Real, about 80 KB',
      15,
      files.map(({ text }) => text).filter(({ length }) => length > 70_000 && length < 100_000),
    ],
    ['Stitched', 30, stitchedFrom(files, Number(process.env.BENCH_SEED)).map(([, text]) => text)],
  ];
  printHead('Code actions on a User-agent line, the worst file', 'Files', 'As the cursor moves', 'When the menu opens');
  for (const [label, target, texts] of kinds) {
    const worst = async (triggerKind) => {
      let most = 0;
      for (const text of texts) {
        const whole = `User-agent: dotbot\nCrawl-delay: 5\nDisallow: /account/\nDisallow: /a/\n\n${text}`;
        most = Math.max(
          most,
          await timeRequest(client, whole, (robots) => robots.actions(0, { triggerKind }), { runs: 5, warmUp: 2 }),
        );
      }
      return most;
    };
    printRow(label, atMost(await worst(2), target), atMost(await worst(1)));
  }
  client.stop();
}

export async function benchIdle() {
  const client = await LspClient.start(RICH_CLIENT);
  const root = mkdtempSync(join(tmpdir(), 'robots-idle-'));
  for (let site = 0; site < 30; site++) {
    const folder = join(root, `site-${site}/dist`);
    mkdirSync(folder, { recursive: true });
    for (const name of ['index', ...Array(300).keys()])
      writeFileSync(join(folder, `${name}.html`), '<title>Page</title>');
    writeFileSync(join(folder, 'robots.txt'), SHAPES.everyday(2500));
    await client.open(SHAPES.everyday(2500), pathToFileURL(join(folder, 'robots.txt')).href);
  }
  // Linux counts in hundredths of a second.
  const used = () =>
    readFileSync(`/proc/${client.process.pid}/stat`, 'utf8')
      .split(' ')
      .slice(13, 15)
      .reduce((sum, ticks) => sum + Number(ticks), 0);
  await sleep(15_000);
  const before = used();
  await sleep(90_000);
  printHead('Idle', 'With', 'CPU');
  printRow('30 files and their sites of 300 pages, over 90 s', atMost((used() - before) / 90, 0.5, '%'));
  client.stop();
  rmSync(root, { recursive: true });
}
