// Where things stand on the page: what belongs to a group to a reader's eye, and where a new group goes.

import type { Analysis } from '../../engine/analysis';
import { scopedRecords, type Group } from '../../engine/groups';
import { SITEMAP } from '../../syntax/directives';
import { isRule, isRuleToAnyone, type Line } from '../../syntax/line';
import { contentOf, type RobotsFile } from '../../syntax/parse';
import { namedToken } from '../../syntax/tokens';
import { footOf, headingOf, headsNextGroup, isLooseComment } from '../text/comments';
import type { LinePatch } from '../text/linePatch';
import { inheritedRules } from './inheritance';

/** Ends a run of User-agent lines for every parser, and blocks nothing. `Allow: /` would defeat a later block. */
export const EMPTY_RULE = 'Disallow:';

/** Yandex takes an empty Disallow for `Allow: /`, which would undo a `Disallow: /` in another group of these crawlers. */
export function emptyRuleFor({ standard }: Analysis, agents: readonly Line[]): string {
  const groups = new Set(agents.flatMap((line) => standard.named(namedToken(line.value))?.groups ?? []));
  const isShortest = ({ role, value }: Line): boolean => role === 'disallow' && /^(?=.)\**\/?\**\$?$/.test(value);
  const isClosedElsewhere = [...groups].some(
    (group) => !group.agents.includes(agents[0]!) && group.rules.some(isShortest),
  );
  return isClosedElsewhere ? 'Allow:' : EMPTY_RULE;
}

export const EXEMPTION_NOTE = '# robotstxt-disable-next-line training-opt-out-overridden -- exempt on purpose';

export const copyNote = (source: string): string =>
  `# Copied from the ${source} group, which this crawler no longer reads.`;
export const COPY_NOTE = /^# Copied from the .+ group, which this crawler no longer reads\.$/;

/** The lines that any parser takes as the group's rules. */
export function ruleLines(group: Group): readonly Line[] {
  const googleOnly = group.others.filter(isRuleToAnyone);
  return googleOnly.length > 0 ? [...group.rules, ...googleOnly].sort((a, b) => a.index - b.index) : group.rules;
}

/** All that leaves or moves with a group: its records, and the comments above, inside and below it. */
export function linesOfGroup(file: RobotsFile, group: Group): Line[] {
  const records = new Set([...group.agents, ...ruleLines(group), ...scopedRecords(file, group)]);
  const last = [...records].reduce((a, b) => (b.index > a.index ? b : a));
  const [first] = group.agents as [Line];
  const foreign = new Set(group.others.flatMap((line) => (records.has(line) ? [] : headingOf(file, line))));
  const body = file.lines
    .slice(first.index, last.index + 1)
    .filter((line) => records.has(line) || (!foreign.has(line) && isLooseComment(file, line)));
  const heading = headingOf(file, first);
  return [...(headsNextGroup(file, heading, last) ? [] : heading), ...body, ...footOf(file, last)];
}

/** The rules that end a run of User-agent lines which has none, and keep its crawlers out of what `*` closes. */
export function endingRules(analysis: Analysis, agents: readonly Line[]): string[] {
  const copies = inheritedRules(analysis, agents);
  return copies
    ? [copyNote(copies.source), ...distinctContents(analysis.file, copies.rules)]
    : [emptyRuleFor(analysis, agents)];
}

export const distinctContents = (file: RobotsFile, lines: readonly Line[]): string[] => [
  ...new Set(lines.map((line) => contentOf(file, line))),
];

/** Puts a paragraph above a group and its heading. */
export function insertAbove(patch: LinePatch, group: Group, lines: readonly string[]): void {
  const [first] = group.agents as [Line];
  patch.insertBefore(headingOf(patch.file, first)[0] ?? first, [...lines, '']);
}

/** Adds groups after the last one, above any closing Sitemap paragraph. */
export function appendGroups(analysis: Analysis, patch: LinePatch, groups: readonly (readonly string[])[]): void {
  if (groups.length === 0) return;
  const { file } = analysis;
  const text = groups.flatMap((group, index) => (index > 0 ? ['', ...group] : group));
  const last = lastLineBeforeSitemaps(file);
  if (!last) {
    const first = file.lines[0]!;
    patch.insertBefore(first, first.kind === 'blank' ? text : [...text, '']);
    return;
  }

  const lastRule = file.records.findLast((line) => isRule(line.role));
  if ((file.controlLines.at(-1)?.index ?? -1) > (lastRule?.index ?? -1)) {
    // The comment also keeps a template that trims white space from fusing two lines. An empty Disallow would undo,
    // for Yandex, a `Disallow: /` that the template writes.
    patch.insertAfter(last, ['# Closes any group that the template leaves open.', 'Allow:']);
  } else if (endsInOpenRun(patch.records())) {
    const bare = analysis.standard.grouping.groups.at(-1);
    // An empty rule would hide that this group still lacks the rules of `*`, or join those of another branch.
    if (bare?.rules.length === 0 && (analysis.origin?.label || inheritedRules(analysis, bare.agents)))
      return insertAbove(patch, bare, text);
    const open = file.records.findLast((line) => line.directive?.scope === 'group' || line.prefixRole)!;
    patch.insertAfter(open, [emptyRuleFor(analysis, bare?.agents ?? [])]);
  }
  let above = last.index;
  while (patch.vanishes(above)) above--;
  patch.insertAfter(last, above < 0 || file.lines[above]!.kind === 'blank' ? text : ['', ...text]);
}

/** Whether, for any parser, a User-agent line added at the end would join the last group. */
function endsInOpenRun(records: readonly Line[]): boolean {
  const last = records.findLast((line) => line.prefixRole === 'user-agent' || isRule(line.role));
  return last?.prefixRole === 'user-agent';
}

function lastLineBeforeSitemaps({ lines }: RobotsFile): Line | undefined {
  let last = lines.findLast((line) => line.kind !== 'blank');
  while (last?.directive === SITEMAP) {
    let index = last.index;
    while (lines[index]?.directive === SITEMAP || (lines[index]?.kind === 'comment' && !lines[index]!.templated))
      index--;
    if (lines[index] && lines[index]!.kind !== 'blank') break;
    while (lines[index]?.kind === 'blank') index--;
    last = lines[index];
  }
  return last;
}
