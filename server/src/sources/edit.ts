// Writes an edit of one branch's text back into its source, and proves it by reading every branch again.

import { planEdit, type CrawlerEdit } from '../edits/crawlers/crawlerEdit';
import { applyEdits, type Edit } from '../edits/text/edit';
import type { Analysis } from '../engine/analysis';
import { compare } from '../engine/compare/compare';
import { meansTheSame } from '../engine/compare/sameMeaning';
import { wholeSiteChange } from '../engine/compare/wholeSite';
import { capitalised } from '../english';
import { attempt, UserError } from '../userError';
import { isStaging, twinsOf, type Branch, type Intent, type Source } from './source';

/** No edit of the source could be proved. `lines` are those to add by hand. */
class NotWritten extends UserError {
  constructor(
    reason: string,
    readonly lines: string,
    label: string,
  ) {
    super(`${reason} Change it by hand${label && `, under a condition that holds only ${label}`}.`);
  }
}

export const linesToPaste = (error: unknown): string | undefined =>
  (error instanceof NotWritten && error.lines) || undefined;

/** Without its origin, so that unknown values count as the text that stands for them. */
const asWritten = (analysis: Analysis): Analysis => analysis.withText(analysis.file.text);

const recordsOf = ({ records }: Analysis): string[] =>
  records.map(({ name, value }) => `${name.toLowerCase()}: ${value}`);

/** Scripts write their lines in an order of their own. */
const saysTheSame = (one: Analysis, other: Analysis): boolean =>
  one.file.text === other.file.text ||
  (recordsOf(one).sort().join('\n') === recordsOf(other).sort().join('\n') &&
    meansTheSame(asWritten(one), asWritten(other)) === 'proved');

function mayOpen(before: Analysis, after: Analysis): boolean {
  const { access, exact } = compare(before, after, { job: 'fix' });
  return !exact || access.some(({ gains }) => gains);
}

const blocksHome = ({ analysis }: Branch): boolean => !analysis.readBy('Googlebot').judge('Googlebot')('/').allowed;

function addedLines({ file }: Analysis, edits: readonly Edit[]): string {
  const lines = edits.flatMap(({ text }) => text.trim() || []).join('\n');
  return lines.replaceAll(file.eol, '\n');
}

/** Whether another branch may become `after`. A `lenient` pass comes only once no strict one has worked. */
type Tolerance = (other: Branch, after: Analysis, lenient: boolean) => boolean;

function rewritten(
  source: Source,
  branch: Branch,
  edits: readonly Edit[],
  intent: Intent,
  tolerates: Tolerance,
): Source {
  const wanted = branch.analysis.withText(applyEdits(branch.rendering.text, edits));
  const proved = (after: Source, lenient: boolean): Source => {
    const twins = twinsOf(branch, after);
    if (twins.length === 0 || !twins.every(({ analysis }) => saysTheSame(wanted, analysis)))
      throw new UserError('The values that it needs are computed, or shared with other rules.');
    for (const other of source.branches.filter((each) => each !== branch)) {
      const isHarmed = ({ analysis }: Branch): boolean =>
        !saysTheSame(other.analysis, analysis) && !tolerates(other, analysis, lenient);
      if (twinsOf(other, after).some(isHarmed)) throw new UserError(`It would also change the rules ${other.label}.`);
    }
    return after;
  };
  const reread = (text: string): Branch['rendering'] => twinsOf(branch, source.withText(text))[0]!.rendering;
  const rewrites = branch.rendering.rewrites(edits, intent, reread);
  let reason = '';
  for (const lenient of source.branches.length > 1 ? [false, true] : [false]) {
    for (const rewrite of rewrites) {
      const result = attempt(() => proved(source.withText(rewrite()), lenient));
      if (!(result instanceof UserError)) return result;
      if (source.kind === 'script' || !reason) reason = result.message;
    }
  }
  throw new NotWritten(reason, addedLines(branch.analysis, edits), branch.label);
}

/** The new source after a fix of one branch. Others change only where they share its lines. */
export function withFix(source: Source, branch: Branch, edits: readonly Edit[]): string {
  const text = applyEdits(branch.rendering.text, edits);
  if (source.kind === 'plain') return text;
  if (text === branch.rendering.text) return source.text;
  const changeOf = (before: Analysis, after: Analysis): string[] => {
    const [old, current] = [new Set(recordsOf(before)), new Set(recordsOf(after))];
    return [
      ...[...old].flatMap((line) => (current.has(line) ? [] : `-${line}`)),
      ...[...current].flatMap((line) => (old.has(line) ? [] : `+${line}`)),
    ];
  };
  const wanted = branch.analysis.withText(text);
  const change = new Set(changeOf(branch.analysis, wanted));
  // The fix's title warns only of what it does to its own branch.
  const { closedTo } = wholeSiteChange(branch.analysis, wanted);
  return rewritten(source, branch, edits, 'fix', (other, after, lenient) => {
    if (isStaging(other) && !mayOpen(other.analysis, after)) return true;
    if (isStaging(other) && (!lenient || blocksHome(other))) return false;
    return (
      changeOf(other.analysis, after).every((line) => change.has(line)) &&
      wholeSiteChange(other.analysis, after).closedTo.every((token) => closedTo.includes(token))
    );
  }).text;
}

/**
 * The new source, in which every branch that may be live does what was asked. A staging branch gets a block too,
 * where it can, and one that keeps Google out is never opened.
 */
export function withCrawlerEdit(start: Source, request: CrawlerEdit): Source {
  const planFor = ({ analysis }: Branch): { edits: readonly Edit[]; goal: Analysis } => {
    const { edits } = planEdit(analysis, request);
    return { edits, goal: analysis.withText(applyEdits(analysis.file.text, edits)) };
  };
  const tolerates: Tolerance = (other, after, lenient) => {
    const plan = attempt(() => planFor(other));
    if (plan instanceof UserError || !saysTheSame(plan.goal, after)) return false;
    if (!isStaging(other) || request.action === 'block') return true;
    return !mayOpen(other.analysis, after) || (lenient && !blocksHome(other) && !other.analysis.file.dynamic);
  };
  const edited = (source: Source, branch: Branch): Source => {
    const { edits, goal } = planFor(branch);
    const isIdle = isStaging(branch) && compare(branch.analysis, goal, { job: 'fix' }).access.length === 0;
    return edits.length === 0 || isIdle ? source : rewritten(source, branch, edits, 'crawlers', tolerates);
  };

  let source = start;
  for (const original of start.branches.filter((each) => !isStaging(each) || request.action === 'block')) {
    for (let at = 0, branch; (branch = twinsOf(original, source)[at]); at++) {
      const result = attempt(() => edited(source, branch));
      if (!(result instanceof UserError)) source = result;
      else if (!isStaging(original))
        throw inBranch(
          result,
          start.branches.filter((each) => !isStaging(each)),
          original,
        );
    }
  }
  return source;
}

function inBranch(error: UserError, live: readonly Branch[], { label }: Branch): UserError {
  if (live.length > 1) error.message = `${capitalised(label)}: ${error.message}`;
  return error;
}
