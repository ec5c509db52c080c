import { contentOf } from '../syntax/parse';
import type { Check, Code } from './check';
import { setLines } from './fixes';

const code: Code = {
  code: 'joined-lines',
  severity: 'warning',
  description: 'Two directives stand on one line, so the second is read as part of the first.',
  bad: 'User-agent: * Disallow: /cart/\n',
  good: 'User-agent: *\nDisallow: /wiki/Sitemap:Help\n',
  fixed: 'User-agent: *\nDisallow: /cart/\n',
};

const NAME = '(?:user-agent|disallow|(?<!dis)allow|sitemap|crawl-delay)';

/** A name after white space, or one that is fused to the value but followed as only a directive is. */
const NEXT_DIRECTIVE = new RegExp(`(?<=[\\s:])(?=${NAME}[ \\t]?:)|(?=${NAME}:(?:[ \\t]|/|https?:))`, 'gi');

export const joinedLines: Check = {
  codes: [code],
  run(context) {
    const { file } = context;
    for (const line of file.records) {
      if (!line.directive || !line.value.includes(':') || !context.isPlain(line)) continue;
      const at = ` ${line.value}`.search(NEXT_DIRECTIVE) - 1;
      if (at < 0) continue;
      const { name } = line.directive;
      context.claim(code, line, {
        span: { start: line.valueStart + at, end: line.contentEnd },
        message: `Crawlers read this as part of the ${name} value, not as a directive of its own. Put it on a new line.`,
        fixes: () => {
          const contents = contentOf(file, line)
            .split(NEXT_DIRECTIVE)
            .map((content) => content.trim());
          return [setLines(file, line, contents, `Split into ${contents.length} lines, so that each applies`)];
        },
      });
    }
  },
};
