import { isRule, valueSpan } from '../../../syntax/line';
import type { Code, LineCheck } from '../../types';

export const ENCODING: Code = {
  code: 'encoding',
  severity: 'error',
  description: 'The file is UTF-16, or a line holds a NUL, or a path is not UTF-8. A UTF-8 byte order mark is fine.',
  bad: 'User-agent: *\nDisallow: /caf\uFFFD/\n',
  good: 'User-agent: *\nDisallow: /café/\n',
};

export const wrongBytes: LineCheck = {
  codes: [ENCODING],
  part: 'bytes',
  run(context) {
    const { file, encoding = 'utf8' } = context;
    if (encoding.startsWith('utf16')) return;
    const nul = file.firstNul;
    const cut = nul < 0 ? undefined : file.lines.find((line) => nul < line.end);
    if (cut) {
      const message =
        'This is a NUL byte, and Google ignores the rest of its line. Remove it, and save the file as UTF-8.';
      context.flag(cut, { code: ENCODING, span: { start: nul, end: nul + 1 }, message });
    }
    const isUtf8 = encoding.startsWith('utf8');
    const unreadable = isUtf8 ? /\uFFFD/ : /[\x80-\uFFFF]/;
    for (const line of file.notableLines) {
      if (line.isSimple || !isRule(line.role) || line.templated || !unreadable.test(line.value)) continue;
      const message =
        'This path is not saved as UTF-8, so it matches the wrong URLs. Save the file as UTF-8, and type the broken characters again.';
      context.flag(line, { code: ENCODING, span: valueSpan(line), message });
    }
  },
};
