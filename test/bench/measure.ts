export const SIZES = { '2.5 KB': 2_500, '23 KB': 23_000, '500 KB': 500_000 };

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median time in milliseconds. `prepare` is not timed, and the first runs only warm up. */
export async function time(run, { prepare = () => {}, runs = 15, warmUp = 5 } = {}) {
  const times = [];
  for (let round = 0; round < warmUp + runs; round++) {
    const input = await prepare(round);
    const start = performance.now();
    await run(input);
    times.push(performance.now() - start);
  }
  return median(times.slice(warmUp));
}

/** The median time of each. Taking turns keeps their ratios true on a machine whose speed drifts. */
export async function timeInTurns(contenders, runs, warmUp = 0) {
  const samples = contenders.map(() => []);
  for (let turn = 0; turn < warmUp + runs; turn++) {
    for (const [index, run] of contenders.entries()) samples[index].push(await time(run, { runs: 1, warmUp: 0 }));
  }
  return samples.map((times) => median(times.slice(warmUp)));
}

const round = (value) => (value >= 100 ? Math.round(value).toLocaleString('en') : value.toFixed(1));

const judged = (value, unit, sign, target, isMet) =>
  `${round(value)}${unit}${target === undefined ? '' : ` (${sign} ${target.toLocaleString('en')}${isMet ? '' : ', MISSED'})`}`;

export const atMost = (value, target, unit = ' ms') => judged(value, unit, '≤', target, value <= target);
export const atLeast = (value, target, unit) => judged(value, unit, '≥', target, value >= target);

export const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

export function printHead(title, ...columns) {
  console.log(`\n## ${title}\n`);
  printRow(...columns);
  printRow(...columns.map(() => '---'));
}

/** One row, with a cell for each size. */
export async function printSizes(label, cell, sizes = Object.values(SIZES)) {
  const cells = [];
  for (const [position, size] of sizes.entries()) cells.push(await cell(size, position));
  printRow(label, ...cells);
}
