import type { Budget } from '../policy/budget';
import type { Group } from '../policy/groups';
import type { Policy } from '../policy/policy';
import { GOOGLE } from '../policy/reading';
import { compileRule, mayOverlap, type Rule } from '../policy/rule';
import { strongest, type RuleSet } from '../policy/ruleSet';
import { readsAlike } from '../policy/url';
import { covers, witnessesOf } from '../policy/witness';
import { contentSpan, type Line } from '../syntax/line';
import { namedToken } from '../syntax/tokens';
import type { Check, Code, Context } from './check';
import { removeLine } from './fixes';
import { effectOf, lineNumber, quoted } from './phrases';

const CART = 'User-agent: *\nDisallow: /cart/\n';

const overridden: Code = {
  code: 'overridden-rule',
  severity: 'warning',
  description: 'A Disallow can never win, because an Allow that is at least as long matches all of its URLs.',
  bad: `${CART}Allow: /cart/\n`,
  good: `${CART}Allow: /cart/help\n`,
};

const duplicate: Code = {
  code: 'duplicate-rule',
  severity: 'hint',
  hasSafeFix: true,
  description: 'The same rule stands earlier in the group.',
  bad: `${CART}Disallow: /cart/\n`,
  good: `${CART}Disallow: /Cart/\n`,
  fixed: CART,
};

const redundant: Code = {
  code: 'redundant-rule',
  severity: 'hint',
  hasSafeFix: true,
  description:
    'A shorter rule already does the same, and removing this one changes no verdict for any crawler of the group.',
  bad: `${CART}Disallow: /cart/pay\n`,
  good: `${CART}Allow: /cart/p\nDisallow: /cart/pay\n`,
  fixed: CART,
};

/** No URL is this long, and comparing such patterns with each other is slow. */
const LONGEST_PATTERN = 4_000;

/** Compares the rules of each group under one reading. */
class Comparer {
  private readonly repeated = new Set<Group>();
  private repeatedRules: RuleSet | undefined;

  constructor(
    private readonly policy: Policy,
    private readonly budget: Budget,
  ) {
    for (const { groups } of policy.grouping.entries.values()) {
      if (groups.length > 1) for (const group of groups) this.repeated.add(group);
    }
  }

  isRepeated(group: Group): boolean {
    return this.repeated.has(group);
  }

  /** The rules that every crawler of the group obeys. */
  sharedRules(group: Group): RuleSet {
    if (!this.repeated.has(group)) return this.policy.rulesOfGroup(group);
    const [entry, ...others] = group.agents.map((line) => this.policy.entry(namedToken(line.value)));
    const isAlike = (other: typeof entry): boolean =>
      other === entry ||
      (other?.groups.length === entry?.groups.length &&
        this.budget.spend(other!.groups.length) &&
        other!.groups.every((each, index) => each === entry!.groups[index]));
    return entry && others.every(isAlike) ? this.policy.rulesOf(entry.groups) : this.policy.rulesOfGroup(group);
  }

  /** Whether an opposite rule could win somewhere once `rule` has gone and only `cover` is left. */
  isShield(group: Group, rule: Rule, cover: Rule): boolean {
    // Counting all repeated groups as merged errs on the safe side, and stays linear.
    const merged = this.repeated.has(group)
      ? (this.repeatedRules ??= this.policy.rulesOf([...this.repeated]))
      : this.policy.rulesOfGroup(group);
    const opposites = merged.ofKind(!rule.allow);
    if (!this.budget.spend(opposites.length >> 3)) return true;
    return opposites.some((other) => other.rank > cover.rank && other.rank < rule.rank && mayOverlap(other, rule));
  }
}

export const needlessRule: Check = {
  codes: [overridden, duplicate, redundant],
  run(context) {
    const { analysis, budget, file } = context;
    const standard = new Comparer(analysis.standard, budget);
    const isNeededByGoogle = googleCheck(context);

    for (const group of analysis.standard.grouping.groups) {
      if (group.rules.length < 2 && !standard.isRepeated(group)) continue;
      const shared = file.dynamic ? analysis.standard.rulesOfGroup(group) : standard.sharedRules(group);
      if (shared.size < 2) continue;
      const [top, bottom] = [group.agents[0]!.index, group.rules.at(-1)?.index ?? 0];
      const own = analysis.standard.rulesOfGroup(group).rules;
      const repeats = findRepeats(context, group);
      const coverOf = new Map<Line, Line>();

      for (let position = 0; position < own.length && !budget.exhausted; position++) {
        const rule = own[position]!;
        const { line } = rule;
        // `Allow: /a/index.html` is two rules in one line.
        const isDouble = own[position - 1]?.line === line || own[position + 1]?.line === line;
        if (isDouble || line.value.length > LONGEST_PATTERN || repeats.has(line) || !context.isPlain(line)) continue;
        // A plain prefix needs no witness to be built; what it finds in excess is dropped below.
        const matching = shared.matching(
          rule.parts.length === 0 && rule.prefix ? rule.prefix : witnessesOf(rule)[0]!,
          budget,
        );
        if (matching.length < 2) continue;
        const wider = matching.filter(
          (other) =>
            other.line !== line &&
            other.line.section === line.section &&
            context.isPlain(other.line) &&
            ((rule.prefix !== '' && !other.anchored) || covers(other, rule)),
        );

        const winner = rule.allow
          ? undefined
          : strongest(wider.filter((other) => other.allow && other.rank > rule.rank));
        if (winner) {
          const why =
            winner.rank === rule.rank + 1 ? 'is as long, and Allow wins a tie' : 'matches the same URLs and is longer';
          context.report(overridden, line, {
            span: contentSpan(line),
            message: `This rule never blocks anything: the ${quoted(winner.line)} on line ${lineNumber(winner.line)} ${why}. Remove the one that you do not mean.`,
            related: [{ span: contentSpan(winner.line), message: 'This rule wins.' }],
          });
          continue;
        }

        const isCover = (other: Rule): boolean =>
          other.allow === rule.allow && other.rank < rule.rank && other.line.index > top && other.line.index <= bottom;
        const cover = file.dynamic ? undefined : strongest(wider.filter(isCover));
        if (!cover || standard.isShield(group, rule, cover) || isNeededByGoogle(group, line, cover.line)) continue;
        reportRedundant(context, line, cover.line);
        coverOf.set(line, cover.line);
      }

      for (const [line, first] of repeats) {
        const cover = coverOf.get(first);
        if (cover) reportRedundant(context, line, cover);
        else reportRemovable(context, duplicate, line, first, `Line ${lineNumber(first)} says the same`);
      }
    }
  },
};

/** Google measures and compares some patterns differently, so a rule must be redundant for it too. */
function googleCheck({ analysis, budget, file }: Context): (group: Group, line: Line, cover: Line) => boolean {
  let comparer: Comparer | undefined;
  let differences: 'none' | 'patterns' | 'groups' | undefined;
  return (group, line, coverLine) => {
    differences ??= file.records.some((each) => each.role !== each.googleRole || each.value !== each.googleValue)
      ? 'groups'
      : file.records.every((each) => !each.role || each.role === 'user-agent' || readsAlike(each.value))
        ? 'none'
        : 'patterns';
    if (differences !== 'patterns') return differences === 'groups';
    const policy = analysis.under(GOOGLE);
    comparer ??= new Comparer(policy, budget);
    const [rule] = compileRule(line, GOOGLE);
    if (!rule) return false;
    const cover = compileRule(coverLine, GOOGLE).find((each) => covers(each, rule));
    return !cover || cover.rank >= rule.rank || comparer.isShield(policy.grouping.groups[group.index]!, rule, cover);
  };
}

/** Each repeated rule, with the first line that says the same. */
function findRepeats(context: Context, group: Group): Map<Line, Line> {
  const repeats = new Map<Line, Line>();
  if (group.rules.length < 2) return repeats;
  const seen = { allow: new Map<string, Line>(), disallow: new Map<string, Line>() };
  const googleOnlyAgents = group.others.some((line) => line.googleRole === 'user-agent');
  for (const line of googleOnlyAgents ? [] : group.rules) {
    if (line.value === '' || !context.isPlain(line)) continue;
    const earlier = line.role === 'allow' ? seen.allow : seen.disallow;
    const first = earlier.get(line.value);
    if (first?.section !== line.section) {
      earlier.set(line.value, line);
      continue;
    }
    repeats.set(line, first);
  }
  return repeats;
}

function reportRedundant(context: Context, line: Line, cover: Line): void {
  reportRemovable(
    context,
    redundant,
    line,
    cover,
    `The ${quoted(cover)} on line ${lineNumber(cover)} already ${effectOf(line)} these URLs`,
  );
}

function reportRemovable(context: Context, code: Code, line: Line, other: Line, reason: string): void {
  context.report(code, line, {
    span: contentSpan(line),
    message: `${reason}, so you can remove this rule.`,
    tag: 'faded',
    related: [{ span: contentSpan(other), message: 'This rule stays.' }],
    fixes: () => [{ ...removeLine(context.file, line, 'Remove this rule'), safe: true }],
  });
}
