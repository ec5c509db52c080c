import { findCrawler } from '../../../crawlers/catalogue';
import type { Purpose } from '../../../crawlers/crawler';
import { inheritedRules } from '../../../edits/crawlers/inheritance';
import { endingRules } from '../../../edits/crawlers/layout';
import { LinePatch } from '../../../edits/text/linePatch';
import { Budget } from '../../../engine/budgets';
import { lastLineOf, type Group } from '../../../engine/groups';
import { ruleCount } from '../../../engine/interpretation';
import { matchesEverything, mayOverlap, type Rule } from '../../../engine/matching/rule';
import type { RuleSet } from '../../../engine/matching/ruleSet';
import { witnessesOf } from '../../../engine/matching/witness';
import { clipped, listed } from '../../../english';
import { CRAWLED_BYTES } from '../../../syntax/limits';
import { contentSpan, isRule, valueSpan } from '../../../syntax/line';
import { commentOf, contentOf } from '../../../syntax/parse';
import { namedToken, WILDCARD } from '../../../syntax/tokens';
import { isWildcard, namesOn } from '../../phrases';
import type { Code, Context, Fix, MeaningCheck } from '../../types';

const GENERAL = 'User-agent: *\nDisallow: /print/\n\n';

const code: Code = {
  code: 'wildcard-rules-dropped',
  severity: 'hint',
  description:
    'A named group allows paths that `*` blocks, since its crawlers ignore `*`. It is a warning where the group has no rule at all, or a search or AI crawler gains an admin, account, login, checkout or API path. It is quiet where `*` blocks the site.',
  bad: `${GENERAL}User-agent: GPTBot\nDisallow: /drafts/\n`,
  good: `${GENERAL}User-agent: GPTBot\nDisallow: /\n`,
  fixed: `${GENERAL}User-agent: GPTBot\nDisallow: /drafts/\nDisallow: /print/\n`,
};

const SHOWN = 3;

const PRIVATE_PATH = /^[/*]+(wp-)?(admin(istrator)?|(my-?)?accounts?|log-?in|sign-?in|checkout|api)(\.\w+)?[/*$?]*$/i;
const PUBLISHING: readonly (Purpose | undefined)[] = ['search', 'ai-training', 'ai-search'];

/** The Disallow rules of `*` whose URLs the named rules leave open without saying so. */
function* dropped(context: Context, general: RuleSet, named: RuleSet, among = general.rules): Generator<Rule> {
  const { budget } = context;
  // A copy of the * group, the usual way to keep its rules, needs no matching.
  const copied = named.rules.length > 20 ? new Set(named.rules.map((rule) => rule.line.value)) : undefined;
  for (const rule of among) {
    if (!budget.spend(1)) return;
    if (rule.allow || copied?.has(rule.line.value) || !context.isReliable(rule.line)) continue;
    const isOpened = (witness: string): boolean => {
      const winner = named.winner(witness, budget);
      return (
        (!winner || (winner.allow && matchesEverything(winner) && winner.rank < rule.rank)) &&
        !general.allows(witness, budget)
      );
    };
    if (witnessesOf(rule).some(isOpened)) yield rule;
  }
}

function copyFix(context: Context, group: Group, general: RuleSet, named: RuleSet): Fix[] {
  const { file } = context;
  const inherited = group.rules.length === 0 && inheritedRules(context.analysis, group.agents);
  if (inherited) {
    const edits = new LinePatch(file)
      .insertAfter(lastLineOf(group), endingRules(context.analysis, group.agents))
      .edits();
    return [{ title: `Copy the rules of ${inherited.source} here`, edits }];
  }
  const closing: Rule[] = [];
  let length = file.text.length;
  for (const rule of dropped(context, general, named)) {
    closing.push(rule);
    if ((length += rule.line.next - rule.line.start) > CRAWLED_BYTES) return [];
  }
  // The exceptions come along, unless they would open what the group itself closes.
  const isException = (rule: Rule): boolean =>
    rule.allow &&
    context.budget.spend(closing.length >> 3) &&
    closing.some((other) => other.rank < rule.rank && mayOverlap(rule, other)) &&
    witnessesOf(rule).every((witness) => named.allows(witness));
  const lines = [...closing, ...general.rules.filter(isException)]
    .map((rule) => rule.line)
    .sort((a, b) => a.index - b.index);
  if (context.budget.exhausted) return [];
  const contents = [...new Set(lines.map((line) => contentOf(file, line)))];
  const patch = new LinePatch(file).insertAfter(group.rules.at(-1) ?? lastLineOf(group), contents);
  for (const line of group.rules) if (line.value === '' && !commentOf(file, line)) patch.remove(line);
  return [{ title: 'Copy the rules of * here', edits: patch.edits() }];
}

export const wildcardRulesDropped: MeaningCheck = {
  codes: [code],
  run(context) {
    const interpretation = context.analysis.standard;
    const { groups } = interpretation.grouping;
    if (context.file.dynamic || groups.length < 2) return;
    const general = interpretation.rulesFor(WILDCARD);
    // Beside a closed site, a named group is there to let its crawlers in.
    if (general.closesSite) return;

    let privateRules: readonly Rule[] | undefined;
    for (const group of groups) {
      if (group.rules.length === 1 && group.rules[0]!.value === '/' && group.rules[0]!.role === 'disallow') continue;
      if (group.agents.some(isWildcard)) continue;
      const line = group.agents.find((agent) => {
        const token = namedToken(agent.value);
        return token !== '' && context.isReliable(agent) && !findCrawler(token)?.ignoresWildcardGroup;
      });
      const own = line && interpretation.named(namedToken(line.value))?.groups;
      if (!line || own?.[0] !== group) continue;
      const named = interpretation.rulesOf(own);
      if (!context.budget.spend(own.length > 1 ? named.size : 0)) return;

      const hasNoRule = ruleCount(own) === 0;
      // The group's only rule may be a misspelt one, which has its own diagnostic.
      if (hasNoRule && group.others.some((other) => isRule(context.mistakeIn(other)?.meantAs))) continue;

      const some: Rule[] = [];
      for (const rule of dropped(context, general, named)) if (some.push(rule) > SHOWN) break;
      if (some.length === 0) continue;
      const publishes = group.agents.some((agent) => {
        const crawler = findCrawler(namedToken(agent.value));
        return (
          PUBLISHING.includes(crawler?.purpose) &&
          !crawler?.retired &&
          !crawler?.ignoresWildcardGroup &&
          crawler?.searchEngine !== 'vertical'
        );
      });
      if (publishes) privateRules ??= general.rules.filter((rule) => PRIVATE_PATH.test(rule.text));
      const exposed = publishes ? [...dropped(context, general, named, privateRules)] : [];
      const examples = [...new Map([...exposed, ...some].map((rule) => [rule.text, rule])).values()];
      const paths = examples.slice(0, SHOWN).map((rule) => clipped(rule.line.value, 40));
      const names = listed(namesOn(group.agents));
      context.report(code, line, {
        span: valueSpan(line),
        severity: hasNoRule || exposed.length > 0 ? 'warning' : 'hint',
        message: `${names} can crawl ${listed(examples.length > SHOWN ? [...paths, 'more'] : paths)}, because a crawler with its own group ignores the * rules. Copy those rules here to keep them.`,
        related: examples
          .slice(0, SHOWN)
          .map((rule) => ({ span: contentSpan(rule.line), message: `Does not apply to ${names}.` })),
        fixes: () => copyFix({ ...context, budget: new Budget('check') }, group, general, named),
      });
    }
  },
};
