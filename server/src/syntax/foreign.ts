import type { RobotsFile } from './parse';

export type ForeignFormat = 'UTF-16' | 'HTML' | 'XML' | 'JSON' | 'RTF' | 'PHP source' | 'binary data';

const SIGNATURES: readonly (readonly [ForeignFormat, RegExp])[] = [
  ['HTML', /^<(!doctype\s+html|html|head|body)\b/i],
  ['XML', /^<\?xml\b/i],
  ['PHP source', /^<\?php\b/i],
  ['RTF', /^\{\\rtf/],
];

/** These also begin a stray line of a working file, so they count only where no crawler is named. */
const WEAK_SIGNATURES: readonly (readonly [ForeignFormat, RegExp])[] = [
  ['HTML', /^<[a-z!]/i],
  ['JSON', /^(\{\s*["}]|\[\s*["{[\]\d])/],
  ['binary data', /^%PDF-|\0/],
];

/** What the text is, where it is no robots.txt at all. */
export function foreignFormat(file: RobotsFile): ForeignFormat | undefined {
  // UTF-16 decoded as UTF-8 has a NUL beside every ASCII character.
  if (/([^\0]\0){3}|^\uFFFD\uFFFD[^]?\0/.test(file.text.slice(0, 64))) return 'UTF-16';
  const first = file.lines.find((line) => line.kind === 'record' || line.kind === 'unparsable');
  if (!first || first.directive) return undefined;
  const opening = file.text.slice(first.contentStart, first.contentStart + 256);
  const namesCrawlers = file.records.some((line) => line.role === 'user-agent');
  const signatures = namesCrawlers ? SIGNATURES : [...SIGNATURES, ...WEAK_SIGNATURES];
  return signatures.find(([, signature]) => signature.test(opening))?.[0];
}
