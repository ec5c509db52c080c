import { TRAINING_SET, TRAINING_TOKEN } from '../../../crawlers/training';
import { accessOf } from '../../../engine/access';
import { losses } from '../../../engine/compare/difference';
import { optOutFor, OVERRIDERS, overridingRules } from '../../../engine/optOut';
import { agreeing, counted, listed } from '../../../english';
import { lineNumber, valueSpan } from '../../../syntax/line';
import { WILDCARD } from '../../../syntax/tokens';
import { crawlerFix } from '../../commonFixes';
import type { Code, Context, MeaningCheck } from '../../types';

const SHARED = TRAINING_TOKEN.token;
const blocking = (token: string): string => `User-agent: ${token}\nDisallow: /\n`;

const overridden: Code = {
  code: 'training-opt-out-overridden',
  severity: 'warning',
  description: `\`${SHARED}\` blocks a path that a ClaudeBot or Google-Extended group allows. That group comes first.`,
  bad: `${blocking(SHARED)}\nUser-agent: ClaudeBot\nAllow: /\n`,
  good: blocking(SHARED),
  fixed: `${blocking(SHARED)}\n${blocking('ClaudeBot')}`,
};

const incomplete: Code = {
  code: 'training-opt-out-incomplete',
  severity: 'information',
  description:
    'Two or more crawlers for AI training are blocked, and others of that set are not. The fix adds the rest.',
  bad: `${blocking('GPTBot')}\n${blocking('ClaudeBot')}`,
  good: blocking('GPTBot'),
};

export const trainingOptOut: MeaningCheck = {
  codes: [overridden, incomplete],
  run(context) {
    if (context.file.dynamic) return;
    for (const token of context.analysis.standard.named(SHARED) ? OVERRIDERS : []) reportIfOverriding(context, token);
    reportIfIncomplete(context);
  },
};

function reportIfOverriding(context: Context, token: string): void {
  const { analysis, budget } = context;
  const [own, optOut] = [overridingRules(analysis, token), optOutFor(analysis, token)];
  const [witness] = own ? losses(own, optOut, budget) : [];
  if (!own || witness === undefined) return;

  const [line, shared] = [token, SHARED].map((each) => analysis.readBy(token).named(each)!.agents[0]!);
  context.report(overridden, line!, {
    span: valueSpan(line!),
    message: `${token} follows this group instead of the opt-out on line ${lineNumber(shared!)}, so it can still use pages for AI training. Give it the same rules.`,
    related: [{ span: valueSpan(shared!), message: 'The opt-out.' }],
    fixes: () =>
      optOut.blocks === 'everything'
        ? crawlerFix(analysis, { action: 'block', tokens: [token] }, `Block ${token}`)
        : crawlerFix(
            analysis,
            { action: 'match', tokens: [token], model: SHARED },
            `Give ${token} the rules of the opt-out`,
          ),
  });
}

function reportIfIncomplete(context: Context): void {
  const { analysis } = context;
  const isBlocked = (token: string): boolean => accessOf(analysis, token).status === 'blocked';
  const blocked = TRAINING_SET.filter((token) => analysis.standard.named(token) && isBlocked(token));
  if (blocked.length < 2 || analysis.standard.rulesFor(WILDCARD).closesSite) return;
  // The shared token speaks for these, and a group of their own is the business of the other code.
  const isCovered = (token: string): boolean => OVERRIDERS.includes(token) && blocked.includes(SHARED);
  const rest = TRAINING_SET.filter((token) => !isBlocked(token) && !isCovered(token));
  if (rest.length === 0) return;
  const lines = blocked.map((token) => analysis.standard.named(token)!.agents[0]!);
  const line = lines.reduce((a, b) => (b.index < a.index ? b : a));
  context.report(incomplete, line, {
    span: valueSpan(line),
    message: `This file blocks ${listed(blocked, 2)}, but not ${listed(rest)}. To opt out of AI training fully, block ${agreeing(rest, 'that', 'those')} too.`,
    fixes: () => {
      const cost = rest.includes('Google-Extended') ? ' (ends Gemini grounding)' : '';
      return crawlerFix(
        analysis,
        { action: 'block', tokens: rest },
        `Block the other ${counted(rest.length, 'AI training crawler')}${cost}`,
        'loss',
      );
    },
  });
}
