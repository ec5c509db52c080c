// Next.js sources.

import { planEdit } from '../../server/src/edits/crawlers/crawlerEdit';
import { applyEdits } from '../../server/src/edits/text/edit';
import { editCrawlers } from '../../server/src/project/edit';
import { scriptReader, textReader } from '../../server/src/sources/kinds';
import { scriptProgram } from '../../server/src/sources/scripts';
import { attempt, UserError } from '../../server/src/userError';
import { allows } from './text';

export const [readNextSource, readEndpoint, readNextSitemap] = ['next', 'endpoint', 'nextSitemap'].map((kind) =>
  scriptReader(scriptProgram(kind, 'robots.ts')),
);
export const readTemplate = (text, production = undefined, name = 'robots.txt') => textReader(name)(text, production);

export const returning = (value, above = '') => `${above}export default function robots() {\n  return ${value};\n}\n`;

export const writtenBy = (source) => readNextSource(source).branches[0].rendering.text;

export const SOURCE_EDITS = [
  { action: 'block', tokens: ['Diffbot', 'Diffbot-User'] },
  { action: 'block', tokens: ['GPTBot'] },
  { action: 'slow', tokens: ['dotbot'] },
  { action: 'unblock', tokens: ['GPTBot'] },
  { action: 'block', tokens: ['*'], paths: ['/drafts/'] },
  { action: 'allow', tokens: ['Googlebot'], paths: ['/api/og'] },
];

/** The new source, or `{ refused }`. */
export function editedSource(text, request, read = readNextSource) {
  const result = attempt(() => applyEdits(text, editCrawlers(read(text), request).edits));
  return result instanceof UserError ? { refused: result.message } : result;
}

const AGENTS = ['Googlebot', 'bingbot', 'GPTBot', 'dotbot', 'Diffbot', 'Diffbot-User', 'CCBot', 'Other'];
const PATHS = ['/', '/drafts/a', '/api/og', '/api/x', '/admin/', '/private/a', '/a', '/b/c'];

/** The edited source has the verdicts of the edited text, and every comment. `write` gives what a source writes. */
export function checkSourceEdit(before, after, request, write = writtenBy, read = readNextSource) {
  const { branches, comments } = read(before);
  const [{ analysis }] = branches;
  const [wanted, written] = [applyEdits(analysis.file.text, planEdit(analysis, request).edits), write(after)];
  return [
    ...AGENTS.flatMap((agent) =>
      PATHS.flatMap((path) => (allows(wanted, agent, path) === allows(written, agent, path) ? [] : `${agent} ${path}`)),
    ),
    ...comments.flatMap(({ text }) =>
      after.includes(text) || !before.includes(text) ? [] : `loses the comment ${text}`,
    ),
  ];
}
