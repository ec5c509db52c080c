import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { LspClient } from '../support/lspClient';
import { HOSTILE, SHAPES } from '../support/shapes';
import { atMost, median, printHead, printRow, printSizes, SIZES, time } from './measure';

const EMPTY_SERVER = '.cache/bench/emptyServer.js';
const FILE = '.cache/bench/robots.txt';

function write(text) {
  mkdirSync('.cache/bench', { recursive: true });
  writeFileSync(FILE, text);
}

function node(...args) {
  const { status, stderr } = spawnSync(process.execPath, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  if (status !== 0 && status !== 1) throw new Error(`${args.join(' ')} failed: ${stderr}`);
}

const cli = (command) =>
  node('--max-old-space-size=512', 'dist/cli.js', ...command.replaceAll('FILE', FILE).split(' '));

export async function benchStartUp() {
  const text = SHAPES.everyday(2_500);
  write(text);
  buildSync({
    entryPoints: ['test/bench/emptyServer.ts'],
    outfile: EMPTY_SERVER,
    bundle: true,
    minify: true,
    platform: 'node',
  });
  const firstDiagnostics = async (script = undefined) => {
    const client = await LspClient.start({}, [], script);
    await client.open(text);
    client.stop();
  };
  const starts = {
    'Bare Node': () => node('-e', ''),
    '`robotstxt check`, typical file': () => node('dist/cli.js', 'check', FILE),
    'Starting the server to first diagnostics': () => firstDiagnostics(),
    'The same for an empty server on vscode-languageserver': () => firstDiagnostics(EMPTY_SERVER),
  };
  // Taking turns keeps the ratios true on a machine whose speed drifts.
  const samples = Object.values(starts).map(() => []);
  for (let round = 0; round < 25; round++) {
    for (const [index, start] of Object.values(starts).entries())
      samples[index].push(await time(start, { runs: 1, warmUp: 0 }));
  }
  printHead('Start-up', 'What', 'Time', 'Times bare Node');
  Object.keys(starts).forEach((label, index) =>
    printRow(
      label,
      atMost(median(samples[index])),
      atMost(median(samples[index]) / median(samples[0]), [undefined, 2, 2][index], ' ×'),
    ),
  );
}

export async function benchCommands() {
  printHead('Command line, with start-up', 'Command', ...Object.keys(SIZES));
  for (const command of [
    'check FILE',
    'test FILE --agent Googlebot /shop/',
    'access FILE',
    'diff examples/robots.txt FILE',
    'block FILE --purpose ai-training',
    'format FILE',
  ]) {
    await printSizes(`\`${command.split(' ')[0]}\``, async (size) => {
      write(SHAPES.everyday(size));
      return atMost(await time(() => cli(command), { runs: 5, warmUp: 1 }));
    });
  }
}

export async function benchHostile() {
  printHead('Files built to be slow, under a 512 MB heap', 'File', '`check`', '`check --fix`', '`access`', '`diff`');
  for (const [name, build] of Object.entries({
    ...HOSTILE,
    '5 MB of everyday rules': () => SHAPES.everyday(5_000_000),
  })) {
    const text = build();
    const run = async (command) =>
      atMost(
        await time(() => cli(command), { prepare: () => write(text), runs: 1, warmUp: 0 }),
        command === 'check FILE' ? 3000 : undefined,
      );
    await printSizes(name, run, ['check FILE', 'check FILE --fix', 'access FILE', 'diff examples/robots.txt FILE']);
  }
}
