import { LinePatch } from '../../../edits/text/linePatch';
import { contentSpan, isRule } from '../../../syntax/line';
import type { Code, MeaningCheck } from '../../types';

const code: Code = {
  code: 'rule-outside-group',
  severity: 'error',
  description: 'Rules stand above the first User-agent line, where they apply to nobody.',
  bad: 'Disallow: /cart/\nDisallow: /print/\n',
  good: 'Sitemap: https://example.com/sitemap.xml\nUser-agent: *\nDisallow: /cart/\n',
  fixed: 'User-agent: *\nDisallow: /cart/\nDisallow: /print/\n',
};

export const ruleOutsideGroup: MeaningCheck = {
  codes: [code],
  run(context) {
    const { file } = context;
    const { preamble } = context.analysis.standard.grouping;
    const strays = preamble.filter((line) => isRule(line.role) && line.value !== '');
    const [first] = strays;
    if (!first || first.section > 0) return;
    // A broken User-agent line has its own diagnostic, and may not have meant *.
    if (file.lines.slice(0, first.index).some((line) => context.mistakeIn(line)?.meantAs === 'user-agent')) return;

    const several = strays.length > 1;
    const top = preamble.find((line) => line.directive?.scope === 'group')!;
    context.report(code, first, {
      span: contentSpan(first),
      message: `There is no User-agent line above ${several ? `these ${strays.length} rules, so crawlers ignore them` : 'this rule, so crawlers ignore it'}. Add one, such as "User-agent: *".`,
      related: strays.slice(1, 10).map((line) => ({ span: contentSpan(line), message: 'Also outside any group.' })),
      fixes: () => [
        {
          title: 'Add User-agent: *',
          edits: new LinePatch(file).insertBefore(top, ['User-agent: *']).edits(),
        },
      ],
    });
  },
};
