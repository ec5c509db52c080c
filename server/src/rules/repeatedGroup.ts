import { replacing } from '../edits/edit';
import { ruleLines, scopedRecords, withHeading } from '../edits/layout';
import { LinePatch } from '../edits/linePatch';
import { delayLines, lastLineOf, splitterOf, type Group } from '../policy/groups';
import { valueSpan, type Line } from '../syntax/line';
import { commentOf, textOf } from '../syntax/parse';
import { namedToken, WILDCARD } from '../syntax/tokens';
import type { Check, Code, Context, Fix } from './check';
import { crawlerFix } from './fixes';
import { lineNumber, namesOn } from './phrases';

const code: Code = {
  code: 'repeated-group',
  severity: 'hint',
  hasSafeFix: true,
  description:
    'One token heads several groups, which crawlers merge. Fix-all merges those that name the same crawlers.',
  bad: 'User-agent: *\nDisallow: /cart/\n\nUser-agent: *\nDisallow: /print/\n',
  good: 'User-agent: *\nDisallow: /cart/\nDisallow: /print/\n',
  fixed: 'User-agent: *\nDisallow: /cart/\nDisallow: /print/\n',
};

const signatureOf = (group: Group): string =>
  [...new Set(group.agents.map((line) => line.value.toLowerCase()))].sort().join('\n');

/** For each group that can move, the first group that names the same crawlers. */
function findTargets({ analysis }: Context): Map<Group, Group> {
  const targets = new Map<Group, Group>();
  // Where Google sees other groups than these, no move is the same for everyone.
  if (analysis.standard.grouping.hasDisputedName) return targets;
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
  const body = new Set([...ruleLines(group), ...scopedRecords(file, group)]);
  const end = [...body].reduce((last, line) => Math.max(last, line.index), group.agents.at(-1)!.index);
  const moved: string[] = [];
  const patch = new LinePatch(file);
  for (const line of file.lines.slice(withHeading(file, group.agents[0]!).index, end + 1)) {
    if (body.has(line) || line.kind === 'comment') moved.push(textOf(file, line));
    else if (line.role === 'user-agent' && commentOf(file, line)) moved.push(commentOf(file, line));
    else if (line.role !== 'user-agent' && line.kind !== 'blank') continue;
    patch.removeWithComment(line);
  }
  const { next } = lastLineOf(target);
  const insertion = replacing({ start: next, end: next }, moved.map((text) => text + file.eol).join(''));
  return {
    title: `Merge into the group on line ${lineNumber(target.agents[0]!)}`,
    edits: [insertion, ...patch.edits()],
    safe: true,
  };
}

export const repeatedGroup: Check = {
  codes: [code],
  run(context) {
    const { analysis, file } = context;
    const policy = analysis.standard;
    if (file.dynamic) return;
    const firstLines = new Map<string, Line>();
    let targets: Map<Group, Group> | undefined;
    // All the tokens of a group share one fix.
    const fixes = new Map<Group, Fix[]>();
    const fixesFor = (group: Group): Fix[] => {
      const target = (targets ??= findTargets(context)).get(group);
      if (!fixes.has(group)) fixes.set(group, target ? [mergeFix(context, group, target)] : []);
      return fixes.get(group)!;
    };

    for (const group of policy.grouping.groups) {
      for (const line of group.agents) {
        const entry = policy.entry(namedToken(line.value));
        if (!entry || entry.groups.length < 2 || !context.isPlain(line)) continue;
        // `Sogou` and `Sogou web spider` share an entry, but are not one token.
        const token = namedToken(line.value).toLowerCase();
        const first = firstLines.get(token) ?? line;
        firstLines.set(token, first);
        if (first.index >= group.agents[0]!.index) continue;
        const [name = ''] = namesOn([line]);
        context.report(code, line, {
          span: valueSpan(line),
          message: `${name} also heads the group on line ${lineNumber(first)}. Crawlers merge the two; one group is easier to read.`,
          related: [{ span: valueSpan(first), message: 'Its first group.' }],
          fixes: () => fixesFor(group),
          lastResort: () =>
            name === WILDCARD
              ? []
              : crawlerFix(
                  analysis,
                  { action: 'regroup', tokens: [name] },
                  `Gather the rules of ${name} in one group of its own`,
                ),
        });
      }
    }
  },
};
