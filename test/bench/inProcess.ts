// Bundled and run in a process of its own, so that it times the code as it ships.

import robotsParser from 'robots-parser';
import { Analysis } from '../../server/src/engine/analysis';
import { lint } from '../../server/src/lint/run';
import { capped } from '../../server/src/lint/shown';
import { readRealFiles, stitched } from '../support/cases';
import { pathOf, SHAPES } from '../support/shapes';
import { STRICT } from '../support/text';
import { atLeast, atMost, median, printHead, printRow, printSizes, SIZES, time, timeInTurns } from './measure';

const ROBOTS_URL = 'https://example.com/robots.txt';

/** With the messages of all that is shown. */
const checkAll = (text) => capped(lint(new Analysis(text), STRICT)).map(({ details }) => details.message);

/** Strings as a file gives them: flat, and not the rope that built them. */
const flat = (text) => Buffer.from(text).toString();

async function urlsPerSecond(isAllowed, urls) {
  return (urls.length / (await time(() => urls.forEach((url) => isAllowed(url)), { runs: 7, warmUp: 3 }))) * 1000;
}

async function speedUp(text, urls) {
  const judge = new Analysis(text).standard.judge('ExampleBot');
  const theirs = robotsParser(ROBOTS_URL, text);
  const ours = await urlsPerSecond(judge, urls);
  return {
    ours,
    ratio:
      ours /
      (await urlsPerSecond(
        (url) => theirs.isAllowed(url, 'ExampleBot'),
        urls.slice(0, Math.max(100, 2e7 / text.length)),
      )),
  };
}

/** Half of them fall under a rule. */
const urlsFor = (size) =>
  Array.from({ length: 20_000 }, (_, index) =>
    flat(`https://example.com${pathOf((index * 7919) % Math.ceil(size / 20))}page-${index}.html`),
  );

async function checksAgainstParse(text) {
  const [ours, theirs] = await timeInTurns([() => checkAll(text), () => robotsParser(ROBOTS_URL, text)], 41, 15);
  return { ours, ratio: ours / theirs };
}

async function realFiles(folder) {
  const files = readRealFiles(folder);
  printHead(
    'Real files, in process',
    'Size',
    'Files',
    'All checks',
    "Times robots-parser's parse",
    "URLs a second, times robots-parser's",
  );
  for (const [least, most] of [
    [2_000, 3_000],
    [15_000, 40_000],
    [60_000, 500_000],
  ]) {
    const band = files.filter(({ text }) => text.length >= least && text.length < most).slice(0, 20);
    const [checks, ratios] = [[], []];
    for (const { text, paths } of band) {
      checks.push(await checksAgainstParse(text));
      ratios.push(
        (
          await speedUp(
            text,
            Array.from({ length: 3000 }, (_, index) => flat(`https://example.com${paths[index % paths.length]}`)),
          )
        ).ratio,
      );
    }
    printRow(
      `${least / 1000} to ${most / 1000} KB`,
      band.length,
      atMost(median(checks.map(({ ours }) => ours))),
      atMost(median(checks.map(({ ratio }) => ratio)), undefined, ' ×'),
      atLeast(median(ratios), undefined, ' ×'),
    );
  }
  const text = flat(stitched(files));
  const { ours, ratio } = await checksAgainstParse(text);
  const isComplete = lint(new Analysis(text), STRICT).every(({ code }) => code !== 'check-incomplete');
  const urls = files.flatMap(({ paths }) => paths.map((path) => flat(`https://example.com${path}`)));
  printRow(
    `Stitched, 495 KB${isComplete ? '' : ' (INCOMPLETE)'}`,
    1,
    atMost(ours),
    atMost(ratio, undefined, ' ×'),
    atLeast((await speedUp(text, urls)).ratio, 100, ' ×'),
  );
}

async function main() {
  if (process.argv[2]) await realFiles(process.argv[2]);
  printHead('Generated files, in process', 'What', ...Object.keys(SIZES));
  await printSizes("All checks, times robots-parser's bare parse", async (size) => {
    const { ours, ratio } = await checksAgainstParse(flat(SHAPES.everyday(size)));
    return `${atMost(ratio, undefined, ' ×')}, ${atMost(ours)}`;
  });
  await printSizes("URLs a second, times robots-parser's", async (size, position) => {
    const { ours, ratio } = await speedUp(flat(SHAPES.everyday(size)), urlsFor(size));
    return `${atLeast(ratio, [2, 10, 100][position], ' ×')}, ${(ours / 1e6).toFixed(1)} million`;
  });
}

main();
