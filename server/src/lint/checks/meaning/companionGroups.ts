import { CRAWLERS } from '../../../crawlers/catalogue';
import type { CrawlerEdit } from '../../../edits/crawlers/crawlerEdit';
import { isLineOf } from '../../../edits/crawlers/ownership';
import { accessOf, type Access } from '../../../engine/access';
import { losesNothing, sameVerdicts } from '../../../engine/compare/difference';
import { valueSpan } from '../../../syntax/line';
import { WILDCARD } from '../../../syntax/tokens';
import { crawlerFix } from '../../commonFixes';
import type { Code, Context, MeaningCheck } from '../../types';

const BOTH = 'User-agent: Diffbot\nDisallow: /\n\nUser-agent: Diffbot-User\nDisallow: /\n';

const missing: Code = {
  code: 'missing-companion-group',
  severity: 'warning',
  description:
    'One of two tokens that their operator says to address together, Diffbot and Diffbot-User, is blocked, limited or slowed by its own group, and the other is not. Quiet where `*` already does as much, or where the other has rules of its own.',
  bad: 'User-agent: Diffbot\nDisallow: /\n',
  good: 'User-agent: GPTBot\nDisallow: /\n',
  fixed: BOTH,
};

const shared: Code = {
  code: 'shared-companion-group',
  severity: 'hint',
  description: 'Both tokens stand in one group. That is valid, but their operator lists them apart.',
  bad: 'User-agent: Diffbot\nUser-agent: Diffbot-User\nDisallow: /\n',
  good: BOTH,
  fixed: BOTH,
};

const PAIRS = CRAWLERS.filter((crawler) => crawler.companion);

export const companionGroups: MeaningCheck = {
  codes: [missing, shared],
  run(context) {
    const { analysis, file } = context;
    if (file.dynamic) return;
    for (const { token, operator, companion = '' } of PAIRS) {
      const entry = analysis.standard.named(token);
      const line = entry?.agents.find((agent) => isLineOf(agent, token) && context.isReliable(agent));
      if (!entry || !line) continue;
      const other = analysis.standard.named(companion);

      const gap = shortfall(context, accessOf(analysis, token), accessOf(analysis, companion), companion);
      if (gap && (!other || isOnlySlowed(context, companion))) {
        context.report(missing, line, {
          span: valueSpan(line),
          message: `${token} is ${gap.status === 'limited' ? 'partly blocked' : gap.status}, but ${companion} is not: ${operator} has two crawlers, and each needs its own group. ${other ? `That of ${companion} only slows it.` : `Add one for ${companion}.`}`,
          fixes: () =>
            crawlerFix(analysis, gap.edit, other ? `Treat ${companion} like ${token}` : `Add a group for ${companion}`),
        });
      } else if (
        other &&
        other.agents[0]!.index < line.index &&
        entry.groups.some((group) => other.groups.includes(group))
      ) {
        context.report(shared, line, {
          span: valueSpan(line),
          message: `${companion} and ${token} share a group. That is valid, but ${operator} lists them apart, with one group for each.`,
          fixes: () => crawlerFix(analysis, { action: 'regroup', tokens: [token] }, `Give ${token} a group of its own`),
        });
      }
    }
  },
};

/** A group with a delay and the rules of `*` is no decision on what its crawler can crawl. */
function isOnlySlowed({ analysis: { standard }, budget }: Context, token: string): boolean {
  return (
    standard.named(token)?.delay !== undefined &&
    sameVerdicts(standard.rulesFor(token), standard.rulesFor(WILDCARD), budget) === 'proved'
  );
}

/** How the companion is treated more leniently, and the edit that evens it out. */
function shortfall(
  context: Context,
  strict: Access,
  lenient: Access,
  companion: string,
): { status: string; edit: CrawlerEdit } | undefined {
  const tokens = [companion];
  if (lenient.status === 'blocked' || lenient.status === 'unknown') return undefined;
  if (strict.status === 'blocked') return { status: 'blocked', edit: { action: 'block', tokens } };
  const edit: CrawlerEdit = { action: 'match', tokens, model: strict.chosen.name };
  if (losesNothing(lenient.rules, strict.rules, context.budget) === 'disproved') return { status: 'limited', edit };
  const hasOwnDelay = lenient.chosen.via === 'own' && lenient.delay !== undefined;
  return strict.delay && !hasOwnDelay && strict.delay > (lenient.delay ?? 0)
    ? { status: 'slowed', edit: { action: 'slow', tokens, delay: strict.delay } }
    : undefined;
}
