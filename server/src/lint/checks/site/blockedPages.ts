import { patternForUrl } from '../../../edits/crawlers/patterns';
import { agreeing, counted } from '../../../english';
import type { Page } from '../../../inputs/site/site';
import { contentSpan, type Line } from '../../../syntax/line';
import { decisionInGroup } from '../../pathVerdictFixes';
import { removal } from '../../removal';
import type { Code, Context, Fix, MeaningCheck } from '../../types';
import { examples, GOOGLEBOT, linksTo, page, provedFixes, refusedByLine, refusing, siteToCheck } from './refusals';

const listedButBlocked: Code = {
  code: 'sitemap-url-blocked',
  severity: 'warning',
  description: "A sitemap of the site lists URLs that Googlebot can't crawl. Either may be at fault.",
  site: { 'sitemap.xml': '<urlset><url><loc>https://example.com/garden/border-fence</loc></url></urlset>\n' },
  bad: refusing('Disallow: /*order'),
  good: refusing('Disallow: /order/'),
  fixed: refusing('Disallow: /*order', 'Allow: /garden/border-fence$'),
};

const noindexHidden: Code = {
  code: 'noindex-hidden',
  severity: 'information',
  description:
    "A page that Googlebot can't crawl carries noindex, which it therefore never reads. Not for pages that only redirect.",
  site: { 'index.html': page(''), 'panel/index.html': page('<meta name="robots" content="noindex">') },
  bad: refusing('Disallow: /panel/'),
  good: refusing('Disallow:'),
};

/** More Allow lines than this are no way to mend a rule. */
const MOST_EXCEPTIONS = 5;

function opening({ analysis }: Context, line: Line, pages: readonly Page[]): Fix[] {
  const patterns = pages.length <= MOST_EXCEPTIONS ? pages.map(({ url }) => patternForUrl(url)) : undefined;
  const allowing = patterns ? decisionInGroup(analysis, GOOGLEBOT, patterns, true) : [];
  return provedFixes(analysis, [...allowing, removal(analysis, [line])], GOOGLEBOT, pages, true);
}

export const blockedPages: MeaningCheck = {
  codes: [listedButBlocked, noindexHidden],
  run(context) {
    const site = siteToCheck(context);
    if (!site) return;
    for (const [line, all] of refusedByLine(context.analysis, GOOGLEBOT, site.pages, ({ sitemap, noindex }) =>
      Boolean(sitemap ?? noindex),
    )) {
      const listed = all.filter(({ sitemap }) => sitemap);
      const hidden = all.filter(({ noindex, isRedirect }) => noindex && !isRedirect);
      if (listed.length > 0) {
        context.report(listedButBlocked, line, {
          span: contentSpan(line),
          message: `The sitemap in ${site.label} lists ${counted(listed.length, 'URL')} that this rule keeps from Googlebot: ${examples(listed)}. Narrow the rule if ${agreeing(listed, 'it', 'they')} should be in search, or else take ${agreeing(listed, 'it', 'them')} out of the sitemap.`,
          related: linksTo(site, listed, ({ sitemap, url }) => [sitemap, `Lists ${url}`]),
          fixes: () => opening(context, line, listed),
        });
      }
      if (hidden.length > 0) {
        context.report(noindexHidden, line, {
          span: contentSpan(line),
          message: `Googlebot never sees the noindex of ${counted(hidden.length, 'page')} in ${site.label} that this rule blocks: ${examples(hidden)}. A blocked URL can still be listed in search. To keep it out, allow crawling.`,
          related: linksTo(site, hidden, ({ file }) => [file, 'Has noindex.']),
          fixes: () => opening(context, line, hidden),
        });
      }
    }
  },
};
