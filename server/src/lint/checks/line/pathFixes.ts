// What a rule with a mistyped path may have meant.

import { isOtherHost, isWholeSite, ownHosts, readPath, splitPaths, type TypedPath } from '../../../edits/typedPaths';
import { clipped } from '../../../english';
import type { Line } from '../../../syntax/line';
import { setLines, setValue } from '../../commonFixes';
import type { Fix, Input } from '../../types';

const guess = (fix: Fix): Fix => ({ ...fix, isGuess: true });

/** No fix for a small slip writes `Disallow: /`, even where another rule happens to outweigh it today. */
export const closesSite = (line: Line, patterns: readonly string[]): boolean =>
  line.role === 'disallow' && patterns.some(isWholeSite);

/** Rewrites the line as one rule for each of the paths. */
function changeTo({ analysis, file }: Input, line: Line, paths: readonly TypedPath[]): Fix[] {
  const patterns = paths.map(({ pattern }) => pattern);
  const hosts = [...new Set(paths.flatMap(({ host }) => host ?? []))];
  const own = hosts.length > 0 ? ownHosts(analysis) : [];
  if (closesSite(line, patterns) || hosts.some((host) => isOtherHost(host, own.length > 0 ? own : hosts.slice(0, 1))))
    return [];
  const condition = hosts.length > 0 && own.length === 0 ? `, if this is ${clipped(hosts[0]!, 30)}` : '';
  const kind = `paths${condition}`;
  if (patterns.length === 1)
    return [
      {
        ...guess(setValue(line, patterns[0]!, `Change to ${clipped(patterns[0]!, condition ? 24 : 36)}${condition}`)),
        kind,
      },
    ];
  const contents = patterns.map((pattern) => `${line.directive!.name}: ${pattern}`);

  return [{ ...guess(setLines(file, line, contents, `Split into ${patterns.length} rules${condition}`)), kind }];
}

/** How other languages start a comment. */
const FOREIGN_COMMENT = /^(\S+)\s+(?:\/\/+\s|--+\s|<!--|\/\*\s)\s*(.*?)\s*(?:-->|\*\/)?$/s;

function keepingAsComment(context: Input, line: Line, path: string, remark: string): Fix[] {
  const typed = readPath(path);
  return changeTo(context, line, [typed]).map((fix) => ({
    ...fix,
    ...setValue(line, `${typed.pattern} # ${remark}`, `${fix.title} and a comment`),
    kind: `${fix.kind} and a comment`,
  }));
}

/** The readings of a value that is no single clean pattern, the likeliest first. Where it is unclear there is none. */
export function pathFixes(context: Input, line: Line): Fix[] {
  const { value } = line;
  const [, path, remark = ''] = FOREIGN_COMMENT.exec(value.slice(0, 2000)) ?? [];
  if (path !== undefined && value.length <= 2000) return keepingAsComment(context, line, path, remark);
  const items = splitPaths(value);
  const words = value.split(/\s+/);
  const isLoose = (item: string): boolean => /\s/.test(item) && !/^["']/.test(item);
  if (items.length === 0) return [];
  if (items.length > 1 || !isLoose(items[0]!)) {
    const split = items.some(isLoose) ? [] : changeTo(context, line, items.map(readPath));
    // `/ admin` and `/* .pdf` are one path with a stray space.
    const isStray = words.length === 2 && split.length === 0 && !/[,;]/.test(value) && !readPath(words[1]!).host;
    if (isStray) return changeTo(context, line, [readPath(words.join(''))]);
    const { asFolder } = readPath(value);
    return asFolder && items.length === 1
      ? [...split, guess(setValue(line, asFolder, `Change to ${clipped(asFolder, 36)}`))]
      : split;
  }
  if (words[0]!.endsWith('/') && !isWholeSite(words[0]!)) {
    const joined = words.length === 2 ? changeTo(context, line, [readPath(words.join(''))]) : [];
    return [...keepingAsComment(context, line, words[0]!, value.slice(words[0]!.length).trim()), ...joined];
  }
  if (words.length === 2 && /^[/*]+$/.test(words[0]!) && !words[1]!.startsWith('*'))
    return changeTo(context, line, [readPath(words.join(''))]);
  // Words without any slash may be a list, a sentence or one name.
  return value.includes('/') && !/\/\s|\s\//.test(value) ? changeTo(context, line, [readPath(value)]) : [];
}

/** `/*.pdf$/` has a slash too many. */
export function anchorFixes(context: Input, line: Line): Fix[] {
  const [, pattern] = /^([/*][^\s$]*\$)[/*]+$/.exec(line.value) ?? [];
  return pattern ? changeTo(context, line, [{ pattern, host: undefined }]) : [];
}

export function urlFixes(context: Input, line: Line): Fix[] {
  const typed = readPath(line.value);
  // `Allow: https://example.com/` more likely means the home page than every page.
  const home =
    line.role === 'allow' && typed.pattern === '/' ? changeTo(context, line, [{ ...typed, pattern: '/$' }]) : [];
  return [...home, ...pathFixes(context, line)];
}

export function urlAdvice({ analysis }: Input, line: Line): string {
  const { pattern, host } = readPath(splitPaths(line.value)[0] ?? '');
  const own = ownHosts(analysis);
  if (isOtherHost(host, own))
    return `This file's Sitemap is on ${clipped(own[0]!)}, so the rule belongs in the robots.txt of ${clipped(host!)}.`;
  return closesSite(line, [pattern])
    ? 'Each host has its own robots.txt, and Disallow: / here would block this whole site.'
    : `Write ${clipped(pattern)}.`;
}
