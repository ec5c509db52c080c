// The file's structure, by the groups that crawlers really form.

import {
  FoldingRangeKind,
  SymbolKind,
  type DocumentSymbol,
  type FoldingRange,
  type SymbolInformation,
} from 'vscode-languageserver';
import { lastLineOf, type Group } from '../../engine/groups';
import { contentSpan, valueSpan, type Line } from '../../syntax/line';
import { clipped, counted, listed } from '../../english';
import type { OpenDocument } from './openDocument';

/** More than a person can use, and few enough to stay quick. */
const MOST_GROUPS = 2000;
const MOST_LINES = 1000;
const MOST_FOLDS = 5000;

const groupsOf = ({ analysis }: OpenDocument): readonly Group[] =>
  analysis.foreign ? [] : analysis.standard.grouping.groups;

export function outline(document: OpenDocument): DocumentSymbol[] {
  let room = MOST_LINES;
  const symbolsOf = (lines: readonly Line[]): DocumentSymbol[] => {
    const shown = lines.slice(0, room);
    room -= shown.length;
    return shown.map((line) => {
      const range = document.range(contentSpan(line));
      const name = clipped(`${line.directive?.name ?? line.name}: ${line.value}`.trimEnd(), 100);
      return {
        name,
        kind: line.directive?.scope === 'file' ? SymbolKind.File : SymbolKind.Property,
        range,
        selectionRange: range,
      };
    });
  };

  const fileWide = document.analysis.foreign
    ? []
    : symbolsOf(document.analysis.records.filter((line) => line.directive?.scope === 'file'));
  const groups = groupsOf(document)
    .slice(0, MOST_GROUPS)
    .map((group): DocumentSymbol => {
      const { agents, rules, others } = group;
      const members = [...others.filter((line) => line.directive?.scope === 'group'), ...rules.slice(0, room)];
      return {
        name: listed(
          agents.slice(0, 4).map((line) => clipped(line.value.trim()) || '(no name)'),
          3,
          agents.length,
        ),
        detail: counted(rules.length, 'rule'),
        kind: SymbolKind.Namespace,
        range: document.range({ start: agents[0]!.start, end: lastLineOf(group).end }),
        selectionRange: document.range(valueSpan(agents[0]!)),
        children: symbolsOf(members.sort((a, b) => a.index - b.index)),
      };
    });
  return [...groups, ...fileWide].sort((a, b) => a.range.start.line - b.range.start.line);
}

/** For editors that show no tree. */
export function flatOutline(document: OpenDocument): SymbolInformation[] {
  return outline(document).map(({ name, kind, range }) => ({ name, kind, location: { uri: document.uri, range } }));
}

export function foldingRanges(document: OpenDocument): FoldingRange[] {
  const folds: FoldingRange[] = groupsOf(document).map((group) => ({
    startLine: group.agents[0]!.index,
    endLine: lastLineOf(group).index,
  }));
  let startLine = 0;
  const { lines } = document.analysis.file;
  for (const line of lines) {
    if (line.kind !== 'comment') startLine = line.index + 1;
    else if (lines[line.index + 1]?.kind !== 'comment')
      folds.push({ startLine, endLine: line.index, kind: FoldingRangeKind.Comment });
  }
  return folds.filter((fold) => fold.endLine > fold.startLine).slice(0, MOST_FOLDS);
}
