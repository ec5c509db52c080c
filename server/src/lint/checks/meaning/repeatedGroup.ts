import { linesOfGroup } from '../../../edits/crawlers/layout';
import { footOf, hasMarkerBetween } from '../../../edits/text/comments';
import { replacing } from '../../../edits/text/edit';
import { LinePatch } from '../../../edits/text/linePatch';
import { delayLines, lastLineOf, splitterOf, type Group, type NamedGroups } from '../../../engine/groups';
import { lineNumber, valueSpan, type Line } from '../../../syntax/line';
import { commentOf, textOf } from '../../../syntax/parse';
import { namedToken, WILDCARD } from '../../../syntax/tokens';
import { crawlerFix } from '../../commonFixes';
import { namesOn } from '../../phrases';
import type { Code, Context, Fix, MeaningCheck } from '../../types';

const code: Code = {
  code: 'repeated-group',
  severity: 'hint',
  description:
    'One token heads several groups, which crawlers merge. No fix moves lines into or out of a block that a tool has marked, such as `# START YOAST BLOCK`.',
  bad: 'User-agent: *\nDisallow: /cart/\n\nUser-agent: *\nDisallow: /print/\n',
  good: 'User-agent: *\nDisallow: /cart/\nDisallow: /print/\n',
  fixed: 'User-agent: *\nDisallow: /cart/\nDisallow: /print/\n',
};

const signatureOf = (group: Group): string =>
  [...new Set(group.agents.map((line) => line.value.toLowerCase()))].sort().join('\n');

/** For each group that can move, the first group that names the same crawlers. */
function findTargets({ analysis }: Context): Map<Group, Group> {
  const targets = new Map<Group, Group>();
  // Where some parser sees other groups than these, no move is the same for everyone.
  if (analysis.standard.grouping.hasPrefixName) return targets;
  const alike = new Map<string, Group[]>();
  for (const group of analysis.standard.grouping.groups.filter((each) => !splitterOf(each))) {
    const signature = signatureOf(group);
    if (!alike.get(signature)?.push(group)) alike.set(signature, [group]);
  }
  for (const groups of alike.values()) {
    // Parsers choose differently among several delays, and by their order.
    if (new Set(groups.flatMap(delayLines).map((line) => line.value)).size > 1) continue;
    for (const group of groups.slice(1)) targets.set(group, groups[0]!);
  }
  return targets;
}

function mergeFix({ file }: Context, group: Group, target: Group): Fix {
  const moved: string[] = [];
  const patch = new LinePatch(file);
  for (const line of linesOfGroup(file, group)) {
    const text = line.role === 'user-agent' ? commentOf(file, line) : textOf(file, line);
    if (text) moved.push(text);
    patch.removeWithComment(line);
  }
  const last = lastLineOf(target);
  const { next } = footOf(file, last).at(-1) ?? last;
  const insertion = replacing({ start: next, end: next }, moved.map((text) => text + file.eol).join(''));
  return {
    title: `Merge into the group on line ${lineNumber(target.agents[0]!)}`,
    edits: [insertion, ...patch.edits()],
  };
}

export const repeatedGroup: MeaningCheck = {
  codes: [code],
  run(context) {
    const { analysis, file } = context;
    const interpretation = analysis.standard;
    if (file.dynamic) return;
    const firstLines = new Map<string, Line>();
    let targets: Map<Group, Group> | undefined;
    const fixesFor = (group: Group, name: string, { agents }: NamedGroups): Fix[] => {
      if (hasMarkerBetween(file, agents[0]!, lastLineOf(group))) return [];
      const target = (targets ??= findTargets(context)).get(group);
      if (target) return [mergeFix(context, group, target)];
      if (name === WILDCARD || hasMarkerBetween(file, agents[0]!, agents.at(-1)!)) return [];
      return crawlerFix(analysis, { action: 'regroup', tokens: [name] }, `Merge the rules of ${name} into one group`);
    };

    for (const group of interpretation.grouping.groups) {
      for (const line of group.agents) {
        const entry = interpretation.named(namedToken(line.value));
        if (!entry || entry.groups.length < 2 || !context.isReliable(line)) continue;
        // `Sogou` and `Sogou web spider` share an entry, but are not one token.
        const token = namedToken(line.value).toLowerCase();
        const first = firstLines.get(token) ?? line;
        firstLines.set(token, first);
        if (first.index >= group.agents[0]!.index) continue;
        const [name = ''] = namesOn([line]);
        context.report(code, line, {
          span: valueSpan(line),
          message: `${name} already has a group on line ${lineNumber(first)}. Crawlers merge the two; one group is easier to read.`,
          related: [{ span: valueSpan(first), message: 'Its first group.' }],
          fixes: () => fixesFor(group, name, entry),
        });
      }
    }
  },
};
