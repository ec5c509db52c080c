// The parts of the manifest and the docs that follow from the code.

import { toJsonSchema } from '@valibot/to-json-schema';
import { CONFIG } from '../server/src/config/config';
import { CODES } from '../server/src/lint/checks';
import type { Code } from '../server/src/lint/types';
import { FILE_PATTERNS } from '../server/src/syntax/fileNames';

export const configSchema = toJsonSchema(CONFIG, { errorMode: 'ignore' });

export const filenamePatterns = FILE_PATTERNS;

const general = {
  'robotsTxt.knownTokens': {
    type: 'array',
    items: { type: 'string' },
    default: [],
    description:
      'Your own crawler tokens. They are never reported as unknown or misspelt, and are offered in completion.',
  },
  'robotsTxt.inlayHints': {
    type: 'boolean',
    default: true,
    description: 'Show quiet hints: who each group is for and what it does, and how many pages each rule decides.',
  },
  'robotsTxt.readSite': {
    type: 'boolean',
    default: true,
    description: 'Check a robots.txt against the built site that lies around it on disk.',
  },
};

const severitySetting = ({ code, severity, description }: Code): [string, object] => [
  `robotsTxt.severity.${code}`,
  {
    type: 'string',
    enum: ['default', 'error', 'warning', 'information', 'hint', 'off'],
    default: 'default',
    markdownDescription: `${description} Default: ${severity}.`,
  },
];

export const configuration = [
  { title: 'General', properties: general },
  { title: 'Severities', properties: Object.fromEntries(CODES.map(severitySetting)) },
];

const example = (label: string, text: string): string => `${label}:\n\n\`\`\`text\n${text}\`\`\``;

function sectionFor({
  code,
  severity,
  hasSafeFix,
  description,
  badInWords,
  badFileName,
  good,
  fixed,
  site = {},
  ...rest
}: Code): string {
  return [
    `## ${code}`,
    `**${severity[0]!.toUpperCase()}${severity.slice(1)}${hasSafeFix ? ', with a safe fix' : ''}.** ${description}`,
    ...(Object.keys(site).length > 0
      ? [
          example(
            'With these files',
            Object.entries(site)
              .map(([path, text]) => `${path}: ${text}`)
              .join(''),
          ),
        ]
      : []),
    badInWords
      ? `Reported: ${badInWords}`
      : example(badFileName ? `Reported, in a file named \`${badFileName}\`` : 'Reported', rest.bad),
    ...(fixed ? [example(fixed === good ? 'Fixed, and fine' : 'Fixed', fixed)] : []),
    ...(fixed === good || good === '' ? [] : [example('Fine', good)]),
  ].join('\n\n');
}

export const diagnosticsPage = `# Diagnostics

<!-- Made from server/src/lint/checks by \`npm run generate\`. -->

An **error** means that the file, or a whole group, does something very different from what it seems to say. A **warning** means that a line does not do what it seems to; a correct file has none. **Information** is worth knowing, and a **hint** is tidying.

A **safe** fix changes no result and no delay for any crawler under any [reading](how-files-are-read.md), removes only exact duplicates, moves no line, and parts no comment from its line. Only safe fixes run in fix-all and \`robotstxt check --fix\`. Every other fix is a suggestion: it is tried on a copy first, and its title says [what it changes](editor.md#quick-fixes). [The editor page](editor.md#settings) shows how to change a severity or silence a code.

A file lists at most 1,000 diagnostics, the most severe first. The last is then \`too-many-diagnostics\`, which counts the rest.

${CODES.map(sectionFor).join('\n\n')}
`;
