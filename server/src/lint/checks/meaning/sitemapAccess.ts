import { LinePatch } from '../../../edits/text/linePatch';
import { sitemapLines } from '../../../engine/groups';
import { verdictOn } from '../../../engine/interpretation';
import { subjectOf } from '../../../engine/matching/url';
import { clipped } from '../../../english';
import { addressOf, isPublic } from '../../../inputs/ipAddress';
import { contentSpan, lineNumber, valueSpan, type Line } from '../../../syntax/line';
import { setValue } from '../../commonFixes';
import { quoted } from '../../phrases';
import type { Code, Context, Details, MeaningCheck } from '../../types';

const withSitemap = (rule: string, url: string): string => `User-agent: *\n${rule}\n\nSitemap: ${url}\n`;

const unreachable: Code = {
  code: 'sitemap-unreachable',
  severity: 'warning',
  description:
    'The Sitemap is on localhost, a private or dotless host, or a placeholder such as `yourdomain.com`, or its path starts with `//`. For the reserved example hosts it is information.',
  bad: withSitemap('Disallow:', 'http://localhost:3000/sitemap.xml'),
  good: withSitemap('Disallow:', 'https://www.w3.org/sitemap.xml'),
};

const API_MAP = 'https://example.com/api/sitemap.xml';

const blocked: Code = {
  code: 'sitemap-blocked',
  severity: 'warning',
  description: "Googlebot can't crawl the Sitemap's own path, though it can crawl other pages.",
  bad: withSitemap('Disallow: /api/', API_MAP),
  good: withSitemap('Disallow: /api/\nAllow: /api/sitemap.xml', API_MAP),
  fixed: withSitemap('Disallow: /api/\nAllow: /api/sitemap.xml', API_MAP),
};

const PRIVATE_NAME = /^[^.]*$|\.(localhost|local|internal|lan|home\.arpa)$/;
const PLACEHOLDER =
  /^(www\.)?((your|my)[-_]?(own)?[-_]?(domain|site|website|host|url)([-_]?(name|here))?|domain[-_]?name|undefined)\.[a-z.]{2,6}$/;
const RESERVED = /(^|\.)example\.(com|net|org)$|\.(example|test|invalid)$/;
const SITEMAP_URL = /^(https?:\/\/)(?:[^/@]*@)?(\[[^\]]*\]|[^/:?]*)[^/?]*(.*)$/is;

/** A file may list thousands. */
const MOST_SITEMAPS = 200;

export const sitemapAccess: MeaningCheck = {
  codes: [unreachable, blocked],
  run(context) {
    const { origin, standard, isForStaging } = context.analysis;
    for (const line of origin ? sitemapLines(standard.grouping).slice(0, MOST_SITEMAPS) : []) {
      const fallback = line.templated ? origin!.fallbackAt(line.start) : undefined;
      if (!fallback || !whyUnreachable({ ...line, value: fallback }, isForStaging)) continue;
      const message = `Where its variable isn't set, this address starts with ${clipped(fallback)}, which crawlers can't use. Set it in every build.`;
      context.report(unreachable, line, { span: valueSpan(line), severity: 'information', message });
    }
    const lines = sitemapLines(context.analysis.standard.grouping)
      .filter((line) => context.isReliable(line))
      .slice(0, MOST_SITEMAPS);
    for (const line of lines) {
      const problem = whyUnreachable(line, context.analysis.isForStaging);
      if (problem) context.report(unreachable, line, { ...problem, span: valueSpan(line) });
      if (!context.file.dynamic) reportIfBlocked(context, line);
    }
  },
};

function whyUnreachable(line: Line, isStaging: boolean): Omit<Details, 'span'> | undefined {
  const [, scheme, typedHost = '', path = ''] = SITEMAP_URL.exec(line.value) ?? [];
  if (scheme === undefined) return undefined;
  const host = clipped(typedHost.toLowerCase());
  const advice = "Write your site's public address.";
  const address = addressOf(host);
  const isPrivate = address ? !isPublic(address) : PRIVATE_NAME.test(host);
  if (isPrivate && !isStaging)
    return { message: `Crawlers cannot reach ${host}, so they never read this sitemap. ${advice}` };
  if (PLACEHOLDER.test(host))
    return { message: `${host} looks like a placeholder, so crawlers will not find your sitemap there. ${advice}` };
  if (path.startsWith('//')) {
    const mended = line.value.slice(0, -path.length) + path.replace(/^\/+/, '/');
    return {
      message:
        'The path starts with two slashes. That is another URL, which your server may not answer. Write one slash.',
      fixes: () => [setValue(line, mended, 'Write one slash')],
    };
  }
  if (!RESERVED.test(host)) return undefined;
  return {
    severity: 'information',
    message: `${host} is reserved for examples, and has no sitemap of yours. ${advice}`,
  };
}

function reportIfBlocked(context: Context, line: Line): void {
  const interpretation = context.analysis.readBy('Googlebot');
  const rules = interpretation.rulesFor('Googlebot');
  const { allowed, rule } = verdictOn(line.value, rules, interpretation.reading);
  if (allowed || !rule || rules.blocks !== 'some') return;
  const path = subjectOf(line.value, interpretation.reading);
  const exception = `Allow: ${path}`;
  context.report(blocked, line, {
    span: valueSpan(line),
    message: `Googlebot can't crawl ${clipped(path)}, because of the ${quoted(rule.line)} on line ${lineNumber(rule.line)}, so Google cannot read this sitemap. Allow that path.`,
    related: [{ span: contentSpan(rule.line), message: 'This rule blocks it.' }],
    fixes: () =>
      path.length * 2 >= rule.rank && !/[*$]/.test(path)
        ? [
            {
              title: `Add ${clipped(exception)}`,
              edits: new LinePatch(context.file).insertAfter(rule.line, [exception]).edits(),
            },
          ]
        : [],
  });
}
