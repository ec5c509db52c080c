import { NOFOLLOW, NOINDEX } from '../../../syntax/directives';
import { nameSpan } from '../../../syntax/line';
import { removalOf } from '../../removal';
import type { Code, MeaningCheck } from '../../types';

const GOOD = 'User-agent: *\nDisallow: /cart/\n';

const obsolete: Code = {
  code: 'obsolete-directive',
  severity: 'information',
  description: 'Host, Visit-time and other directives that have gone out of use.',
  bad: `${GOOD}Host: example.com\n`,
  good: GOOD,
  fixed: GOOD,
};

const noindex: Code = {
  code: 'noindex',
  severity: 'warning',
  description:
    'Noindex or Nofollow, which do nothing in this file. Disallow is no replacement: it stops crawling, not indexing.',
  bad: `${GOOD}Noindex: /members/\n`,
  good: GOOD,
  fixed: GOOD,
};

export const obsoleteDirective: MeaningCheck = {
  codes: [obsolete, noindex],
  run(context) {
    for (const line of context.file.notableLines) {
      const { directive } = line;
      if (directive?.status !== 'obsolete' || !context.isReliable(line)) continue;
      const isMetaTag = directive === NOINDEX || directive === NOFOLLOW;
      context.report(isMetaTag ? noindex : obsolete, line, {
        span: nameSpan(line),
        message: isMetaTag
          ? `Google has ignored ${directive.name} in robots.txt since 2019. Put ${directive.name.toLowerCase()} in a robots meta tag or an X-Robots-Tag header, and leave those pages crawlable so that it is seen.`
          : `${directive.name} is not in RFC 9309, and you can remove it. ${directive.meaning.replace(/^\w/, (letter) => `It ${letter.toLowerCase()}`)}`,
        fixes: () => [removalOf(context.analysis, line)],
      });
    }
  },
};
