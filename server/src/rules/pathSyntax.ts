import { pathOf } from '../policy/url';
import { isRule, valueSpan, type Line } from '../syntax/line';
import { clipped } from '../words';
import type { Check, Code, Context, Fix } from './check';
import { setLines, setValue } from './fixes';
import { effectOf } from './phrases';

const rule = (path: string): string => `User-agent: *\nDisallow: ${path}\n`;

const commentCutsPath: Code = {
  code: 'comment-cuts-path',
  severity: 'warning',
  description: 'A `#` touches the path and cuts it short. It is an error where what is left disallows the whole site.',
  bad: rule('/help#faq'),
  good: rule('/help # faq'),
};

const urlAsPath: Code = {
  code: 'url-as-path',
  severity: 'warning',
  description:
    'The value is a full URL, which matches nothing. No fix is offered where its path would disallow the whole site.',
  bad: rule('https://example.com/cart/'),
  good: rule('/go?to=https://example.com/'),
  fixed: rule('/cart/'),
};

const regexInPath: Code = {
  code: 'regex-in-path',
  severity: 'warning',
  description: 'The path uses regular-expression syntax. Only `*`, and `$` at the end, are special.',
  bad: rule('/page-[0-9]+/'),
  good: rule('/*?filter[]='),
};

const pathWithoutSlash: Code = {
  code: 'path-without-slash',
  severity: 'warning',
  description: 'The path starts with neither `/` nor `*`, so it matches nothing.',
  bad: rule('?order='),
  good: rule('*?order='),
  fixed: rule('/*?order='),
};

const spaceInPath: Code = {
  code: 'space-in-path',
  severity: 'warning',
  description: 'The path holds white space. Crawlers read it as one path, and Google never matches it.',
  bad: rule('/cart/ /account/'),
  good: rule('/price%20list.pdf'),
  fixed: `${rule('/cart/')}Disallow: /account/\n`,
};

const SUSPECT = /[\s^\\[(]|\$./;
// A `$` before a digit is a price.
const REGEX =
  /\$(?=\D)|^\/?\^|\\[.?dw/]|\[\^?[\w-]{0,20}(0-9|a-z|1-9)[\w-]{0,20}\][+*]?|\[\^.\]|\([\w.-]{1,40}(\|[\w.-]{1,40}){1,20}\)/i;

const isWholeSite = (path: string): boolean => /^\**\/?\**$/.test(path.replace(/\*+/g, '*'));

/** No fix for a small slip may close the whole site. */
const closesSite = (line: Line, paths: readonly string[]): boolean =>
  line.role === 'disallow' && paths.some(isWholeSite);

const changeTo = (line: Line, path: string): Fix[] =>
  closesSite(line, [path])
    ? []
    : [setValue(line, path, `Change to ${clipped(path)}, which ${effectOf(line)} those URLs`)];

function withSlash(value: string): string {
  const path = value
    .replace(/^["']|["']$/g, '')
    .replaceAll('\\', '/')
    .replace(/^\.{1,2}\//, '/');
  if (/^[/*]/.test(path)) return path;
  const host = /^([\w-]{1,63}\.){1,5}(com|org|net|edu|gov)(?![\w.-])/i.exec(path)?.[0];
  if (host) return `/${path.slice(host.length).replace(/^\//, '')}`;
  return /^[?&=;]|^\.\w{2,4}\$?$/.test(path) ? `/*${path}` : `/${path}`;
}

function spaceFixes({ file }: Context, line: Line): Fix[] {
  const words = line.value.split(/\s+/);
  if (words.every((word) => /^[/*]/.test(word))) {
    const paths = words.map((word, index) => (index < words.length - 1 ? word.replace(/[,;]$/, '') : word));
    const title = `Split into ${paths.length} rules, each of which ${effectOf(line)} its path`;
    if (!closesSite(line, paths))
      return [
        setLines(
          file,
          line,
          paths.map((path) => `${line.directive!.name}: ${path}`),
          title,
        ),
      ];
  }
  const touchesSlash = words.length === 2 && /\/\s|\s\//.test(line.value);
  return [...(touchesSlash ? changeTo(line, words.join('')) : []), ...changeTo(line, line.value.replace(/\s/g, '%20'))];
}

export const pathSyntax: Check = {
  codes: [commentCutsPath, urlAsPath, regexInPath, pathWithoutSlash, spaceInPath],
  run(context) {
    for (const line of context.file.records) {
      if (!isRule(line.role) || line.value === '') continue;
      const first = line.value[0];
      const looksFine = (first === '/' || first === '*') && !touchesComment(line) && !SUSPECT.test(line.value);
      if (!looksFine && context.isPlain(line)) diagnose(context, line);
    }
  },
};

const touchesComment = (line: Line): boolean => line.contentEnd === line.commentStart && line.commentStart < line.end;

function diagnose(context: Context, line: Line): void {
  const { value } = line;
  const span = valueSpan(line);
  const regex = REGEX.exec(value);

  if (/^https?:\/\/|^www\.[\w-]+\.[a-z]/i.test(value)) {
    const path = pathOf(value);
    const message = `Rules are compared with the path alone, so a full URL ${effectOf(line)} nothing. ${closesSite(line, [path]) ? 'Each host has its own robots.txt, and Disallow: / here would block this whole site.' : `Write ${clipped(path)}.`}`;
    context.claim(urlAsPath, line, { span, message, fixes: () => changeTo(line, path) });
  } else if (regex) {
    const start = line.valueStart + regex.index;
    const message =
      regex[0] === '$'
        ? 'A $ ends a pattern only as its last character. Here Google takes it as a dollar sign in the URL, and other parsers differ. Move it to the end, or write * in its place.'
        : `Crawlers take ${regex[0]} letter for letter, since patterns are not regular expressions. Only * and a final $ are special.`;
    context.claim(regexInPath, line, { span: { start, end: start + regex[0].length }, message });
  } else if (!/^[/*]/.test(value)) {
    const message = `Every path starts with /, so this rule ${effectOf(line)} nothing. Start it with / or /*.`;
    context.claim(pathWithoutSlash, line, { span, message, fixes: () => changeTo(line, withSlash(value)) });
  } else if (/[ \t]/.test(value)) {
    const message =
      'Crawlers read this as one path with a space in it, which Google never matches. Write one path on each line, and a space as %20.';
    context.claim(spaceInPath, line, { span, message, fixes: () => spaceFixes(context, line) });
  } else if (touchesComment(line) && !/[ \t]/.test(context.file.text.charAt(line.commentStart + 1))) {
    const closed = closesSite(line, [value]);
    const effect = closed ? 'blocks the whole site' : `${effectOf(line)} every URL that matches that`;
    context.claim(commentCutsPath, line, {
      span: { start: line.valueStart, end: line.end },
      severity: closed ? 'error' : 'warning',
      message: `# starts a comment, so the path is only ${clipped(value)} and the rule ${effect}. Crawlers never request the part after #, so no rule can address it.`,
    });
  }
}
