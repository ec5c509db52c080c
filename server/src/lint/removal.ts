// The one way in which fixes remove records.
import { emptyRuleFor, endingRules } from '../edits/crawlers/layout';
import { LinePatch } from '../edits/text/linePatch';
import type { Analysis } from '../engine/analysis';
import { isRule, type Line } from '../syntax/line';
import { describeEnding } from './commonFixes';
import type { Fix } from './types';

/** User-agent lines, and the records up to the next one. */
interface Stretch {
  readonly agents: Line[];
  readonly body: Line[];
}

function stretchesOf({ records }: Analysis): Stretch[] {
  const stretches: Stretch[] = [];
  for (const line of records) {
    const last = stretches.at(-1);
    if (line.role !== 'user-agent') last?.body.push(line);
    else if (last?.body.length === 0) last.agents.push(line);
    else stretches.push({ agents: [line], body: [] });
  }
  return stretches;
}

/** What has to stand in for the removed lines, so that the group does not run into the next. */
function endingOf(analysis: Analysis, { agents, body }: Stretch, removed: ReadonlySet<Line>): string[] | undefined {
  const staying = body.filter((line) => !removed.has(line));
  if (staying.length === body.length || staying.some(({ role }) => isRule(role))) return undefined;
  if (body.some(({ role }) => isRule(role))) return [emptyRuleFor(analysis, agents)];
  return staying.every(({ directive }) => directive?.scope === 'file') ? endingRules(analysis, agents) : undefined;
}

/** Comments stay. Where a group would be left with nothing, rules take the place of the lines and end it. */
export function removal(analysis: Analysis, lines: readonly Line[]): Fix {
  const [first] = lines as [Line];
  const name = first.directive?.name ?? first.name;
  const removed = new Set(lines);
  const patch = new LinePatch(analysis.file);
  let title = isRule(first.prefixRole) ? 'Remove this rule' : `Remove this ${name} line`;
  for (const stretch of stretchesOf(analysis)) {
    const ending = endingOf(analysis, stretch, removed);
    const line = ending && stretch.body.find((each) => removed.has(each));
    if (!line) continue;
    patch.setContent(line, ending.join(analysis.file.eol));
    removed.delete(line);
    if (!isRule(first.prefixRole)) title = `Replace ${name} with ${describeEnding(ending)}`;
  }
  for (const line of removed) patch.remove(line);
  return {
    title: lines.length > 1 ? `Remove these ${lines.length} rules` : title,
    edits: patch.edits(),
    removes: lines,
  };
}

/** The same, for a finding that a file may have many of. */
export const removalOf = (analysis: Analysis, line: Line): Fix => {
  let built: Fix | undefined;
  // "Fix all like this" asks for hundreds, and needs only their lines.
  const build = (): Fix => (built ??= removal(analysis, [line]));
  return {
    kind: 'removal',
    removes: [line],
    get title() {
      return build().title;
    },
    get edits() {
      return build().edits;
    },
  };
};
