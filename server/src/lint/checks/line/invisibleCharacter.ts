import { replacing } from '../../../edits/text/edit';
import { contentSpan, type Line } from '../../../syntax/line';
import { contentOf, parseLine } from '../../../syntax/parse';
import type { Code, LineCheck } from '../../types';

const code: Code = {
  code: 'invisible-character',
  severity: 'warning',
  description:
    'A no-break or zero-width character, a curly quote or a look-alike hyphen stands in a name, token or path.',
  bad: 'User-agent: Perplexity\u2011User\nDisallow: /\n',
  good: 'User-agent: *\nDisallow: /café/ # “quoted”\n',
  fixed: 'User-agent: Perplexity-User\nDisallow: /\n',
};

const KINDS: readonly { readonly name: string; readonly pattern: RegExp; readonly plain: string }[] = [
  { name: 'a special space', pattern: /[\u00A0\u2000-\u200A\u202F\u205F\u3000]/gu, plain: ' ' },
  {
    name: 'an invisible character',
    // Joiners are ordinary spelling between the letters of Persian and Indic words, and inside emoji.
    pattern: /[\u00AD\u200B\u200E\u200F\u2028-\u202E\u2060\uFEFF]|(?<![\u0600-\u0DFF\p{So}\uFE0F])[\u200C\u200D]/gu,
    plain: '',
  },
  // An apostrophe inside a word is ordinary in a URL.
  { name: 'a curly quote', pattern: /[\u201C-\u201E]|(?<!\p{L})[\u2018\u2019]|[\u2018\u2019](?!\p{L})/gu, plain: '' },

  { name: 'a look-alike hyphen', pattern: /[\u2010-\u2015\u2212]/gu, plain: '-' },
  { name: 'a look-alike colon', pattern: /(?<=^[\w -]{1,20})\uFF1A/gu, plain: ':' },
];

const SUSPECT = /[\u00A0\u00AD\u2000-\u2060\u2212\u3000\uFEFF\uFF1A]/;

function consequence(line: Line, offset: number): string {
  if (line.kind !== 'record' || offset < line.valueStart)
    return line.prefixRole ? 'so only Google reads this line' : 'so crawlers skip this line';
  if (line.role === 'user-agent') return 'so the name matches no crawler';
  return line.role ? 'so the rule matches only URLs that contain it' : 'so crawlers misread the value';
}

export const invisibleCharacter: LineCheck = {
  codes: [code],
  part: 'characters',
  run(context) {
    const { file } = context;
    for (const line of file.notableLines) {
      if (
        (line.kind !== 'record' && line.kind !== 'unparsable') ||
        (line.isExact && line.isSimple && line.directive?.role)
      )
        continue;
      const content = contentOf(file, line);
      const kind = SUSPECT.test(content) && KINDS.find(({ pattern }) => content.search(pattern) >= 0);
      if (!kind) continue;
      const cleaned = KINDS.reduce((text, { pattern, plain }) => text.replace(pattern, plain), content).trim();
      // Free text is a mistake of another kind, whatever characters it uses.
      const { directive } = parseLine(cleaned);
      if (cleaned !== '' && !directive) continue;
      const start = line.contentStart + content.search(kind.pattern);
      const point = `U+${file.text.charCodeAt(start).toString(16).toUpperCase().padStart(4, '0')}`;
      context.flag(line, {
        code,
        meantAs: directive?.role,
        span: { start, end: start + 1 },
        message: `This is ${kind.name} (${point}), ${consequence(line, start)}. ${kind.plain ? 'Type it again on your keyboard' : 'Remove it'}.`,
        fixes: () => [
          {
            title: cleaned ? 'Use plain characters' : 'Remove it',
            edits: [replacing(contentSpan(line), cleaned)],
            kind: 'characters',
          },
        ],
      });
    }
  },
};
