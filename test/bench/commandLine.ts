import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { LspClient } from '../support/lspClient';
import { HOSTILE, SHAPES } from '../support/shapes';
import { atMost, printHead, printRow, printSizes, SIZES, time, timeInTurns } from './measure';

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
  const starts = {
    'Bare Node': () => node('-e', ''),
    '`robotstxt check`, typical file': () => node('dist/cli.js', 'check', FILE),
    async 'Starting the server to first diagnostics'() {
      const client = await LspClient.start({}, [], 'dist/server.js');
      await client.open(text);
      client.stop();
    },
  };
  const times = await timeInTurns(Object.values(starts), 25);
  printHead('Start-up', 'What', 'Time');
  Object.keys(starts).forEach((label, index) => printRow(label, atMost(times[index])));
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
