// An edit of crawlers in any kind of source, with all that the user should hear first.

import { planEdit, type CrawlerEdit } from '../edits/crawlers/crawlerEdit';
import { editBetween, type Edit } from '../edits/text/edit';
import type { Meaning } from '../engine/analysis';
import type { Expectation } from '../engine/expectations';
import { listed } from '../english';
import type { Cautions } from '../protocol';
import { cautionsForEdit, exemptibleAfter } from '../reports/cautions';
import { withCrawlerEdit } from '../sources/edit';
import { isStaging, productionBranches, twinsOf, type Source } from '../sources/source';

export interface SourceEdit {
  /** Of the source's own text. */
  readonly edits: readonly Edit[];
  /** What its first branch then means. */
  readonly after: Meaning;
  readonly cautions: Cautions;
  readonly exemptible: readonly string[];
}

/** Throws a `UserError` where no edit can be proved. */
export function editCrawlers(
  source: Source,
  request: CrawlerEdit,
  expectations: readonly Expectation[] = [],
): SourceEdit {
  const [first] = source.branches;
  if (source.kind === 'plain') {
    const { edits, after } = planEdit(first.analysis, request);
    const cautions = cautionsForEdit(first.analysis, after, request, expectations);
    return { edits, after, cautions, exemptible: exemptibleAfter(after, request) };
  }

  const edited = withCrawlerEdit(source, request);
  const live = productionBranches(source);
  const all = live.flatMap((branch) =>
    twinsOf(branch, edited).map(({ analysis }) => {
      const cautions = cautionsForEdit(branch.analysis, analysis, request, expectations);
      return isStaging(branch) ? { expectations: cautions.expectations } : cautions;
    }),
  );
  // Where branches give the same kind of caution, that of the likeliest is shown.
  const cautions = Object.fromEntries(
    all.reverse().flatMap((each) => Object.entries(each).filter(([, text]) => text)),
  ) as Cautions;
  const leftOut =
    request.action === 'unblock' || request.action === 'allow' ? live.filter(isStaging).map(({ label }) => label) : [];
  const stillBlocked = [cautions.stillBlocked, leftOut.length > 0 && `The site stays blocked ${listed(leftOut)}.`]
    .filter(Boolean)
    .join(' ');
  const { analysis: after } = twinsOf(first, edited)[0]!;
  return {
    edits: edited.text === source.text ? [] : [editBetween(source.text, edited.text)],
    after,
    cautions: { ...cautions, stillBlocked: stillBlocked || undefined },
    exemptible: exemptibleAfter(after, request),
  };
}
