// Rules that reach less far, or further, than their author can have meant.

import { patternForUrl } from '../../../edits/crawlers/patterns';
import { isPlainPrefix, type Rule } from '../../../engine/matching/rule';
import { isRefused, type Winners } from '../../../engine/matching/urlSet';
import { agreeing, clipped, counted, listed } from '../../../english';
import type { Page, Site } from '../../../inputs/site/site';
import { valueSpan, type Line } from '../../../syntax/line';
import { contentOf } from '../../../syntax/parse';
import { setLines } from '../../commonFixes';
import type { Code, Context, MeaningCheck } from '../../types';
import { examples, GOOGLEBOT, linksTo, page, provedFixes, refusedByLine, refusing, siteToCheck } from './refusals';

const missesPage: Code = {
  code: 'rule-misses-page',
  severity: 'warning',
  description:
    'The rule is `/admin/` while the page is at `/admin` or `/admin.html`, or it differs from the pages only in letter case. Not for pages with noindex, or in the sitemap.',
  site: { 'index.html': page(''), 'admin.html': page('') },
  bad: refusing('Disallow: /admin/'),
  good: refusing('Disallow: /admin'),
  fixed: refusing('Disallow: /admin/', 'Disallow: /admin$', 'Disallow: /admin.html'),
};

const catchesSibling: Code = {
  code: 'rule-catches-sibling',
  severity: 'warning',
  description: 'A rule such as `/p` is meant for `/p/`, and as a prefix also blocks `/pricing`.',
  site: { 'index.html': page(''), 'p/1/index.html': page(''), 'pricing/index.html': page('') },
  bad: refusing('Disallow: /p'),
  good: refusing('Disallow: /p/'),
  fixed: refusing('Disallow: /p/', 'Disallow: /p$', 'Disallow: /p?'),
};

/** Pages by their address in lower case, and by each folder above them. */
interface Lookup {
  readonly byAddress: ReadonlyMap<string, number[]>;
  readonly byFolder: ReadonlyMap<string, number[]>;
}

const lookups = new WeakMap<Site, Lookup>();

/** Enough to tell in what letter case a folder is written. */
const KEPT_FOR_FOLDER = 20;

function lookupOf(site: Site): Lookup {
  if (!lookups.has(site)) {
    const [byAddress, byFolder] = [new Map<string, number[]>(), new Map<string, number[]>()];
    site.pages.items.forEach(({ url, sitemap, noindex, isRedirect }, at) => {
      if (sitemap || noindex || isRedirect) return;
      const address = url.toLowerCase().replace(/\.html?$/, '');
      if (!byAddress.get(address)?.push(at)) byAddress.set(address, [at]);
      for (let end = address.indexOf('/', 1); end > 0; end = address.indexOf('/', end + 1)) {
        const inside = byFolder.get(address.slice(0, end)) ?? [];
        if (inside.length < KEPT_FOR_FOLDER) byFolder.set(address.slice(0, end), [...inside, at]);
      }
    });
    lookups.set(site, { byAddress, byFolder });
  }
  return lookups.get(site)!;
}

export const ruleReach: MeaningCheck = {
  codes: [missesPage, catchesSibling],
  run(context) {
    const site = siteToCheck(context);
    if (!site) return;
    const { analysis } = context;
    const interpretation = analysis.readBy(GOOGLEBOT);
    const winners = site.pages.winnersFor(interpretation, GOOGLEBOT);
    const refused = refusedByLine(analysis, GOOGLEBOT, site.pages, () => true);
    for (const rule of interpretation.rulesFor(GOOGLEBOT).ofKind(false)) {
      if (!isPlainPrefix(rule) || rule.text !== rule.prefix || rule.prefix.length < 2 || !context.isReliable(rule.line))
        continue;
      reportMissed(context, site, rule, winners, refused.has(rule.line));
      reportSiblings(context, site, rule, refused.get(rule.line) ?? []);
    }
  },
};

const disallowing = (patterns: readonly string[]): string[] => patterns.map((pattern) => `Disallow: ${pattern}`);

function reportMissed(
  context: Context,
  site: Site,
  { prefix, line }: Rule,
  winners: Winners,
  blocksSome: boolean,
): void {
  const { analysis, file } = context;
  const stem = prefix.replace(/\/$|\.html?$/, '');
  const { byAddress, byFolder } = lookupOf(site);
  const near = [
    ...(byAddress.get(stem.toLowerCase()) ?? []),
    ...(blocksSome ? [] : (byFolder.get(stem.toLowerCase()) ?? [])),
  ];
  const isMissed = (at: number): boolean => !isRefused(winners[at]) && (winners[at]?.prefix.length ?? 0) <= 1;
  // Where /a.html is served as /a, the rule still reaches one of its addresses, and its author may know no other.
  const missed = near
    .filter(isMissed)
    .map((at) => site.pages.items[at]!)
    .filter(({ url }) => !(url === `${stem}/` && prefix !== url));
  if (missed.length === 0) return;
  const patterns = [
    ...new Set(
      missed.flatMap(({ url, file: name = '' }) => {
        const written = url.slice(0, stem.length);
        if (url[stem.length] === '/') return patternForUrl(`${written}/`, true);
        return [
          patternForUrl(written),
          ...(/(?<!index)\.html?$/.test(name)
            ? [patternForUrl(written + name.slice(name.lastIndexOf('.')), true)]
            : []),
        ];
      }),
    ),
  ].filter((pattern) => pattern !== prefix);
  const why = missed[0]!.url.startsWith(stem)
    ? `${clipped(prefix)} matches only URLs that start with all of it`
    : 'letter case counts';
  context.report(missesPage, line, {
    span: valueSpan(line),
    message: `Googlebot can still crawl ${examples(missed)} in ${site.label}, since ${why}. Add a rule for ${agreeing(missed, 'that page', 'those pages')}.`,
    related: linksTo(site, missed, ({ file: name, url }) => [name, `Served at ${url}`]),
    fixes: () =>
      provedFixes(
        analysis,
        [setLines(file, line, [contentOf(file, line), ...disallowing(patterns)], `Also disallow ${listed(patterns)}`)],
        GOOGLEBOT,
        missed,
        false,
      ),
  });
}

function reportSiblings(context: Context, site: Site, { prefix, line }: Rule, blocked: readonly Page[]): void {
  if (!/[a-z0-9]$/i.test(prefix) || prefix.includes('?')) return;
  const isSibling = ({ url }: Page): boolean => /[\w-]/.test(url.charAt(prefix.length));
  // `/tag` for `/tags/` and `/admin` for `/admin-login` are as often meant as not.
  const isKin = ({ url }: Page): boolean => /^(e?s(\/|\.|$)|[-_\d])/.test(url.slice(prefix.length));
  const siblings = blocked.filter(
    (each) => isSibling(each) && !each.noindex && !each.isRedirect && (each.sitemap ?? !isKin(each)),
  );
  if (siblings.length === 0 || blocked.every(isSibling)) return;
  context.report(catchesSibling, line, {
    span: valueSpan(line),
    message: `A rule is a prefix, so beside ${clipped(prefix)}/ this also blocks ${counted(siblings.length, 'page')} in ${site.label}: ${examples(siblings)}. End it with / if those should stay crawlable.`,
    related: linksTo(site, siblings, ({ file, sitemap, url }) => [file ?? sitemap, `Served at ${url}`]),
    fixes: () =>
      narrowing(
        context,
        line,
        prefix,
        blocked.filter((each) => !isSibling(each)),
        siblings,
      ),
  });
}

function narrowing(
  { analysis, file }: Context,
  line: Line,
  prefix: string,
  meant: readonly Page[],
  siblings: readonly Page[],
): ReturnType<typeof provedFixes> {
  const endings = ['/', '$', '?', ...(meant.some(({ url }) => url[prefix.length] === '.') ? ['.'] : [])];
  const fix = setLines(
    file,
    line,
    disallowing(endings.map((ending) => prefix + ending)),
    `Narrow it to ${clipped(prefix)} and what is below it`,
  );
  return provedFixes(analysis, provedFixes(analysis, [fix], GOOGLEBOT, siblings, true), GOOGLEBOT, meant, false);
}
