// Whether the file, and the sitemaps that it names, are where crawlers look.

import { hostOf, pathOf } from '../../../engine/matching/url';
import { clipped, listed } from '../../../english';
import { decoded } from '../../../inputs/host';
import { siteNameOf } from '../../../inputs/site/assemble';
import type { Site } from '../../../inputs/site/site';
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
    "The Sitemap line names another host than the site's own, by its CNAME file or canonical links, or a file that is missing where another sitemap is there. A github.io address is fine.",
  site: { CNAME: 'www.example.org\n', 'index.html': page(''), 'sitemap.xml': '<urlset></urlset>\n' },
  bad: naming('https://old.example.net/sitemap.xml'),
  good: naming('https://www.example.org/sitemap.xml'),
  fixed: naming('https://example.org/sitemap.xml'),
};

const notServed: Code = {
  code: 'file-not-served',
  severity: 'information',
  description:
    'The file lies beside package.json while `public/` or `static/` has none, or the site is served under a sub-path. Crawlers ask only for `/robots.txt` at the root of a host.',
  site: { 'package.json': '{}\n', 'public/index.html': page('') },
  bad: refusing('Disallow: /drafts/'),
  good: '',
};

export const whereServed: MeaningCheck = {
  codes: [elsewhere, notServed],
  run(context) {
    const { site, servedInstead } = context.surroundings;
    const { records } = context.file;
    const [first] = records;
    if (first && servedInstead) {
      const message = `This file lies beside package.json, while the site is usually served from ${servedInstead}/, so crawlers may never get it. Move it to ${servedInstead}/robots.txt.`;
      context.report(notServed, first, { span: first, message });
    } else if (first && site && site.base !== '/') {
      const message = `The site in ${site.label} is served under ${clipped(site.base)}, and crawlers ask only for /robots.txt at the root of its host, so these rules do not apply. Put them in the file of that root.`;
      context.report(notServed, first, { span: first, message });
    } else if (site) {
      for (const line of records)
        if (line.directive === SITEMAP && context.isReliable(line)) checkSitemap(context, site, line);
    }
  },
};

function checkSitemap(context: Context, site: Site, line: Line): void {
  const host = siteNameOf(line.value) ?? '';
  const path = pathOf(line.value);
  const isHere = site.files.has(decoded(path.replace(/^\/+|\?.*/g, '')));
  const [own] = site.hosts;
  const span = valueSpan(line);
  if (own && !site.hosts.includes(host) && !host.endsWith('.github.io')) {
    context.report(elsewhere, line, {
      span,
      message: `The site in ${site.label} is served from ${clipped(own)}, and this sitemap is on ${clipped(host)}. If that address is an old one, crawlers will not find your sitemap.`,
      fixes: () => (isHere ? [setValue(line, `https://${own}${path}`, `Change the host to ${clipped(own)}`)] : []),
    });
  } else if (site.isWhole && !isHere && site.sitemaps.length > 0 && /\.xml(\.gz)?$/.test(path)) {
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
