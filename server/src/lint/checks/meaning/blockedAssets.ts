import { compileRule, matches, mayOverlap } from '../../../engine/matching/rule';
import { GAP, patternOf } from '../../../engine/matching/witness';
import { contentSpan, type Line } from '../../../syntax/line';
import { removal } from '../../removal';
import type { Code, Context, MeaningCheck } from '../../types';
import { siteToCheck } from '../site/refusals';
import { assetFindings } from '../site/resources';

export const BLOCKS_ASSETS: Code = {
  code: 'blocks-assets',
  severity: 'information',
  description:
    "Googlebot can't crawl any CSS or any JavaScript, or a folder that holds them by its name: `/_next/`, `/_nuxt/`, `/_astro/`, `/css/` or `/js/`. It then cannot render pages as visitors see them. Quiet where an Allow makes an exception. In a Next.js, Nuxt or SvelteKit project, any rule that blocks its scripts is a warning. With [the site](site.md) it is a warning, for just the stylesheets and scripts that open pages load.",
  bad: 'User-agent: *\nDisallow: /cart/\nDisallow: /*.css$\n',
  good: 'User-agent: *\nDisallow: /cart/\nDisallow: /old/*.css$\n',
  fixed: 'User-agent: *\nDisallow: /cart/\n',
};

interface Assets {
  /** A rule that is about them has this in its pattern. */
  readonly name: string;
  readonly witness: string;
  readonly what: string;
}

const ofType = (name: string, type: string): Assets => ({
  name,
  witness: `/${GAP}/${GAP}${name}`,
  what: `any ${type} file`,
});
const inFolder = (name: string, holds: string, below = ''): Assets => ({
  name,
  witness: `${name}/${below}${GAP}`,
  what: `${name}/${below}, which holds ${holds}`,
});

const ASSETS = [
  ofType('.css', 'CSS'),
  ofType('.js', 'JavaScript'),
  inFolder('/_next', 'the scripts and styles of Next.js', 'static/'),
  inFolder('/_nuxt', 'the scripts and styles of Nuxt'),
  inFolder('/_astro', 'the scripts and styles of Astro'),
  inFolder('/css', 'stylesheets by its name'),
  inFolder('/js', 'scripts by its name'),
];

/** A quick test for the few rules that can be about all the assets of a kind. */
const mayBeAboutAssets = ({ value }: Line): boolean => value.length <= 16 && /css|js|\/_[na]/.test(value);

export const blockedAssets: MeaningCheck = { codes: [BLOCKS_ASSETS], run };

function run(context: Context): void {
  const { analysis, file } = context;
  const onSite = assetFindings(context);
  for (const [line, details] of onSite) context.report(BLOCKS_ASSETS, line, details);
  // With the whole site at hand there is no need to go by names.
  if (file.dynamic || siteToCheck(context)?.isWhole) return;
  const interpretation = analysis.readBy('Googlebot');
  const { assets } = context.surroundings;
  const judge = assets === undefined ? undefined : interpretation.judge('Googlebot');
  const blocker = judge?.('/').allowed ? judge(`${assets}0.js`).rule : undefined;
  if (blocker && !blocker.allow && !onSite.has(blocker.line)) {
    const { line } = blocker;
    return context.report(BLOCKS_ASSETS, line, {
      span: contentSpan(line),
      severity: 'warning',
      message: `This rule blocks the scripts in ${assets}, which every page loads, so Google can't render your pages. Remove it.`,
      fixes: () => [
        removal(
          analysis,
          interpretation
            .rulesFor('Googlebot')
            .ofKind(false)
            .flatMap((rule) => (matches(rule, `${assets}0.js`) ? rule.line : [])),
        ),
      ],
    });
  }
  const { groups } = interpretation.groupsFor('Googlebot');
  const suspects = groups
    .flatMap(({ rules }) => rules.filter(mayBeAboutAssets))
    .flatMap((line) => compileRule(line, interpretation.reading))
    .filter((rule) => !rule.allow);

  for (const { name, witness, what } of suspects.length > 0 ? ASSETS : []) {
    if (!suspects.some((rule) => rule.text.includes(name) && matches(rule, witness))) continue;
    const rules = interpretation.rulesOf(groups);
    const isException = ({ text }: { text: string }): boolean =>
      text.includes(name) || (name.startsWith('/') && /\.(css|js)(?!on)/.test(text));
    if (rules.ofKind(true).some((rule) => isException(rule) && mayOverlap(rule, patternOf(witness)))) continue;
    const lines = rules.ofKind(false).flatMap((rule) => (matches(rule, witness) ? rule.line : []));
    if (
      rules.allows(witness) ||
      lines.some((line) => onSite.has(line)) ||
      !lines.every(({ value }) => value.includes(name))
    )
      continue;

    context.report(BLOCKS_ASSETS, lines[0]!, {
      span: contentSpan(lines[0]!),
      // A site with a script is sure to load these.
      severity: analysis.origin?.isScript && ['.css', '.js', '/_next'].includes(name) ? 'warning' : undefined,
      message: `Googlebot can't crawl ${what}, so your pages may look broken to Google. Remove this rule.`,
      fixes: () => [removal(analysis, lines)],
    });
  }
}
