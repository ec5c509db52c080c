// Which kind of source a file is. The parser for scripts is large, and is loaded only where there is one.

import { Analysis } from '../engine/analysis';
import { isPublishedFolder, scriptKindOf, type ScriptKind } from '../frameworks';
import { isProgramName, isTemplateName } from '../syntax/fileNames';
import { lineNumber } from '../syntax/line';
import { isTruncated } from '../syntax/parse';
import { attempt, UserError } from '../userError';
import { branchesOf } from './branches';
import type { Production } from './conditions';
import { plainSource } from './plain';
import type { Program, Source } from './source';
import { NoSource } from './source';
import { templateProgram } from './template/program';

/** Throws a `UserError` with the reason where a script can't be read. */
export type SourceReader = (text: string, production?: Production) => Source;

export const FOR_OTHER_SOURCES =
  "To check what it writes, give the build folder or the dev server's address, such as http://localhost:3000.";

/** Source code whose text can't be worked out. */
export class UnreadSource extends UserError {}

export function scriptReader(parse: (text: string) => Program): SourceReader {
  return function read(text, production = {}) {
    const source = { kind: 'script', text, withText: (other: string) => read(other, production) } as const;
    const rendered = branchesOf(parse(text), source, 'robots.txt', production);
    const files = rendered.branches.map(({ analysis }) => analysis.file);
    if (files.every(({ controlLines, records }) => controlLines.length > 0 && !records.some(({ role }) => role)))
      throw new UserError(
        `Its rules are known only when it runs: they come from line ${lineNumber(files[0]!.controlLines[0]!)}.`,
      );
    return { ...source, ...rendered };
  };
}

/** A template whose tags we can't follow is taken as written, and nothing is proved of it. */
export function textReader(path: string): SourceReader {
  const [fileName = '', folder = ''] = path.split('/').reverse();
  // No engine renders public/robots.txt, so crawlers get its tags.
  const isRendered = isTemplateName(fileName) || !isPublishedFolder(folder);
  return function read(text, production = {}) {
    const written = new Analysis(text, fileName);
    const source = { kind: 'template', text, written, withText: (other: string) => read(other, production) } as const;
    const hasTags = isRendered && !written.foreign && !isTruncated(written.file) && written.file.dynamic;
    const program = hasTags ? templateProgram(text, fileName) : undefined;
    const rendered = program && attempt(() => branchesOf(program, source, fileName, production));
    return rendered && !(rendered instanceof UserError) ? { ...source, ...rendered } : plainSource(written);
  };
}

const loadReader = async (kind: ScriptKind, path: string): Promise<SourceReader> =>
  scriptReader((await import('./scripts')).scriptProgram(kind, path));

/** For a copy, or standard input. */
const kindByText = (text: string): ScriptKind =>
  text.includes('generateRobotsTxt')
    ? 'nextSitemap'
    : /\b(GET|loader|\w*[eE]ventHandler)\b/.test(text)
      ? 'endpoint'
      : 'next';

/** By the file's path alone. */
export async function readerFor(path: string): Promise<SourceReader> {
  const kind = scriptKindOf(path);
  return kind ? loadReader(kind, path) : textReader(path);
}

/** By the text too, since a script may come from standard input or a copy. `label` names the file in an error. */
export async function readSource(text: string, path: string, production?: Production, label = path): Promise<Source> {
  const source = textReader(path)(text, production);
  if (source.written?.foreign !== 'source code') return source;
  const isScript = !isProgramName(path) || /\.[cm]?[jt]sx?$/i.test(path);
  const read = isScript ? await loadReader(scriptKindOf(path) ?? kindByText(text), path) : undefined;
  const script = read && attempt(() => read(text, production));
  if (script instanceof NoSource) throw new NoSource(`${label} generates no robots.txt. ${script.message}`);
  if (script && !(script instanceof UserError)) return script;
  const why = script ? `, and we can't tell what it generates. ${script.message}` : ', not a robots.txt.';
  throw new UnreadSource(`${label} is source code${why} ${FOR_OTHER_SOURCES}`);
}
