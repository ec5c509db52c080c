// What the build does to the robots.txt, and to the pages that it lets crawlers reach.

import { Analysis } from '../../../engine/analysis';
import { compare, type AccessChange } from '../../../engine/compare/compare';
import { pathOfChange } from '../../../engine/compare/examples';
import { isRefused } from '../../../engine/matching/urlSet';
import { agreeing, clipped, counted, listed } from '../../../english';
import { contentSpan } from '../../../syntax/line';
import { WILDCARD } from '../../../syntax/tokens';
import type { Code, Context, MeaningCheck } from '../../types';
import { examples, GOOGLEBOT, linksTo, page, refusing, siteToCheck } from './refusals';

const differs: Code = {
  code: 'build-differs',
  severity: 'warning',
  description:
    "The robots.txt in the build allows or blocks other URLs than this file. It is an error where the build blocks Googlebot's home page and this file doesn't. Added Sitemap lines don't count. A build that is older than this file, or is its staging branch, is only named in the status, unless you give it to `check` with `--site` or `site.folder`.",
  site: { 'dist/index.html': page(''), 'dist/robots.txt': refusing('Disallow: /cart/') },
  folder: 'public',
  bad: refusing('Disallow: /cart/', 'Disallow: /drafts/'),
  good: refusing('Disallow: /cart/'),
};

const noindex: Code = {
  code: 'page-noindex',
  severity: 'warning',
  description:
    'The home page says noindex, so Google drops it. For a page that the sitemap lists, it is a note. Not for pages that only redirect.',
  site: { 'index.html': page('<meta name="robots" content="noindex">') },
  bad: refusing('Disallow: /cart/'),
  good: '',
};

export const differencesFrom = (analysis: Analysis, builtText: string): readonly AccessChange[] =>
  analysis.file.text === builtText ? [] : compare(analysis, new Analysis(builtText), { job: 'fix' }).access;

function checkRules({ analysis, file, surroundings: { built, isOtherBuilt }, report }: Context): void {
  // The rules of a template that we can't render are not known.
  if (built?.text === undefined || isOtherBuilt || (file.dynamic && !analysis.origin)) return;
  const changes = differencesFrom(analysis, built.text);
  const change = changes.find(({ gains }) => !gains) ?? changes[0];
  if (!change) return;
  const mayEnter = (each: Analysis): boolean => each.readBy(GOOGLEBOT).judge(GOOGLEBOT)('/').allowed;
  const isClosed = !analysis.doubtAbout(GOOGLEBOT) && mayEnter(analysis) && !mayEnter(new Analysis(built.text));
  const who = listed(
    change.agents.map((agent) => (agent === WILDCARD ? 'crawlers that follow *' : agent)),
    2,
  );
  const what = isClosed
    ? 'blocks Googlebot from the home page'
    : `${change.gains ? 'allows' : 'blocks'} ${clipped(pathOfChange(change))} for ${who}`;
  const line = (change.isGone && !isClosed ? change.cause : file.records[0]) ?? file.lines[0]!;
  report(differs, line, {
    span: contentSpan(line),
    severity: isClosed ? 'error' : undefined,
    message: `${built.name} ${what}, but this file doesn't. Crawlers get the built file, so find the build step that changes it.`,
    related: [{ uri: built.uri, message: 'The built file.' }],
  });
}

function checkPages(context: Context): void {
  const site = siteToCheck(context);
  const [line] = context.file.records;
  if (!site || !line || context.surroundings.isOtherBuilt) return;
  const winners = site.pages.winnersFor(context.analysis.readBy(GOOGLEBOT), GOOGLEBOT);
  const hidden = site.pages.items.filter(
    (each, at) => each.noindex && !each.isRedirect && (each.sitemap || each.url === '/') && !isRefused(winners[at]),
  );
  if (hidden.length === 0) return;
  const home = hidden.find(({ url }) => url === '/');
  context.report(noindex, line, {
    span: contentSpan(line),
    severity: home ? undefined : 'information',
    message: home
      ? `The home page in ${site.label} says noindex, so Google drops it from search, whatever this file allows. Remove that meta tag.`
      : `The sitemap in ${site.label} lists ${counted(hidden.length, 'page')} with noindex: ${examples(hidden)}. Remove the meta tag, or take ${agreeing(hidden, 'it', 'them')} out of the sitemap.`,
    related: linksTo(site, home ? [home] : hidden, ({ file }) => [file, 'Has noindex.']),
  });
}

export const build: MeaningCheck = {
  codes: [differs, noindex],
  run(context) {
    checkRules(context);
    checkPages(context);
  },
};
