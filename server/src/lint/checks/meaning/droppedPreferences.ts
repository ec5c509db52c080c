import { findCrawler } from '../../../crawlers/catalogue';
import { distinctContents } from '../../../edits/crawlers/layout';
import { LinePatch } from '../../../edits/text/linePatch';
import { accessOf } from '../../../engine/access';
import { preferencesIn } from '../../../engine/groups';
import { listed } from '../../../english';
import { contentSpan, valueSpan } from '../../../syntax/line';
import { namedToken, WILDCARD } from '../../../syntax/tokens';
import { namesOn, quoted } from '../../phrases';
import type { Code, MeaningCheck } from '../../types';

const GENERAL = 'User-agent: *\nContent-Signal: ai-train=no\nAllow: /\n\n';

const code: Code = {
  code: 'preferences-dropped',
  severity: 'information',
  description:
    'The `*` group has a Content-Signal or Content-Usage line, and a named group that can crawl something has none, so its crawlers are told no preference.',
  bad: `${GENERAL}User-agent: GPTBot\nAllow: /\n`,
  good: `${GENERAL}User-agent: GPTBot\nDisallow: /\n`,
  fixed: `${GENERAL}User-agent: GPTBot\nContent-Signal: ai-train=no\nAllow: /\n`,
};

export const droppedPreferences: MeaningCheck = {
  codes: [code],
  run(context) {
    const { analysis, file, budget } = context;
    const { standard } = analysis;
    const general = preferencesIn(standard.groupsFor(WILDCARD).groups);
    if (general.length === 0 || file.dynamic) return;
    for (const group of standard.grouping.groups) {
      const shedding = group.agents.filter((line) => {
        const token = namedToken(line.value);
        const groups = standard.named(token)?.groups ?? [];
        if (groups[0] !== group || !context.isReliable(line) || findCrawler(token)?.ignoresWildcardGroup) return false;
        return (
          budget.spend(groups.length) &&
          preferencesIn(groups).length === 0 &&
          accessOf(analysis, token).status !== 'blocked'
        );
      });
      const [line] = shedding;
      if (!line) continue;
      context.report(code, line, {
        span: valueSpan(line),
        message: `"${quoted(general[0]!)}" doesn't apply to ${listed(namesOn(shedding))}, because a crawler with its own group ignores the * group. Copy it here.`,
        related: [
          { span: contentSpan(general[0]!), message: 'This line applies only to crawlers that follow the * rules.' },
        ],
        fixes: () => [
          {
            title: 'Copy the preferences of *',
            edits: new LinePatch(file).insertAfter(group.agents.at(-1)!, distinctContents(file, general)).edits(),
          },
        ],
      });
    }
  },
};
