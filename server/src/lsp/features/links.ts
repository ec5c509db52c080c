import type { DocumentLink } from 'vscode-languageserver';
import { valueSpan } from '../../syntax/line';
import type { OpenDocument } from './openDocument';

const MOST_LINKS = 2000;

/** Web addresses only, so that a file can never link to a command or a local path. */
export function links(document: OpenDocument): DocumentLink[] {
  return document.analysis.records
    .filter((line) => line.directive?.scope === 'file' && !line.templated && /^https?:\/\/\S+$/i.test(line.value))
    .slice(0, MOST_LINKS)
    .map((line) => ({ range: document.range(valueSpan(line)), target: line.value }));
}
