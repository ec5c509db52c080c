// Tries the properties on generated and mutated text until the time is up: npm run fuzz -- MINUTES [SEED]

import * as fc from 'fast-check';
import { mutated, robotsFile } from '../support/generators';
import { propertiesOf } from '../support/properties';

const BATCH = 500;
const [minutes = 1, firstSeed = Date.now() % 1e9] = process.argv.slice(2).map(Number);
const open = new Map(Object.entries(propertiesOf(fc.oneof(robotsFile, mutated(robotsFile)))));
const total = open.size;
let runs = 0;

async function fuzz() {
  for (let seed = firstSeed, end = Date.now() + minutes * 60_000; Date.now() < end && open.size > 0; seed++) {
    for (const [name, property] of open) {
      await fc.assert(property, { seed, numRuns: BATCH }).catch((error) => {
        open.delete(name);
        console.log(`FAIL ${name}`, error);
      });
      runs += BATCH;
    }
  }
  console.log(`${runs} texts from seed ${firstSeed}\nfuzz: ${open.size} passed, ${total - open.size} failed`);
  process.exitCode = open.size === total ? 0 : 1;
}

void fuzz();
