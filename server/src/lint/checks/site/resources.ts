// Files that open pages load, and that crawlers are refused.

import { patternForUrl } from '../../../edits/crawlers/patterns';
import { agreeing, counted } from '../../../english';
import type { Resource, ResourceKind, Site } from '../../../inputs/site/site';
import { contentSpan, type Line } from '../../../syntax/line';
import { exceptionFor } from '../../pathVerdictFixes';
import { removal } from '../../removal';
import type { Code, Context, Details, Fix, MeaningCheck } from '../../types';
import {
  examples,
  GOOGLEBOT,
  linksTo,
  openPageFinder,
  page,
  provedFixes,
  refusedByLine,
  refusing,
  siteToCheck,
} from './refusals';

const MOST_PATTERNS = 12;

/** Lists of patterns that let the resources through, the best first. */
function patternLists(line: Line, resources: readonly Resource[]): string[][] {
  const depth = line.value.split('*', 1)[0]!.replace(/\/$/, '').split('/').length;
  // Without its end, `/*.js` would match `/customers.json`. A query often changes with each build.
  const exactly = ({ url }: Resource): string =>
    url.includes('?') ? patternForUrl(`${url.split('?')[0]}?`, true) : patternForUrl(url);
  const byEnding =
    (levels: number) =>
    (resource: Resource): string => {
      const [path = '', query] = resource.url.split('?');
      const ending = /\.\w{1,5}$/.exec(path)?.[0];
      const folder = `${path.split('/').slice(0, -1).slice(0, levels).join('/')}/`;
      return ending ? `${patternForUrl(folder, true)}*${ending}${query === undefined ? '$' : '?'}` : exactly(resource);
    };
  // In a folder of built files, the names change with each build too.
  const isForFolder = /^\/[^*?]+$/.test(line.value) && resources.every(({ url }) => url.lastIndexOf('/') > 0);
  const wide = [byEnding(depth + 1), byEnding(depth)];
  return (isForFolder ? [...wide, exactly] : [exactly, ...wide])
    .map((patternOf) => [...new Set(resources.map(patternOf))])
    .filter(({ length }) => length <= MOST_PATTERNS);
}

function detailsFor(
  { analysis }: Context,
  site: Site,
  token: string,
  line: Line,
  resources: readonly Resource[],
): Omit<Details, 'message'> {
  const pageOf = openPageFinder(analysis, site);
  const fixes = (): Fix[] => {
    const allowing = exceptionFor(
      analysis,
      token,
      resources.map(({ url }) => url),
      patternLists(line, resources),
    );
    return provedFixes(analysis, [...allowing, removal(analysis, [line])], token, resources, true);
  };
  return {
    span: contentSpan(line),
    related: linksTo(site, resources, (each) => [pageOf(each)?.file, `Loads ${each.url}`]),
    fixes,
  };
}

function refusedOnOpenPages(
  { analysis }: Context,
  site: Site,
  token: string,
  kinds: readonly ResourceKind[],
): Map<Line, Resource[]> {
  const pageOf = openPageFinder(analysis, site);
  // Cloudflare adds these, and says to keep crawlers out of them.
  const isWanted = (each: Resource): boolean =>
    kinds.includes(each.kind) && !each.url.startsWith('/cdn-cgi/') && pageOf(each) !== undefined;
  return refusedByLine(analysis, token, site.resources, isWanted);
}

/** The warning of `blocks-assets`, for each rule that has one. */
export function assetFindings(context: Context): Map<Line, Details> {
  const site = siteToCheck(context);
  const refused = site ? refusedOnOpenPages(context, site, GOOGLEBOT, ['stylesheet', 'script']) : [];
  return new Map(
    [...refused].map(([line, resources]) => {
      const counts = (['stylesheet', 'script'] as const).flatMap((kind) => {
        const count = resources.filter((each) => each.kind === kind).length;
        return count > 0 ? counted(count, kind) : [];
      });
      const message = `Googlebot can't crawl ${counts.join(' and ')} of the site in ${site!.label}: ${examples(resources)}. So it cannot render pages as visitors see them. Allow ${agreeing(resources, 'that file', 'those files')}.`;
      return [line, { ...detailsFor(context, site!, GOOGLEBOT, line, resources), severity: 'warning', message }];
    }),
  );
}

const blocksImages: Code = {
  code: 'blocks-images',
  severity: 'warning',
  description:
    "A page that Googlebot can crawl has an icon that is blocked for Googlebot-Image, or an `og:image` that is blocked for a preview crawler. For other images it is information. Quiet where the rule is in that crawler's own group.",
  site: { 'index.html': page('<meta property="og:image" content="/api/og?title=Lamps">') },
  bad: refusing('Disallow: /api/'),
  good: refusing('Disallow: /api/', 'Allow: /api/og'),
  fixed: refusing('Disallow: /api/', 'Allow: /api/og?'),
};

const IMAGES = [
  { kind: 'icon', token: 'Googlebot-Image', noun: 'icon', cost: "Google cannot show the site's icon in its results" },
  { kind: 'preview', token: 'Twitterbot', noun: 'preview image', cost: 'Shared links lose their picture' },
  { kind: 'preview', token: 'facebookexternalhit', noun: 'preview image', cost: 'Shared links lose their picture' },
  { kind: 'image', token: 'Googlebot-Image', noun: 'image', cost: 'They stay out of image search' },
] as const;

export const blockedImages: MeaningCheck = {
  codes: [blocksImages],
  run(context) {
    const site = siteToCheck(context);
    const reported = new Set<Line>();
    for (const { kind, token, noun, cost } of site ? IMAGES : []) {
      const interpretation = context.analysis.readBy(token);
      if (interpretation.named(token) || interpretation.rulesFor(token).blocks === 'everything') continue;
      for (const [line, resources] of refusedOnOpenPages(context, site!, token, [kind])) {
        if (reported.size === reported.add(line).size) continue;
        context.report(blocksImages, line, {
          ...detailsFor(context, site!, token, line, resources),
          severity: kind === 'image' ? 'information' : 'warning',
          message: `${token} can't crawl ${counted(resources.length, noun)} of the site in ${site!.label}: ${examples(resources)}. ${cost}. Allow ${agreeing(resources, 'that file', 'those files')} if that is not meant.`,
        });
      }
    }
  },
};
