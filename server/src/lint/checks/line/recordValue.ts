import { clipped, listed } from '../../../english';
import {
  CLEAN_PARAM,
  CONTENT_SIGNAL,
  CONTENT_USAGE,
  LICENSE,
  REQUEST_RATE,
  SITEMAP,
  type Directive,
} from '../../../syntax/directives';
import { valueSpan } from '../../../syntax/line';
import { isAbsoluteUrl, SIGNAL_KEYS, USAGE_KEYS, type PreferenceKey } from '../../../syntax/values';
import { setValue } from '../../commonFixes';
import type { Code, LineCheck, Severity } from '../../types';

const invalidValue: Code = {
  code: 'invalid-value',
  severity: 'warning',
  description:
    'A Content-Signal, Content-Usage, Clean-param, Request-rate or License value breaks its format. An unknown key of the first two is only information.',
  bad: 'User-agent: *\nContent-Signal: ai-train=never\nDisallow:\n',
  good: 'User-agent: *\nContent-Signal: search=yes, ai-train=no\nDisallow:\n',
};

const sitemapNotAbsolute: Code = {
  code: 'sitemap-not-absolute',
  severity: 'warning',
  description: 'A Sitemap value is not a full URL. No fix invents a host name.',
  bad: 'Sitemap: example.com/sitemap.xml\n',
  good: 'Sitemap: https://example.com/sitemap.xml\n',
  fixed: 'Sitemap: https://example.com/sitemap.xml\n',
};

interface Problem {
  readonly message: string;
  readonly severity?: Severity;
}

function checkPreferences(value: string, keys: readonly PreferenceKey[], isExact: boolean): Problem | undefined {
  const example = `${keys[0]!.key}=${keys[0]!.values[0]}`;
  let unknown: Problem | undefined;
  for (const item of value.replace(/^\/\S*\s*/, '').split(',')) {
    const pair = /^([a-z*][\w.*-]*)=([^\s;=]+)(;\S+)?$/.exec(
      isExact
        ? item.trim()
        : item
            .toLowerCase()
            .split('=')
            .map((side) => side.trim())
            .join('='),
    );
    if (!pair)
      return {
        message: `Crawlers cannot read "${clipped(item.trim())}" as a preference. Write pairs such as ${example}, with commas between them.`,
      };
    const known = keys.find(({ key }) => key === pair[1]);
    if (known && !known.values.includes(pair[2]!)) {
      return {
        message: `"${clipped(pair[2]!)}" is not a valid value for ${known.key}. Write ${known.values.join(' or ')}.`,
      };
    }
    if (known) continue;
    const message = `"${clipped(pair[1]!)}" is no known key here, so it states nothing. The keys are ${listed(keys.map(({ key }) => key))}.`;
    unknown ??= { message, severity: 'information' };
  }
  return unknown;
}

const requiring =
  (isValid: (value: string) => boolean, message: string) =>
  (value: string): Problem | undefined =>
    isValid(value) ? undefined : { message };

const FORMATS = new Map<Directive | undefined, (value: string) => Problem | undefined>([
  [CONTENT_SIGNAL, (value) => checkPreferences(value, SIGNAL_KEYS, false)],
  [CONTENT_USAGE, (value) => checkPreferences(value, USAGE_KEYS, true)],
  [
    LICENSE,
    requiring(
      isAbsoluteUrl,
      'Crawlers cannot find the licence from this. Write the full URL of the RSL document, from https:// on.',
    ),
  ],
  [
    CLEAN_PARAM,
    requiring(
      (value) => /^[^\s/?=,]+(\s+[\w./*-]+)?$/.test(value),
      'Yandex cannot read this. Write parameter names joined by &, then an optional path of letters, digits and . - / * _, such as "ref&sid /shop/".',
    ),
  ],
  [
    REQUEST_RATE,
    requiring(
      (value) => /^\d+ ?\/ ?\d+[smhd]?(\s+\d\d:?\d\d ?- ?\d\d:?\d\d)?$/i.test(value),
      'Crawlers cannot read this rate. Write pages/period, such as 1/10s, with an optional time such as 0600-1800.',
    ),
  ],
]);

export const recordValue: LineCheck = {
  codes: [invalidValue, sitemapNotAbsolute],
  part: 'value',
  run(context) {
    for (const line of context.file.notableLines) {
      if (line.role) continue;
      const problem = FORMATS.get(line.directive)?.(line.value);
      if (problem) context.flag(line, { code: invalidValue, span: valueSpan(line), ...problem });
      if (line.directive !== SITEMAP || isAbsoluteUrl(line.value)) continue;
      const withHost = /^(?:\/\/)?((?:[\w-]+\.)+[a-z]{2,}\/.*)$/i.exec(line.value)?.[1];
      context.flag(line, {
        code: sitemapNotAbsolute,
        span: valueSpan(line),
        message: 'Google and others ignore a sitemap that is not a full URL. Start it with https:// and the host name.',
        fixes: () => (withHost ? [setValue(line, `https://${withHost}`, 'Start it with https://')] : []),
      });
    }
  },
};
