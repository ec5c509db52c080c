import { findCrawler } from '../../../crawlers/catalogue';
import { type Analysis } from '../../../engine/analysis';
import { agreeing, clipped, counted, listed } from '../../../english';
import { CRAWL_DELAY } from '../../../syntax/directives';
import { nameSpan, valueSpan, type Line } from '../../../syntax/line';
import { WILDCARD } from '../../../syntax/tokens';
import { parseDelay } from '../../../syntax/values';
import { setValue } from '../../commonFixes';
import { namesOn } from '../../phrases';
import { removalOf } from '../../removal';
import type { Code, Context, MeaningCheck } from '../../types';

const delayFor = (token: string, value: string): string =>
  `User-agent: ${token}\nCrawl-delay: ${value}\nDisallow: /cart/\n`;

const nonstandard: Code = {
  code: 'crawl-delay-nonstandard',
  severity: 'information',
  description:
    "Crawl-delay is not in RFC 9309. The message says which of the group's crawlers follow it, ignore it, or do not say.",
  bad: delayFor('dotbot', '10'),
  good: 'User-agent: dotbot\nDisallow: /cart/\n',
};

const ignored: Code = {
  code: 'crawl-delay-ignored',
  severity: 'warning',
  description: 'Every crawler of the group is documented to ignore Crawl-delay.',
  bad: delayFor('Googlebot', '10'),
  good: delayFor('bingbot', '10'),
  fixed: 'User-agent: Googlebot\nDisallow: /cart/\n',
};

const invalid: Code = {
  code: 'crawl-delay-invalid',
  severity: 'warning',
  description: 'The value is not a plain number of seconds.',
  bad: delayFor('*', '1,5'),
  good: delayFor('*', '0.5'),
  fixed: delayFor('*', '1.5'),
};

const tooLong: Code = {
  code: 'crawl-delay-too-long',
  severity: 'warning',
  description: 'The delay is above the maximum that the operator of a named crawler documents.',
  bad: delayFor('MJ12bot', '120'),
  good: delayFor('MJ12bot', '20'),
  fixed: delayFor('MJ12bot', '20'),
};

const SECONDS_IN: Readonly<Record<string, number>> = { ms: 0.001, m: 60, min: 60, minute: 60, h: 3600, hour: 3600 };

function meantSeconds(value: string): number | undefined {
  // Three digits after a comma could be thousands or thousandths.
  const match = /^["'[(]?(\d{1,6}(?:\.\d{1,3}|,\d{1,2})?) ?(ms|m|min|minute|h|hour|sec|second|)s?["'\]);.]?$/i.exec(
    value,
  );
  if (!match) return undefined;
  return Number((Number(match[1]!.replace(',', '.')) * (SECONDS_IN[match[2]!.toLowerCase()] ?? 1)).toFixed(6));
}

/** What the crawlers named on some User-agent lines say about Crawl-delay. */
interface Audience {
  readonly names: readonly string[];
  readonly support: string;
  readonly strictest: { readonly token: string; readonly maximum: number } | undefined;
}

/** They stand for all that follow `*`, unless they have a group of their own. */
const WELL_KNOWN = ['bingbot', 'CCBot', 'Googlebot', 'YandexBot', 'Applebot'];

function audienceOf(analysis: Analysis, agents: readonly Line[]): Audience {
  const names = namesOn(agents);
  const named = names.filter((name) => name !== WILDCARD);
  const followers = WELL_KNOWN.filter(
    (token) => named.length < names.length && analysis.readBy(token).groupsFor(token).via === 'wildcard',
  );
  const say = (answer: string | undefined, one: string, several: string): string[] => {
    const those = [...named, ...followers].filter((name) => findCrawler(name)?.crawlDelay === answer);
    return those.length > 0 ? [`${listed(those)} ${agreeing(those, one, several)}.`] : [];
  };
  const support = [
    ...say('yes', 'follows this delay', 'follow this delay'),
    ...say('no', 'ignores it', 'ignore it'),
    ...say(undefined, 'has no documented support for it', 'have no documented support for it'),
  ].join(' ');
  const limits = named.map((token) => ({ token, maximum: findCrawler(token)?.crawlDelayMax ?? Infinity }));
  return { names, support, strictest: limits.sort((a, b) => a.maximum - b.maximum)[0] };
}

export const crawlDelay: MeaningCheck = {
  codes: [nonstandard, ignored, invalid, tooLong],
  run(context) {
    const { groups, preamble } = context.analysis.standard.grouping;
    for (const line of preamble) {
      if (line.directive !== CRAWL_DELAY || !context.isReliable(line)) continue;
      const support = line.section > 0 ? '' : 'Above the first User-agent line it applies to no crawler.';
      diagnose(context, line, { names: [], support, strictest: undefined }, false);
    }
    for (const { agents, others } of groups) {
      let audience: Audience | undefined;
      let allIgnore: boolean | undefined;
      let addressed = 0;
      for (const line of others) {
        if (line.directive !== CRAWL_DELAY || !context.isReliable(line)) continue;
        const from = addressed;
        while (addressed < agents.length && agents[addressed]!.index < line.index) addressed++;
        if (!audience || addressed > from)
          audience = audienceOf(
            context.analysis,
            agents.slice(from, addressed).filter((agent) => !agent.templated),
          );
        allIgnore ??= agents.every((agent) => findCrawler(namesOn([agent])[0] ?? '')?.crawlDelay === 'no');
        diagnose(context, line, audience, allIgnore && agents[0]!.section === line.section);
      }
    }
  },
};

function diagnose(context: Context, line: Line, { names, support, strictest }: Audience, allIgnore: boolean): void {
  const seconds = parseDelay(line.value);
  if (allIgnore) {
    context.report(ignored, line, {
      span: nameSpan(line),
      message: `${listed(names)} ${agreeing(names, 'ignores', 'ignore')} Crawl-delay, which is not in RFC 9309, so this line has no effect. Remove it.`,
      fixes: () => [removalOf(context.analysis, line)],
    });
  } else if (seconds === undefined) {
    const meant = meantSeconds(line.value);
    context.report(invalid, line, {
      span: valueSpan(line),
      message: `Crawlers drop ${line.value ? `"${clipped(line.value)}"` : 'an empty delay'} and do not slow down. Write a plain number of seconds, such as ${meant ?? 10}.`,
      fixes: () => (meant === undefined ? [] : [setValue(line, String(meant), `Change to ${meant}`)]),
    });
  } else if (strictest && seconds > strictest.maximum) {
    const { token, maximum } = strictest;
    context.report(tooLong, line, {
      span: valueSpan(line),
      message: `The longest delay documented for ${token} is ${counted(maximum, 'second')}. With a delay of ${line.value}, it could crawl only ${counted(Math.floor(86_400 / seconds), 'page')} a day. Write ${maximum} or less.`,
      fixes: () => [setValue(line, String(maximum), `Change to ${maximum}`)],
    });
  } else {
    context.report(nonstandard, line, {
      span: nameSpan(line),
      message: `${support} Crawl-delay is not in RFC 9309, the robots.txt standard.`.trimStart(),
    });
  }
}
