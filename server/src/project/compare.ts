// What changes between two versions of a source, on each site that it may be built for.

import type { CompareResult } from '../protocol';
import { changes, summaryOf } from '../reports/changes';
import { caveatOf } from '../reports/describe';
import { siteChanges, type KnownPages } from '../reports/pageChanges';
import { twinsOf, type Branch, type Source } from '../sources/source';

const MOST_PAIRS = 64;

export interface Pair {
  readonly before: Branch;
  readonly after: Branch;
}

const isLive = ({ before, after }: Pair): boolean => before.mayBeProduction && after.mayBeProduction;

/** The likeliest come first. A single text, such as the live file, says nothing about staging. */
export function pairsOf(before: Source, after: Source): Pair[] {
  const pairs = after.branches
    .filter(({ mayBeProduction }) => mayBeProduction || before.branches.length > 1)
    .flatMap((branch) => twinsOf(branch, before).map((twin) => ({ before: twin, after: branch })));
  return pairs.sort((a, b) => Number(isLive(b)) - Number(isLive(a)));
}

const labelOf = (pair: Pair): string =>
  isLive(pair) ? pair.after.label || pair.before.label : (pair.after.mayBeProduction ? pair.before : pair.after).label;

const distinct = <Item>(items: readonly Item[]): Item[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

const withoutLineEnds = (text: string): string =>
  text
    .replace(/^\uFEFF/, '')
    .trimEnd()
    .replace(/\r\n?/g, '\n');

export interface CompareOptions {
  /** Where `before` only stands for what an HTTP status does. */
  readonly status?: number | undefined;
  readonly site?: KnownPages | undefined;
  readonly mostPages?: number;
}

function compareBranches(before: Source, after: Source, status: number | undefined): CompareResult {
  const isSame = withoutLineEnds(before.text) === withoutLineEnds(after.text) && before.kind === after.kind;
  const pairs = isSame ? [] : pairsOf(before, after);
  const compared = pairs
    .slice(0, MOST_PAIRS)
    .map((pair) => ({ pair, ...changes(pair.before.analysis, pair.after.analysis, status) }));
  const found = compared.flatMap(({ pair, rows }) =>
    rows.map((row) => ({ row, key: JSON.stringify(row), label: labelOf(pair) })),
  );
  const counts = new Map<string, number>();
  for (const { key } of found) counts.set(key, (counts.get(key) ?? 0) + 1);
  const rows = distinct(
    found.map(({ row, key, label }) => (label && counts.get(key)! < compared.length ? { ...row, branch: label } : row)),
  );
  const exact =
    pairs.length <= MOST_PAIRS &&
    compared.every((each) => each.exact) &&
    (isSame || before.kind !== after.kind || before.unseen === after.unseen);
  const isStagingLeftOut =
    before.branches.length === 1 && after.branches.some(({ mayBeProduction }) => !mayBeProduction);
  const dynamic = [...after.branches, ...before.branches].find(({ analysis }) => analysis.file.dynamic);
  return {
    changes: distinct(compared.flatMap((each) => each.changes)),
    delays: distinct(compared.flatMap((each) => each.delays)),
    exact,
    rows,
    summary: summaryOf(rows.length, exact),
    caveat: dynamic ? caveatOf(dynamic.analysis) : isStagingLeftOut ? 'Only production is compared.' : undefined,
  };
}

export function compareSources(
  before: Source,
  after: Source,
  { status, site, mostPages = Infinity }: CompareOptions = {},
): CompareResult {
  const isPlain = before.kind === 'plain' && after.kind === 'plain';
  const result = isPlain
    ? changes(before.branches[0].analysis, after.branches[0].analysis, status)
    : compareBranches(before, after, status);
  // Under a sub-path this file is not the one that crawlers read.
  if (site?.base !== '/') return result;
  const versions = pairsOf(before, after)
    .filter(isLive)
    .slice(0, MOST_PAIRS)
    .map((pair) => [pair.before.analysis, pair.after.analysis] as const);
  return { ...result, site: siteChanges(versions, site, result, mostPages) };
}
