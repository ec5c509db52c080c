import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Analysis } from '../../server/src/engine/analysis';
import { Budget } from '../../server/src/engine/budgets';
import { Overlaps } from '../../server/src/engine/compare/overlaps';
import { mayOverlap } from '../../server/src/engine/matching/rule';
import { covers } from '../../server/src/engine/matching/witness';
import { GOOGLE } from '../../server/src/engine/readings';
import { CHECKS } from '../../server/src/lint/checks';
import { lint } from '../../server/src/lint/run';
import { changes } from '../../server/src/reports/changes';
import { parse, parseLine } from '../../server/src/syntax/parse';
import { editRequest, mutated, PATHS, pattern, robotsFile } from '../support/generators';
import { propertiesOf } from '../support/properties';
import { edited, STRICT } from '../support/text';

const seed = 9309;

describe.each([
  ['generated files', robotsFile, 400],
  ['damaged files', mutated(robotsFile), 200],
])('on %s', (_kind, texts, numRuns) => {
  test.each(Object.entries(propertiesOf(texts)))('%s', (_name, property) => fc.assert(property, { seed, numRuns }));
});

test('most generated edits are made, so the contract is not kept by refusing', async () => {
  const samples = await fc.sample(fc.tuple(robotsFile, editRequest), { seed, numRuns: 500 });
  const made = samples.filter(([text, { action, tokens, ...more }]) => !edited(text, action, tokens, more).refused);
  expect(made.length).toBeGreaterThan(300);
});

test('the order of the checks makes no difference', async () => {
  const found = (text, checks) =>
    lint(new Analysis(text), STRICT, checks).map(
      ({ code, severity, details }) => `${severity} ${code}: ${details.message}`,
    );
  const shuffled = fc.shuffledSubarray([...CHECKS], { minLength: CHECKS.length });
  const property = fc.property(fc.oneof(robotsFile, mutated(robotsFile)), shuffled, (text, checks) => {
    expect(found(text, checks)).toEqual(found(text, CHECKS));
  });
  await fc.assert(property, { seed, numRuns: 300 });
});

const rules = (most) =>
  fc.array(
    fc.tuple(
      fc.boolean(),
      pattern.filter((value) => /^[/*][ab/*.cs$]*$/.test(value)),
    ),
    { maxLength: most, size: 'max' },
  );
const fileOf = (list) =>
  `User-agent: *\n${list.map(([allow, value]) => `${allow ? 'Allow' : 'Disallow'}: ${value}\n`).join('')}`;

/** The specification, as plainly as it can be written. */
function naiveVerdict(list, path) {
  const expression = (value) => new RegExp(`^${value.replace(/\.|\$(?!$)/g, '\\$&').replaceAll('*', '.*')}`);
  const longest = (allow) =>
    Math.max(
      0,
      ...list.filter((rule) => rule[0] === allow && expression(rule[1]).test(path)).map((rule) => rule[1].length),
    );
  return longest(true) >= longest(false);
}

test('the rule index agrees with trying every rule', async () => {
  const property = fc.property(rules(120), (list) => {
    const judge = new Analysis(fileOf(list)).under(GOOGLE).judge('any');
    expect(PATHS.map((path) => judge(path).allowed)).toEqual(PATHS.map((path) => naiveVerdict(list, path)));
  });
  await fc.assert(property, { seed, numRuns: 150 });
});

test('the search for covering rules agrees with trying every pair', async () => {
  const property = fc.property(rules(150), fc.boolean(), (list, allow) => {
    const { standard } = new Analysis(fileOf(list));
    const [group] = standard.grouping.groups;
    const { rules: all } = standard.rulesOfGroup(group);
    const overlaps = new Overlaps(standard, new Budget('check'));
    const byStrength = all.toSorted((a, b) => b.rank - a.rank);
    for (const rule of all.filter((each) => each.allow === allow)) {
      const overrider = byStrength.find(
        (other) => !allow && other.allow && other.rank > rule.rank && covers(other, rule),
      );
      expect(overlaps.overriderFor(group, true)(rule)?.line.index, rule.text).toBe(overrider?.line.index);
      const cover = byStrength.find((other) => other.allow === allow && other.rank < rule.rank && covers(other, rule));
      const isRival = (other) =>
        other.allow !== allow && other.rank > cover.rank && other.rank < rule.rank && mayOverlap(other, rule);
      expect(overlaps.coverOf(group, rule)?.line.index, rule.text).toBe(
        cover && !all.some(isRival) ? cover.line.index : undefined,
      );
    }
  });
  await fc.assert(property, { seed, numRuns: 40 });
});

test('a line reads the same whatever stands above it', async () => {
  const facts = ({ start, kind, name, value, role, isExact, isSimple, ...line }) => ({
    ...{ kind, name, value, role, isExact, isSimple },
    offsets: [line.contentStart, line.valueStart, line.contentEnd, line.commentStart, line.end].map((at) => at - start),
  });
  const property = fc.property(fc.oneof(robotsFile, mutated(robotsFile)), (text) => {
    const lines = parse(text).lines.filter(({ kind, start }) => kind === 'record' && text[start] !== '\uFEFF');
    expect(lines.map(facts)).toEqual(lines.map(({ start, end }) => facts(parseLine(text.slice(start, end)))));
  });
  await fc.assert(property, { seed, numRuns: 200 });
});

test('"no change", "free" and "blocked" hold for every short URL', async () => {
  let paths = ['/'];
  for (let length = 0; length < 4; length++)
    paths = ['/', ...paths.flatMap((path) => ['a', 'b', '/', 'z', '.css'].map((step) => path + step))];
  const property = fc.property(rules(5), fc.nat(4), (list, removed) => {
    const shorter = list.toSpliced(removed, 1);
    const analysis = new Analysis(fileOf(list));
    const verdicts = paths.map((path) => naiveVerdict(list, path));
    const comparison = changes(analysis, new Analysis(fileOf(shorter)));
    expect(comparison.exact).toBe(true);
    if (comparison.changes.length === 0) expect(paths.map((path) => naiveVerdict(shorter, path))).toEqual(verdicts);
    const { blocks } = analysis.standard.rulesFor('*');
    if (blocks !== 'some') expect(new Set(verdicts)).toEqual(new Set([blocks === 'nothing']));
  });
  await fc.assert(property, { seed, numRuns: 200 });
});
