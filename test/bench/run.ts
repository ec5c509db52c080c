// Prints each figure beside its target: npm run bench -- [--cases DIR] [--seed N] [PART...]

import { randomInt } from 'node:crypto';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { runInEditor } from '../editor/launch';
import { runBundled } from './bundled';
import { benchCommands, benchHostile, benchStartUp } from './commandLine';
import { benchActions, benchIdle, benchMemory, benchProtocol, benchShapes } from './protocol';
import { benchSite } from './site';
import { benchTraffic } from './traffic';

// Loading extra certificates doubles the start-up of bare Node, which would flatter every ratio to it.
delete process.env.NODE_EXTRA_CA_CERTS;

const { values, positionals } = parseArgs({
  options: { cases: { type: 'string' }, seed: { type: 'string' } },
  allowPositionals: true,
});

// The suite inside VS Code gets no arguments.
if (values.cases) process.env.BENCH_CASES = resolve(values.cases);

process.env.BENCH_SEED = values.seed ?? String(randomInt(1, 1e6));

const PARTS = {
  process: () => runBundled('inProcess', ...(values.cases ? [values.cases] : [])),
  protocol: benchProtocol,
  actions: () => values.cases && benchActions(values.cases),
  idle: benchIdle,
  shapes: benchShapes,
  start: benchStartUp,
  commands: benchCommands,
  hostile: benchHostile,
  memory: benchMemory,
  site: () => benchSite(values.cases),
  traffic: () => benchTraffic(values.cases),
  editor: () =>
    runInEditor('test/bench/editorSuite.ts').catch((error) =>
      console.log(`\nNot measured in VS Code: ${error.message} See docs/development.md.`),
    ),
};

async function main() {
  console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}. Medians, with targets in brackets.`);
  for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[name]();
}

main();
