import { EMPTY_RULE } from '../../../edits/crawlers/layout';
import { LinePatch } from '../../../edits/text/linePatch';
import { compileRule, matches } from '../../../engine/matching/rule';
import { GAP } from '../../../engine/matching/witness';
import { contentSpan } from '../../../syntax/line';
import type { Code, Context, MeaningCheck } from '../../types';

const blocksAssets: Code = {
  code: 'blocks-assets',
  severity: 'information',
  description: 'Googlebot is refused all CSS or all JavaScript, and cannot render pages as visitors see them.',
  bad: 'User-agent: *\nDisallow: /cart/\nDisallow: /*.css$\n',
  good: 'User-agent: *\nDisallow: /cart/\nDisallow: /old/*.css$\n',
  fixed: 'User-agent: *\nDisallow: /cart/\n',
};

const ASSETS = [
  { kind: 'CSS', extension: '.css' },
  { kind: 'JavaScript', extension: '.js' },
];

export const blockedAssets: MeaningCheck = { codes: [blocksAssets], run };

function run(context: Context): void {
  const { analysis, file } = context;
  if (file.dynamic) return;
  const interpretation = analysis.readBy('Googlebot');
  const { groups } = interpretation.groupsFor('Googlebot');
  // `/*.css` and `*/*.js$` are as long as such a rule gets in earnest.
  const short = groups.map(({ rules }) => rules.filter(({ value }) => value.length <= 12)).flat();
  for (const { kind, extension } of ASSETS) {
    const witness = `/${GAP}/${GAP}${extension}`;
    const isAboutAssets = (value: string): boolean => value.includes(extension);
    const about = short.filter((line) => isAboutAssets(line.value));
    if (!about.some((line) => compileRule(line, interpretation.reading).some((rule) => matches(rule, witness))))
      continue;
    if (groups.some((group) => group.rules.some((line) => line.prefixRole === 'allow' && isAboutAssets(line.value))))
      continue;

    const rules = interpretation.rulesOf(groups);
    const lines = rules.ofKind(false).flatMap((rule) => (matches(rule, witness) ? rule.line : []));
    const [first] = lines;
    if (!first || rules.allows(witness) || !lines.every((line) => isAboutAssets(line.value))) continue;

    context.report(blocksAssets, first, {
      span: contentSpan(first),
      message: `Googlebot may not fetch any ${kind} file, so it cannot render pages as visitors see them. Remove this rule.`,
      fixes: () => {
        const patch = new LinePatch(file);
        for (const line of lines) patch.remove(line);
        // A group that loses its last rule would merge with the next.
        const removed = new Set(lines);
        for (const group of groups) {
          if (group.rules.length > 0 && group.rules.every((line) => removed.has(line)))
            patch.setContent(group.rules[0]!, EMPTY_RULE);
        }
        return [
          {
            title: lines.length > 1 ? `Remove the ${lines.length} rules for ${kind} files` : 'Remove this rule',
            edits: patch.edits(),
          },
        ];
      },
    });
  }
}
