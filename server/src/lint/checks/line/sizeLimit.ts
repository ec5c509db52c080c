import { isTruncated } from '../../../syntax/parse';
import type { Code, LineCheck } from '../../types';

const GOOD = 'User-agent: *\nDisallow: /cart/\n';

export const FILE_TOO_LARGE: Code = {
  code: 'file-too-large',
  severity: 'warning',
  description: 'The file goes on past the 512,000 bytes that crawlers read. The rest is dimmed and not checked.',
  bad: `#${'.'.repeat(512_000)}\n${GOOD}`,
  badInWords: 'A file of more than 512,000 bytes.',
  good: GOOD,
};

export const sizeLimit: LineCheck = {
  codes: [FILE_TOO_LARGE],
  part: 'end-of-file',
  run(context) {
    const { file } = context;
    if (!isTruncated(file)) return;
    const line = file.lines.at(-1)!;
    context.flag(line, {
      code: FILE_TOO_LARGE,
      span: { start: line.start, end: file.text.length },
      message:
        'Crawlers stop reading in this line, at 512,000 bytes, and ignore the rest. Shorten the file, for example with wildcards.',
      tag: 'faded',
    });
  },
};
