import { closest, distance } from 'fastest-levenshtein';
import { clipped } from '../../../english';
import { commentOf } from '../../../syntax/parse';
import { silencesIn } from '../../silence';
import type { Code, MeaningCheck } from '../../types';

const silencing = (code: string): string =>
  `# robotstxt-disable-next-line ${code}\nUser-agent: ShopMonitor\nDisallow: /\n`;

const code: Code = {
  code: 'invalid-silence',
  severity: 'warning',
  description:
    'A comment that is meant to disable a diagnostic names no known code, or no scope, and so disables nothing.',
  bad: silencing('unknown-tokn'),
  good: silencing('unknown-token'),
  fixed: silencing('unknown-token'),
};

const MOST_TYPOS = 3;

export const silenceComments: MeaningCheck = {
  codes: [code],
  run(context) {
    const { file, knownCodes } = context;
    for (const { line, scope, codes } of silencesIn(file)) {
      const span = { start: line.commentStart, end: line.end };
      const unknown = codes.find((each) => !knownCodes.includes(each));
      if (!scope || codes.length === 0) {
        const message =
          'This disables nothing. Write "# robotstxt-disable-next-line CODE" or "# robotstxt-disable-file CODE".';
        context.report(code, line, { span, message });
      } else if (unknown !== undefined) {
        const nearest = closest(clipped(unknown), knownCodes);
        const meant = distance(clipped(unknown), nearest) <= MOST_TYPOS ? nearest : undefined;
        const start = line.commentStart + commentOf(file, line).toLowerCase().lastIndexOf(unknown);
        const word = { start, end: start + unknown.length };
        context.report(code, line, {
          span: word,
          message: `"${clipped(unknown)}" is no diagnostic code, so it disables nothing. ${meant ? `Write ${meant}.` : 'Write the code that the diagnostic shows, and any reason after --.'}`,
          fixes: () => (meant ? [{ title: `Change to ${meant}`, edits: [{ ...word, text: meant }] }] : []),
        });
      }
    }
  },
};
