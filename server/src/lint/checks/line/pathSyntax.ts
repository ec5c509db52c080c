import { readPath } from '../../../edits/typedPaths';
import { clipped } from '../../../english';
import { isRule, valueSpan, type Line } from '../../../syntax/line';
import { effectOf } from '../../phrases';
import { removalOf } from '../../removal';
import type { Code, Fix, LineCheck, LineContext } from '../../types';
import { BLOCKS_SEARCH } from '../meaning/searchAccess';
import { anchorFixes, closesSite, pathFixes, urlAdvice, urlFixes } from './pathFixes';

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
    'The value is a full URL, which matches nothing. No fix is offered where its path would disallow the whole site, or where it is on another host than the Sitemap.',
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

const commaInPath: Code = {
  code: 'comma-in-path',
  severity: 'warning',
  description: 'A comma stands before a slash, as in a list. Crawlers read it all as one path.',
  bad: rule('/cart/,/account/'),
  good: rule('/images/w_100,h_100/'),
  fixed: `${rule('/cart/')}Disallow: /account/\n`,
};

/** A comma between two wildcards, or at a folder's end, may well be in the URLs. */
const isList = (value: string): boolean => value.includes(',/') && /[^*,],\/[^*$]/.test(value) && !value.includes('=');

const SUSPECT = /[\s^\\[(]|\$./;
// A `$` before a digit is a price.
const REGEX =
  /\$(?=\D)|^\/?\^|\\[.?dw/]|\[\^?[\w-]{0,20}(0-9|a-z|1-9)[\w-]{0,20}\][+*]?|\[\^.\]|\([\w.-]{1,40}(\|[\w.-]{1,40}){1,20}\)/i;

export const pathSyntax: LineCheck = {
  codes: [commentCutsPath, urlAsPath, regexInPath, pathWithoutSlash, spaceInPath, commaInPath],
  part: 'value',
  run(context) {
    for (const line of context.file.notableLines) {
      if (!isRule(line.role) || line.value === '') continue;
      const first = line.value[0];
      const looksFine =
        (first === '/' || first === '*') && !touchesComment(line) && (line.isSimple || !SUSPECT.test(line.value));
      if (!looksFine || isList(line.value)) diagnose(context, line);
    }
  },
};

const touchesComment = (line: Line): boolean => line.contentEnd === line.commentStart && line.commentStart < line.end;

function diagnose(context: LineContext, line: Line): void {
  const { value } = line;
  const span = valueSpan(line);
  const regex = REGEX.exec(value);
  const orRemoval = (repairs: Fix[]): Fix[] => (repairs.length > 0 ? repairs : [removalOf(context.analysis, line)]);

  if (/^https?:\/\/|^www\.[\w-]+\.[a-z]/i.test(value)) {
    const message = `This rule matches nothing: it must be a path, not a full URL. ${urlAdvice(context, line)}`;
    context.flag(line, { code: urlAsPath, span, message, fixes: () => orRemoval(urlFixes(context, line)) });
  } else if (regex) {
    const start = line.valueStart + regex.index;
    const message =
      regex[0] === '$'
        ? 'A $ ends a pattern only as its last character. Here Google takes it as a dollar sign in the URL, and other parsers differ. Move it to the end, or write * in its place.'
        : `Crawlers take ${regex[0]} literally: rules are not regular expressions. Use * for any text, or write one rule for each path.`;
    context.flag(line, {
      code: regexInPath,
      span: { start, end: start + regex[0].length },
      message,
      fixes: () => orRemoval(anchorFixes(context, line)),
    });
  } else if (!/^[/*]/.test(value)) {
    const { pattern, host } = readPath(value);
    const repair = closesSite(line, [pattern])
      ? 'With one, it would block the whole site.'
      : `Change it to ${clipped(pattern)}.`;
    const advice = /[./:]/.test(value) && host ? urlAdvice(context, line) : repair;
    const message = `This rule matches nothing: a path must start with /. ${advice}`;
    context.flag(line, { code: pathWithoutSlash, span, message, fixes: () => orRemoval(pathFixes(context, line)) });
  } else if (/[ \t]/.test(value)) {
    const message =
      'Crawlers read this as one path with a space in it, which Google never matches. Write one path on each line, and a space as %20.';
    context.flag(line, { code: spaceInPath, span, message, fixes: () => orRemoval(pathFixes(context, line)) });
  } else if (isList(value)) {
    const message = `Crawlers read this as one path with a comma in it, so it ${effectOf(line)} none of the paths in the list. Write one path on each line.`;
    context.flag(line, { code: commaInPath, span, message, fixes: () => orRemoval(pathFixes(context, line)) });
  } else if (touchesComment(line) && !/[ \t]/.test(context.file.text.charAt(line.commentStart + 1))) {
    const closed = closesSite(line, [value]);
    const effect = closed ? 'blocks the whole site' : `${effectOf(line)} every URL that matches that`;
    context.flag(line, {
      code: commentCutsPath,
      span: { start: line.valueStart, end: line.end },
      severity: closed ? 'error' : 'warning',
      alsoSays: closed ? BLOCKS_SEARCH : undefined,
      message: `# starts a comment, so the path is only ${clipped(value)} and the rule ${effect}. No rule can match the part after #, so remove that part or the whole rule.`,
      fixes: () => orRemoval([]),
    });
  }
}
