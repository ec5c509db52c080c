import { MAIN_SEARCH_ENGINES, tokensOf } from '../crawlers/catalogue';
import { EMPTY_RULE } from '../edits/layout';
import { LinePatch } from '../edits/linePatch';
import { accessOf } from '../policy/access';
import { ANY_URL, GAP } from '../policy/witness';
import { contentSpan } from '../syntax/line';
import { agreeing, listed } from '../words';
import type { Check, Code, Context } from './check';

const blocksSearch: Code = {
  code: 'blocks-search',
  severity: 'information',
  description: 'Googlebot or bingbot is refused the whole site. The message lists the main search engines that are.',
  bad: 'User-agent: *\nDisallow: /\n',
  good: 'User-agent: GPTBot\nDisallow: /\n',
};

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

export const searchAccess: Check = {
  codes: [blocksSearch, blocksAssets],
  run(context) {
    if (context.file.dynamic) return;
    reportBlockedEngines(context);
    reportBlockedAssets(context);
  },
};

function reportBlockedEngines(context: Context): void {
  const { analysis } = context;
  // Most files close nothing wholly, and then no rule needs compiling.
  if (!analysis.records.some(({ googleRole, value }) => googleRole === 'disallow' && /^[/*][/*$]*$/.test(value)))
    return;
  const isBlocked = (token: string): boolean => analysis.readBy(token).rulesFor(token).refusal === 'everything';
  // Keeping out a regional engine alone is a common choice.
  const leading = ['Googlebot', 'bingbot'].find(isBlocked);
  const line = leading && accessOf(analysis, leading).rules.winner(ANY_URL)?.line;
  if (!line || !context.isPlain(line) || context.hasReported('merged-groups', 'error')) return;
  const engines = tokensOf(MAIN_SEARCH_ENGINES).filter(isBlocked);
  context.report(blocksSearch, line, {
    span: contentSpan(line),
    message: `${listed(engines, 6)} ${agreeing(engines, 'is', 'are')} blocked from the whole site, so its pages will drop out of search. Keep this only for a site that should not be found.`,
  });
}

function reportBlockedAssets(context: Context): void {
  const { analysis, file } = context;
  for (const { kind, extension } of ASSETS) {
    if (!file.text.includes(extension)) continue;
    const policy = analysis.readBy('Googlebot');
    const { groups } = policy.standing('Googlebot');
    const isAboutAssets = (value: string): boolean => value.includes('*') && value.includes(extension);
    if (!groups.some((group) => group.rules.some((line) => isAboutAssets(line.value)))) continue;

    const rules = policy.rulesOf(groups);
    const matching = rules.matching(`/${GAP}/${GAP}${extension}`);
    const lines = rules.rules
      .filter((rule) => !rule.allow && matching.some(({ line }) => line.value === rule.line.value))
      .map((rule) => rule.line);
    const hasException = rules.rules.some((rule) => rule.allow && rule.line.value.includes(extension));
    const [first] = lines;
    if (
      !first ||
      hasException ||
      rules.allows(`/${GAP}/${GAP}${extension}`) ||
      !lines.every((line) => isAboutAssets(line.value) && context.isPlain(line))
    )
      continue;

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
