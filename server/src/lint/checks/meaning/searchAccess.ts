import { MAIN_SEARCH_ENGINES, tokensOf } from '../../../crawlers/catalogue';
import { accessOf } from '../../../engine/access';
import { sitemapLines } from '../../../engine/groups';
import { matches, type Rule } from '../../../engine/matching/rule';
import { agreeing, listed } from '../../../english';
import { contentSpan, type Line } from '../../../syntax/line';
import { WILDCARD } from '../../../syntax/tokens';
import { removal } from '../../removal';
import type { Code, Context, MeaningCheck } from '../../types';

export const BLOCKS_SEARCH: Code = {
  code: 'blocks-search',
  severity: 'warning',
  description:
    "Googlebot or bingbot can't crawl the home page, whatever else is allowed. It is an error where Googlebot can crawl nothing and the file names a sitemap. `Allow: /$` opens the home page alone. Quiet in a file named for staging, test, development or preview, such as `robots.staging.txt`, and where `expect` asks for it.",
  bad: 'User-agent: *\nDisallow: /\n',
  good: 'User-agent: GPTBot\nDisallow: /\n',
};

const EXTENTS = {
  whole: 'the whole site, so search results will no longer show its content',
  most: 'the home page and all other pages, apart from those that an Allow opens',
  home: 'the home page',
};

export const searchAccess: MeaningCheck = { codes: [BLOCKS_SEARCH], run };

function run(context: Context): void {
  const { analysis } = context;
  const { controlLines, notableLines } = context.file;
  // An unknown path in a Disallow can only block more.
  const mayOpen = ({ templated, role }: Line): boolean => templated && (role === 'allow' || role === 'user-agent');
  if (controlLines.length > 0 || notableLines.some(mayOpen) || analysis.isForStaging) return;
  const ruleAtHome = (token: string): Rule | undefined =>
    analysis.readBy(token).mayCloseSite(token) ? analysis.readBy(token).judge(token)('/').rule : undefined;
  const isBlocked = (token: string): boolean => ruleAtHome(token)?.allow === false;
  const extentFor = (token: string): keyof typeof EXTENTS => {
    const { status, mostlyClosed } = accessOf(analysis, token);
    return status === 'blocked' ? 'whole' : mostlyClosed ? 'most' : 'home';
  };
  const isWanted = (token: string): boolean =>
    context.expectations.some(
      ({ tokens, path, allowed }) =>
        !allowed &&
        (path === '/*' || (path === '/' && extentFor(token) !== 'whole')) &&
        (tokens.includes(token) || readsWildcard(token, tokens)),
    );
  const readsWildcard = (token: string, expected: readonly string[]): boolean =>
    expected.some((each) => each === WILDCARD || each === 'Googlebot') &&
    analysis.readBy(token).groupsFor(token).via === 'wildcard';
  // Keeping out a regional engine alone is a common choice.
  const leading = ['Googlebot', 'bingbot'].find((token) => !isWanted(token) && isBlocked(token));
  if (!leading) return;

  const { line } = ruleAtHome(leading)!;
  const extent = extentFor(leading);
  const engines = tokensOf(MAIN_SEARCH_ENGINES).filter((token) => isBlocked(token) && extentFor(token) === extent);
  // A sitemap asks to be crawled, so the block can hardly be meant.
  const isContradiction =
    leading === 'Googlebot' && extent === 'whole' && sitemapLines(analysis.standard.grouping).length > 0;
  context.report(BLOCKS_SEARCH, line, {
    span: contentSpan(line),
    severity: isContradiction ? 'error' : undefined,
    message: `${listed(engines, 6)} ${agreeing(engines, 'is', 'are')} blocked from ${EXTENTS[extent]}. Keep this rule only on a site that should stay out of search.`,
    fixes: () => {
      const closing = analysis
        .readBy(leading)
        .rulesFor(leading)
        .ofKind(false)
        .filter((rule) => matches(rule, '/'));
      return [
        removal(
          analysis,
          closing.map((rule) => rule.line),
        ),
      ];
    },
  });
}
