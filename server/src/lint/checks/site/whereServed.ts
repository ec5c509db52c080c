// Whether the file, and the sitemaps that it names, are where crawlers look.

import { hostOf, pathOf } from '../../../engine/matching/url';
import { clipped, listed } from '../../../english';
import { decoded } from '../../../inputs/host';
import { siteNameOf } from '../../../inputs/site/assemble';
import { type Surroundings } from '../../../inputs/site/site';
import { SITEMAP } from '../../../syntax/directives';
import { valueSpan, type Line } from '../../../syntax/line';
import { setValue } from '../../commonFixes';
import type { Code, Context, MeaningCheck } from '../../types';
import { page, refusing } from './refusals';

const naming = (url: string): string => `${refusing('Disallow:')}\nSitemap: ${url}\n`;

const elsewhere: Code = {
  code: 'sitemap-elsewhere',
  severity: 'information',
  description:
    "The Sitemap line names another host than the site's own, by its CNAME file or canonical links, or a file that is missing where another sitemap is there. A github.io address is fine. Against a configured `site.url` it is a warning.",
  site: { CNAME: 'www.example.org\n', 'index.html': page(''), 'sitemap.xml': '<urlset></urlset>\n' },
  bad: naming('https://old.example.net/sitemap.xml'),
  good: naming('https://www.example.org/sitemap.xml'),
  fixed: naming('https://example.org/sitemap.xml'),
};

const notServed: Code = {
  code: 'file-not-served',
  severity: 'information',
  description:
    "Crawlers ask only for `/robots.txt` at the root of a host, and won't get this file there. It is a warning where that is certain: the build has no robots.txt, Hugo lacks `enableRobotsTXT`, `robots.ts` is not at the top of `app/`, or `site.url` has a sub-path. It is a note where the file lies beside package.json while `public/` has none, or the pages suggest a sub-path.",
  site: { 'package.json': '{}\n', 'public/index.html': page('') },
  bad: refusing('Disallow: /drafts/'),
  good: '',
};

const competing: Code = {
  code: 'competing-source',
  severity: 'warning',
  description:
    "Two files would both become `/robots.txt`, and this one loses: a script beside `public/robots.txt`, anything beside next-sitemap, or Hugo's `static/robots.txt` beside its template. On next-sitemap's own output it is a note.",
  site: {
    'package.json': '{"scripts": {"postbuild": "next-sitemap"}, "dependencies": {"next": "16"}}\n',
    'next-sitemap.config.js': 'module.exports = { generateRobotsTxt: true };\n',
  },
  folder: 'public',
  bad: refusing('Disallow: /drafts/'),
  good: '',
};

function whyNotServed({ site, url, notServed: known, built }: Surroundings): Surroundings['notServed'] {
  if (known?.isCertain) return known;
  if (built && built.text === undefined)
    return {
      isCertain: true,
      message: `The build has no ${built.name}, so crawlers never get these rules. Have the build copy or render this file.`,
    };
  const base = url === undefined ? (site?.base ?? '/') : pathOf(url).replace(/\/?$/, '/');
  if (known || base === '/') return known;
  const message = `The site is served under ${clipped(base)}, but crawlers ask only for /robots.txt at the root of a host. Put these rules in that file.`;
  return { message, isCertain: url !== undefined };
}

export function describeRival({ name, isOutput, isLoser }: NonNullable<Surroundings['rival']>): string {
  if (isOutput) return `${name} generates this file, so the next build overwrites any edit. Edit that file instead.`;
  return isLoser
    ? `Crawlers get this file, not the route in ${name}. Delete one of the two.`
    : `Crawlers get the rules of ${name}, not these. Edit that file, and delete one of the two.`;
}

export const whereServed: MeaningCheck = {
  codes: [elsewhere, notServed, competing],
  run(context) {
    const { site, url, rival } = context.surroundings;
    const { records } = context.file;
    const [first] = records;
    const why = whyNotServed(context.surroundings);
    if (first && rival) {
      context.report(competing, first, {
        span: first,
        severity: rival.isOutput ? 'information' : undefined,
        message: describeRival(rival),
        related: [{ uri: rival.uri, message: 'The other file.' }],
      });
    } else if (first && why)
      context.report(notServed, first, {
        span: first,
        message: why.message,
        severity: why.isCertain ? 'warning' : undefined,
      });
    else if (site ?? url)
      for (const line of records)
        if (line.directive === SITEMAP && context.isReliable(line)) checkSitemap(context, line);
  },
};

function checkSitemap(context: Context, line: Line): void {
  const { site, url: configured } = context.surroundings;
  const host = siteNameOf(line.value) ?? '';
  const path = pathOf(line.value);
  const isHere = site?.files.has(decoded(path.replace(/^\/+|\?.*/g, '')));
  const hosts = site?.hosts.length ? site.hosts : [siteNameOf(configured ?? '') ?? ''];
  const [own] = hosts;
  const span = valueSpan(line);
  if (own && host && !hosts.includes(host) && !host.endsWith('.github.io')) {
    context.report(elsewhere, line, {
      span,
      severity: configured === undefined ? undefined : 'warning',
      message: `The site is served from ${clipped(own)}, and this sitemap is on ${clipped(host)}. If that address is an old one, crawlers will not find your sitemap.`,
      fixes: () => (isHere ? [setValue(line, `https://${own}${path}`, `Change the host to ${clipped(own)}`)] : []),
    });
  } else if (site?.isWhole && !isHere && site.sitemaps.length > 0 && /\.xml(\.gz)?$/.test(path)) {
    const present = site.sitemaps.toSorted(
      (a, b) => Number(b.includes('index')) - Number(a.includes('index')) || a.length - b.length,
    );
    const url = `${line.value.split('//', 1)[0]}//${hostOf(line.value)}/${encodeURI(present[0]!)}`;
    context.report(elsewhere, line, {
      span,
      message: `${site.label} has no ${clipped(path)}, but it has ${listed(present, 2)}. Unless the server makes that file, crawlers will not find it.`,
      related: [{ uri: site.uriOf(present[0]!), message: 'This sitemap is there.' }],
      fixes: () => [setValue(line, url, `Change to ${clipped(url)}`)],
    });
  }
}
