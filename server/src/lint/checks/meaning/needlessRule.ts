import { hasMarkerBetween } from '../../../edits/text/comments';
import { Budget } from '../../../engine/budgets';
import { overlapsOf } from '../../../engine/compare/difference';
import { otherReadingsNeed, Overlaps } from '../../../engine/compare/overlaps';
import type { Group } from '../../../engine/groups';
import { ruleCount } from '../../../engine/interpretation';
import { compileRule, LONGEST_PATTERN, type Rule } from '../../../engine/matching/rule';
import { STANDARD } from '../../../engine/readings';
import { contentSpan, lineNumber, type Line } from '../../../syntax/line';
import { commentOf, type RobotsFile } from '../../../syntax/parse';
import { namedToken } from '../../../syntax/tokens';
import { removeLine } from '../../commonFixes';
import { effectOf, quoted } from '../../phrases';
import { removalOf } from '../../removal';
import type { Code, Context, Details, Fix, MeaningCheck } from '../../types';

const CART = 'User-agent: *\nDisallow: /cart/\n';

export const overridden: Code = {
  code: 'overridden-rule',
  severity: 'warning',
  description: 'A Disallow can never win, because an Allow that is at least as long matches all of its URLs.',
  bad: `${CART}Allow: /cart/\n`,
  good: `${CART}Allow: /cart/help\n`,
  fixed: 'User-agent: *\nAllow: /cart/\n',
};

const duplicate: Code = {
  code: 'duplicate-rule',
  severity: 'hint',
  hasSafeFix: true,
  description: 'The same rule stands earlier in the group. The fix is safe unless a comment goes with the line.',
  bad: `${CART}Disallow: /cart/\n`,
  good: `${CART}Disallow: /Cart/\n`,
  fixed: CART,
};

const redundant: Code = {
  code: 'redundant-rule',
  severity: 'hint',
  description:
    'A shorter rule already does the same, and removing this one changes no result for any crawler of the group. Fix-all leaves it, since the shorter rule may be there only for a while.',
  bad: `${CART}Disallow: /cart/pay\n`,
  good: `${CART}Allow: /cart/p\nDisallow: /cart/pay\n`,
  fixed: CART,
};

const overlapsIn = (context: Context): Overlaps =>
  new Overlaps(
    context.analysis.standard,
    context.budget,
    ({ line: other }, { line }) => other.section === line.section && context.isReliable(other),
  );

const isComparable = (context: Context, { line }: Rule): boolean =>
  line.value.length <= LONGEST_PATTERN && context.isReliable(line);

function suspectsIn({ rules }: Group, suspects: ReadonlySet<string>): Rule[] {
  // Looking a path up means hashing all of it.
  const outlineOf = (path: string): number => path.length * 128 + path.charCodeAt(path.length >> 1);
  const outlines = new Set([...suspects].map(outlineOf));
  return rules
    .filter(({ value }) => outlines.has(outlineOf(value)) && suspects.has(value))
    .flatMap((line) => compileRule(line, STANDARD));
}

export const overriddenRule: MeaningCheck = {
  codes: [overridden],
  run(context) {
    const {
      analysis: { standard },
      budget,
      file,
      suspects,
    } = context;
    if (suspects?.size === 0) return;
    const overlaps = overlapsIn(context);
    for (const group of standard.grouping.groups) {
      if (!overlaps.isRepeated(group) && !group.rules.some((line) => line.prefixRole === 'allow')) continue;
      const overriderOf = overlaps.overriderFor(group, !file.dynamic);
      const reported = new Set<string>();
      for (const rule of suspects ? suspectsIn(group, suspects) : standard.rulesOfGroup(group).rules) {
        if (budget.exhausted) return;

        const winner = isComparable(context, rule) && overriderOf(rule);
        // A repeat of it is a duplicate.
        if (winner && reported.size < reported.add(`${rule.line.section} ${rule.line.value}`).size)
          reportOverridden(context, rule, winner);
      }
    }
  },
};

export const needlessRule: MeaningCheck = {
  codes: [duplicate, redundant],
  isTidying: true,
  run(context) {
    const { analysis, budget, file } = context;
    const overlaps = overlapsIn(context);
    const isNeededElsewhere = otherReadingsNeed(analysis, budget);
    let room = context.mostHints;
    for (const group of analysis.standard.grouping.groups) {
      if (group.rules.length < 2) continue;
      const { rules } = analysis.standard.rulesOfGroup(group);
      const repeats = findRepeats(context, group, rules);
      const overriderOf = overlaps.overriderFor(group, true);
      for (const [line, first] of repeats) reportDuplicate(context, line, first);
      for (let position = 0; position < rules.length && room > 0 && !budget.exhausted && !file.dynamic; position++) {
        const rule = rules[position]!;
        const { line } = rule;
        // `Allow: /a/index.html` is two rules in one line.
        const isDouble = rule.allow && (rules[position - 1]?.line === line || rules[position + 1]?.line === line);
        const cover = !isDouble && isComparable(context, rule) && !repeats.has(line) && overlaps.coverOf(group, rule);
        if (!cover || overriderOf(rule) || isNeededElsewhere(group, line, cover.line)) continue;
        reportRedundant(context, group, rule, cover.line, repeats);
        room--;
      }
    }
  },
};

/** Each repeated rule, with the first line that says the same. */
function findRepeats(context: Context, group: Group, rules: readonly Rule[]): Map<Line, Line> {
  const repeats = new Map<Line, Line>();
  const seen = { allow: new Map<string, Line>(), disallow: new Map<string, Line>() };
  const isSplitForSome = group.others.some((line) => line.prefixRole === 'user-agent');
  for (const { line } of isSplitForSome ? [] : rules) {
    if (!context.isReliable(line)) continue;
    const earlier = line.role === 'allow' ? seen.allow : seen.disallow;
    const first = earlier.get(line.value);
    if (first?.section !== line.section) earlier.set(line.value, line);
    else if (first !== line) repeats.set(line, first);
  }
  return repeats;
}

function reportOverridden(context: Context, { line, rank }: Rule, winner: Rule): void {
  const why = winner.rank === rank + 1 ? 'is as long, and Allow wins a tie' : 'matches the same URLs and is longer';
  context.report(overridden, line, {
    span: contentSpan(line),
    message: `This rule never blocks anything: the ${quoted(winner.line)} on line ${lineNumber(winner.line)} ${why}. Remove the one that you do not mean.`,
    related: [{ span: contentSpan(winner.line), message: 'This rule wins.' }],
    fixes: () => [removalOf(context.analysis, line)],
  });
}

/** In a larger group, no search is made for an exception, and the message claims none either way. */
const MOST_SEARCHED = 300;

function whyRedundant({ analysis: { standard } }: Context, group: Group, rule: Rule, cover: Line): string {
  const other = `${quoted(cover)} on line ${lineNumber(cover)}`;
  const beside = `The ${other} already has the same effect`;
  const groups = [
    ...new Set(
      group.agents.slice(0, MOST_SEARCHED).flatMap(({ value }) => standard.named(namedToken(value))?.groups ?? group),
    ),
  ];
  if (ruleCount(groups) > MOST_SEARCHED) return beside;
  const rivals = standard
    .rulesOf(groups)
    .ofKind(!rule.allow)
    .filter(({ rank }) => rank > rule.rank);
  const budget = new Budget('offer');
  const [meeting] = overlapsOf([rule], rivals, budget);
  if (!meeting) return budget.exhausted ? beside : `The ${other} already ${effectOf(rule.line)} these URLs`;
  const { line } = meeting.second;
  return `This rule has no effect on URLs that match the longer ${quoted(line)} on line ${lineNumber(line)}, and the ${other} covers the rest`;
}

function reportRedundant(
  context: Context,
  group: Group,
  rule: Rule,
  cover: Line,
  repeats: ReadonlyMap<Line, Line>,
): void {
  const { line } = rule;
  context.report(redundant, line, () => {
    return removable(line, cover, whyRedundant(context, group, rule, cover), () => {
      const lines = [line, ...[...repeats].flatMap(([repeat, first]) => (first === line ? repeat : []))];
      const title = lines.length > 1 ? 'Remove this rule and its repeats' : 'Remove this rule';
      return { title, kind: 'needless', edits: lines.flatMap((each) => removeLine(context.file, each, title).edits) };
    });
  });
}

function reportDuplicate(context: Context, line: Line, first: Line): void {
  context.report(duplicate, line, () =>
    removable(line, first, `Line ${lineNumber(first)} says the same`, () => ({
      ...removeLine(context.file, line, 'Remove this rule'),
      kind: 'needless',
      safe: isBare(context.file, line, first),
    })),
  );
}

const removable = (line: Line, other: Line, reason: string, fix: () => Fix): Details => ({
  span: contentSpan(line),
  message: `${reason}, so you can remove this rule.`,
  tag: 'faded',
  related: [{ span: contentSpan(other), message: 'This rule stays.' }],
  fixes: () => [fix()],
});

/** No comment speaks of the line, and no tool that rewrites a marked block can take its twin away. */
const isBare = (file: RobotsFile, line: Line, twin: Line): boolean =>
  commentOf(file, line) === '' && file.lines[line.index - 1]!.kind !== 'comment' && !hasMarkerBetween(file, twin, line);
