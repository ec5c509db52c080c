import { replacing } from '../edits/edit';
import { ruleLines, scopedRecords, withHeading } from '../edits/layout';
import { LinePatch } from '../edits/linePatch';
import { delayLines, lastLineOf, type Entry, type Group } from '../policy/groups';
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

/** Whether every parser sees the same group, so that its lines can move. */
const isUndisputed = (group: Group): boolean => group.others.every((line) => line.index > group.agents.at(-1)!.index);

/** What fix-all needs to know about all the groups of one name, worked out once. */
class Merges {
  private readonly firstWithSignature = new Map<string, Group>();
  private readonly hasOneDelay: boolean;

  constructor(entry: Entry) {
    for (const group of entry.groups.toReversed())
      if (isUndisputed(group)) this.firstWithSignature.set(signatureOf(group), group);
    // Parsers choose differently among several delays, and by their order.
    this.hasOneDelay = new Set(entry.groups.flatMap(delayLines).map((line) => line.value)).size <= 1;
  }

  targetFor(group: Group): Group | undefined {
    const target =
      this.hasOneDelay && isUndisputed(group) ? this.firstWithSignature.get(signatureOf(group)) : undefined;
    return target === group ? undefined : target;
  }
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
    let isDisputed: boolean | undefined;
    const merges = new Map<Entry, Merges>();
    const fixesFor = (entry: Entry, group: Group): Fix[] => {
      if (!merges.has(entry)) merges.set(entry, new Merges(entry));
      // Where Google sees other groups than these, no move is the same for everyone.
      isDisputed ??= file.records.some((line) => line.role !== line.googleRole);
      const target = isDisputed ? undefined : merges.get(entry)!.targetFor(group);
      return target ? [mergeFix(context, group, target)] : [];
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
          fixes: () => fixesFor(entry, group),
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
