import { contentSpan } from '../../../syntax/line';
import type { Code, Context, MeaningCheck } from '../../types';
import { ENCODING } from '../line/wrongBytes';

const GOOD = 'User-agent: *\nDisallow: /cart/\n';

const notRobotsTxt: Code = {
  code: 'not-robots-txt',
  severity: 'error',
  description: 'The text is HTML, JSON, source code or the like. No other diagnostic is given.',
  bad: '<!DOCTYPE html>\n<title>Not found</title>\n',
  good: GOOD,
};

const fileName: Code = {
  code: 'file-name',
  severity: 'information',
  description: 'The name is close to `robots.txt`, but crawlers ask for exactly that.',
  bad: GOOD,
  badFileName: 'Robots.txt',
  good: GOOD,
};

const UTF16 = 'This file is saved as UTF-16, which Google cannot read, so none of its rules apply. Save it as UTF-8.';

function describeForeign({ analysis: { foreign, standard } }: Context): string {
  if (foreign === 'source code') return 'This is source code, not a robots.txt. Check the text that it writes instead.';
  const effect = standard.grouping.groups.some((group) => group.rules.length > 0)
    ? 'Some crawlers pick out the lines that look like rules, and others allow everything.'
    : 'Crawlers find no rules in it and can crawl everything.';
  return `This is ${foreign}, not a robots.txt. ${effect} Serve plain text with User-agent and Disallow lines.`;
}

export const wholeFile: MeaningCheck = {
  codes: [notRobotsTxt, fileName],
  always: true,
  run(context) {
    const { analysis, file, encoding } = context;
    const { foreign, fileName: name = 'robots.txt' } = analysis;
    const line = file.lines.find((each) => each.contentStart < each.contentEnd) ?? file.lines[0]!;
    if (foreign && foreign !== 'UTF-16')
      return context.report(notRobotsTxt, line, { span: contentSpan(line), message: describeForeign(context) });
    if (foreign ?? encoding?.startsWith('utf16')) context.report(ENCODING, line, { span: line, message: UTF16 });
    if (foreign || name === 'robots.txt' || !/^robots?\.txt$/i.test(name)) return;
    const message = `Crawlers ask for /robots.txt, and most servers will not answer that with ${name}. Rename it to robots.txt.`;
    context.report(fileName, line, { span: line, message });
  },
};
