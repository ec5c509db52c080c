import { isProgramName } from './fileNames';
import type { RobotsFile } from './parse';

export type ForeignFormat = 'UTF-16' | 'HTML' | 'XML' | 'JSON' | 'RTF' | 'source code' | 'binary data';

const SIGNATURES: readonly (readonly [ForeignFormat, RegExp])[] = [
  ['HTML', /^<(!doctype\s+html|html|head|body)\b/i],
  ['XML', /^<\?xml\b/i],
  ['source code', /^<\?php\b/i],
  ['RTF', /^\{\\rtf/],
];

/** The `userAgent: '*',` of a program reads as a User-agent line, so any line may give it away. */
const PROGRAM_LINE =
  /^(export (default |const |async |function |\{)|module\.exports ?=|import .{1,200} from ['"]|from [\w.]+ import \w)/m;

/** These also begin a stray line of a working file, so they count only where no crawler is named. */
const WEAK_SIGNATURES: readonly (readonly [ForeignFormat, RegExp])[] = [
  ['HTML', /^<[a-z!]/i],
  ['JSON', /^(\{\s*["}]|\[\s*["{[\]\d])/],
  ['binary data', /^%PDF-|\0/],
];

/** What the text is, where it is no robots.txt at all. */
export function foreignFormat(file: RobotsFile, fileName = ''): ForeignFormat | undefined {
  // UTF-16 decoded as UTF-8 has a NUL beside every ASCII character.
  if (/([^\0]\0){3}|^\uFFFD\uFFFD[^]?\0/.test(file.text.slice(0, 64))) return 'UTF-16';
  if (isProgramName(fileName)) return 'source code';
  const first = file.lines.find((line) => line.kind === 'record' || line.kind === 'unparsable');
  if (!first || first.directive) return undefined;
  if (!first.templated && PROGRAM_LINE.test(file.text.slice(0, 4096) + '\n' + file.text.slice(-4096)))
    return 'source code';
  const opening = file.text.slice(first.contentStart, first.contentStart + 256);
  const namesCrawlers = file.records.some((line) => line.role === 'user-agent');
  const signatures = namesCrawlers ? SIGNATURES : [...SIGNATURES, ...WEAK_SIGNATURES];
  return signatures.find(([, signature]) => signature.test(opening))?.[0];
}
