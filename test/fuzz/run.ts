// Tries the properties on generated and mutated text until the time is up: npm run fuzz -- MINUTES [SEED]

import * as fc from 'fast-check';
import { mutated, robotsFile } from '../support/generators';
import { propertiesOf } from '../support/properties';

const [minutes = 1, firstSeed = Date.now() % 1e9] = process.argv.slice(2).map(Number);
const open = new Map(Object.entries(propertiesOf(fc.oneof(robotsFile, mutated(robotsFile)))));
const total = open.size;
let runs = 0;

async function fuzz() {
  for (let seed = firstSeed, end = Date.now() + minutes * 60_000; Date.now() < end && open.size > 0; seed++) {
    for (const [name, property] of open) {
      const result = await fc.check(property, { seed, numRuns: 500 });
      runs += result.numRuns;
      if (!result.failed) continue;
      open.delete(name);
      console.log(
        `FAIL ${name} (seed ${seed})\n  ${JSON.stringify(result.counterexample)}\n  ${result.errorInstance.actual ?? result.errorInstance.stack}`,
      );
    }
  }
  console.log(`${runs} texts from seed ${firstSeed}\nfuzz: ${open.size} passed, ${total - open.size} failed`);
  process.exitCode = open.size === total ? 0 : 1;
}

void fuzz();
