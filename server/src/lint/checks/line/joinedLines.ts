import { endingRules, insertAbove } from '../../../edits/crawlers/layout';
import { headingOf } from '../../../edits/text/comments';
import { LinePatch } from '../../../edits/text/linePatch';
import type { Analysis } from '../../../engine/analysis';
import { isRule, type Line } from '../../../syntax/line';
import { contentOf, parseLine, textOf } from '../../../syntax/parse';
import { isJoined, NEXT_DIRECTIVE, secondDirectiveAt } from '../../../syntax/slips';
import { setLines } from '../../commonFixes';
import { namesOn } from '../../phrases';
import type { Code, Fix, LineCheck } from '../../types';

const code: Code = {
  code: 'joined-lines',
  severity: 'warning',
  description: 'Two directives stand on one line, so the second is read as part of the first.',
  bad: 'User-agent: * Disallow: /cart/\n',
  good: 'User-agent: *\nDisallow: /wiki/Sitemap:Help\n',
  fixed: 'User-agent: *\nDisallow: /cart/\n',
};

export const joinedLines: LineCheck = {
  codes: [code],
  part: 'line-break',
  run(context) {
    for (const line of context.file.notableLines) {
      const at = line.directive ? secondDirectiveAt(line) : -1;
      if (at < 0) continue;
      context.flag(line, {
        code,
        span: { start: line.valueStart + at, end: line.contentEnd },
        message: `Crawlers read this as part of the ${line.directive!.name} value, not as a directive of its own. Put it on a new line.`,
        fixes: () => fixesFor(context.analysis, line),
      });
    }
  },
};

function fixesFor(analysis: Analysis, line: Line): Fix[] {
  const contents = contentOf(analysis.file, line)
    .split(NEXT_DIRECTIVE)
    .map((content) => content.trim());
  const split = setLines(analysis.file, line, contents, `Split into ${contents.length} lines`);
  const apart = line.role === 'user-agent' && contents.some((content) => isRule(parseLine(content).role));
  return [...(apart ? ownGroupFix(analysis, line, contents) : []), { ...split, kind: 'split' }];
}

/** `User-agent: GPTBot Disallow: /` is a whole group. Split where it stands, its rule would reach the names above it. */
function ownGroupFix(analysis: Analysis, line: Line, contents: readonly string[]): Fix[] {
  const { file, records } = analysis;
  const group = analysis.standard.grouping.groups.find(({ agents }) => agents.includes(line))!;
  const above = group.agents.filter((agent) => agent.index < line.index && !isJoined(agent));
  if (above.length === 0 || line.section !== group.agents[0]!.section) return [];
  const whole = [...contents.slice(0, -1), contents.at(-1)! + file.text.slice(line.contentEnd, line.end)];
  const patch = new LinePatch(file).removeWithComment(line);
  const below = records.slice(records.indexOf(line) + 1).find((record) => record.role && !isJoined(record));
  if (below && isRule(below.role)) {
    // The rules below were written for the names above, so it is this line that has to move.
    const heading = headingOf(file, line);
    for (const comment of heading) patch.removeWithComment(comment);
    insertAbove(patch, group, [...heading.map((comment) => textOf(file, comment)), ...whole]);
  } else {
    const last = records.findLast(
      (record) => record.index < line.index && record.directive?.scope === 'group' && !isJoined(record),
    )!;
    patch.insertAfter(last, [
      ...endingRules(analysis, above),
      ...(file.lines[last.index + 1]!.kind === 'blank' ? [] : ['']),
    ]);
    patch.insertAfter(line, whole);
  }
  const [name = 'it'] = namesOn([parseLine(contents[0]!)]);
  return [{ title: `Give ${name} a group of its own`, edits: patch.edits() }];
}
