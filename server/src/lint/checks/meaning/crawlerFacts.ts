import { findCrawler } from '../../../crawlers/catalogue';
import type { Crawler } from '../../../crawlers/crawler';
import { LinePatch } from '../../../edits/text/linePatch';
import { accessOf, followersIn } from '../../../engine/access';
import { valueSpan, type Line } from '../../../syntax/line';
import { namedToken } from '../../../syntax/tokens';
import type { Code, Context, Fix, MeaningCheck } from '../../types';

const retiredToken: Code = {
  code: 'retired-token',
  severity: 'hint',
  description:
    'The operator has retired the token. It is struck through unless a crawler still falls back to it. The fix is never offered for a main search engine or its image and news crawlers.',
  bad: 'User-agent: anthropic-ai\nDisallow: /\n',
  good: 'User-agent: ClaudeBot\nDisallow: /\n',
  fixed: 'User-agent: anthropic-ai\nUser-agent: ClaudeBot\nDisallow: /\n',
};

const ignoresRobots: Code = {
  code: 'crawler-ignores-robots',
  severity: 'information',
  description:
    'The rules limit a crawler whose operator says that it does not obey them. A server rule is offered instead.',
  bad: 'User-agent: Perplexity-User\nDisallow: /\n',
  good: 'User-agent: PerplexityBot\nDisallow: /\n',
};

function successorFix({ analysis, file }: Context, line: Line, retired: Crawler): Fix[] {
  const successor = findCrawler(retired.replacedBy ?? '');
  const interpretation = analysis.standard;
  if (
    !successor ||
    successor.searchEngine ||
    successor.obeysRobots === 'no' ||
    interpretation.named(successor.token) ||
    file.dynamic
  )
    return [];
  const edits = new LinePatch(file).insertAfter(line, [`User-agent: ${successor.token}`]).edits();
  return [{ title: `Give ${successor.token} the same rules`, edits }];
}

export const crawlerFacts: MeaningCheck = {
  codes: [retiredToken, ignoresRobots],
  run(context) {
    const { analysis, file } = context;
    for (const line of file.notableLines) {
      const crawler =
        line.role === 'user-agent' && context.isReliable(line) ? findCrawler(namedToken(line.value)) : undefined;
      if (!crawler) continue;
      const { token, operator, replacedBy } = crawler;
      if (crawler.retired) {
        const [reader] = followersIn(analysis, token);
        const advice = replacedBy
          ? ` Its successor is ${replacedBy}${analysis.standard.named(replacedBy) ? ', which this file names too' : ''}.`
          : '';
        context.report(retiredToken, line, {
          span: valueSpan(line),
          message: `${token} is no longer in use${reader ? `, but ${reader.token} obeys this group, as it has none of its own.` : `.${advice}`}`,
          tag: reader ? undefined : 'struck',
          fixes: () => successorFix(context, line, crawler),
        });
      } else if (
        crawler.obeysRobots === 'no' &&
        !file.dynamic &&
        ['blocked', 'limited'].includes(accessOf(analysis, token).status)
      ) {
        context.report(ignoresRobots, line, {
          span: valueSpan(line),
          message: `${operator} says that ${token} does not obey robots.txt, so these rules will not stop it. Block it with a server rule (403) instead.`,
          offer: { kind: 'server-block', token },
        });
      }
    }
  },
};
