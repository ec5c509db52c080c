import { contentSpan, isRule, valueSpan, type Line } from '../syntax/line';
import { isTruncated } from '../syntax/parse';
import type { Check, Code, Context } from './check';

const GOOD = 'User-agent: *\nDisallow: /cart/\n';

const notRobotsTxt: Code = {
  code: 'not-robots-txt',
  severity: 'error',
  description: 'The text is HTML, JSON, source code or the like. No other diagnostic is given.',
  bad: '<!DOCTYPE html>\n<title>Not found</title>\n',
  good: GOOD,
};

const encoding: Code = {
  code: 'encoding',
  severity: 'error',
  description: 'The file is UTF-16, or a line holds a NUL, or a path is not UTF-8. A UTF-8 byte order mark is fine.',
  bad: 'User-agent: *\nDisallow: /caf\uFFFD/\n',
  good: 'User-agent: *\nDisallow: /café/\n',
};

export const fileTooLarge: Code = {
  code: 'file-too-large',
  severity: 'warning',
  description: 'The file goes on past the 512,000 bytes that crawlers read. The rest is dimmed and not checked.',
  bad: `#${'.'.repeat(512_000)}\n${GOOD}`,
  badInWords: 'A file of more than 512,000 bytes.',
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

const firstText = ({ file }: Context): Line =>
  file.lines.find((line) => line.contentStart < line.contentEnd) ?? file.lines[0]!;

const UTF16 = 'This file is saved as UTF-16, which Google cannot read, so none of its rules apply. Save it as UTF-8.';

export const foreignText: Check = {
  codes: [notRobotsTxt],
  always: true,
  run(context) {
    const { foreign, standard } = context.analysis;
    if (!foreign) return;
    const line = firstText(context);
    if (foreign === 'UTF-16') return context.claim(encoding, line, { span: line, message: UTF16 });
    if (foreign === 'source code') {
      const message = 'This is source code, not a robots.txt. Check the text that it writes instead.';
      return context.claim(notRobotsTxt, line, { span: contentSpan(line), message });
    }
    const effect = standard.grouping.groups.some((group) => group.rules.length > 0)
      ? 'Some crawlers pick out the lines that look like rules, and others allow everything.'
      : 'Crawlers find no rules in it and may fetch everything.';
    const message = `This is ${foreign}, not a robots.txt. ${effect} Serve plain text with User-agent and Disallow lines.`;
    context.claim(notRobotsTxt, line, { span: contentSpan(line), message });
  },
};

export const wrongBytes: Check = {
  codes: [encoding],
  run(context) {
    const { file, encoding: savedAs = 'utf8' } = context;
    if (savedAs.startsWith('utf16')) {
      const line = firstText(context);
      return context.report(encoding, line, { span: line, message: UTF16 });
    }
    const nul = file.text.indexOf('\0');
    const cut = nul < 0 ? undefined : file.lines.find((line) => nul < line.end);
    if (cut) {
      const message =
        'This is a NUL byte, and Google ignores the rest of its line. Remove it, and save the file as UTF-8.';
      context.claim(encoding, cut, { span: { start: nul, end: nul + 1 }, message });
    }
    const isUtf8 = savedAs.startsWith('utf8');
    if (isUtf8 && !file.text.includes('\uFFFD')) return;
    const unreadable = isUtf8 ? /\uFFFD/ : /[\x80-\uFFFF]/;
    for (const line of file.records) {
      if (!isRule(line.role) || !context.isPlain(line) || !unreadable.test(line.value)) continue;
      const message =
        'This path is not saved as UTF-8, so it does not match the URL that it means. Save the file as UTF-8 and check the path.';
      context.claim(encoding, line, { span: valueSpan(line), message });
    }
  },
};

export const size: Check = {
  codes: [fileTooLarge],
  run(context) {
    const { file } = context;
    if (!isTruncated(file)) return;
    const line = file.lines.at(-1)!;
    context.claim(fileTooLarge, line, {
      span: { start: line.start, end: file.text.length },
      message:
        'Crawlers stop reading in this line, at 512,000 bytes, and ignore the rest. Shorten the file, for example with wildcards.',
      tag: 'faded',
    });
  },
};

export const naming: Check = {
  codes: [fileName],
  run(context) {
    const name = context.fileName;
    if (name === undefined || name === 'robots.txt' || !/^robots?\.txt$/i.test(name)) return;
    const line = firstText(context);
    const message = `Crawlers ask for /robots.txt, and most servers will not answer that with ${name}. Rename it to robots.txt.`;
    context.report(fileName, line, { span: line, message });
  },
};
