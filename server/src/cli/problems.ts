// The three forms of `check` output.

import { counted, formatNumber, listed } from '../english';
import type { Finding, Severity } from '../lint/types';
import type { Line, Span } from '../syntax/line';
import type { RobotsFile } from '../syntax/parse';
import { printable } from './output';

/** Lines and columns count from 1. */
export interface Problem {
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  readonly line: number;
  readonly column: number;
  readonly endColumn: number;
}

/** `line` and `span` place it in the user's file. */
export function problemOf({ code, severity, details }: Finding, line: Line, span: Span): Problem {
  const column = (offset: number): number => Math.min(offset, line.end) - line.start + 1;
  return {
    code,
    severity,
    message: details.message,
    line: line.index + 1,
    column: column(span.start),
    endColumn: column(span.end),
  };
}

const WIDTH = 100;

function asText(
  path: string,
  file: RobotsFile,
  { code, severity, message, line, column, endColumn }: Problem,
): string[] {
  const { start, end } = file.lines[line - 1]!;
  const skipped = endColumn > WIDTH ? Math.max(0, column - 21) : 0;
  const excerpt = file.text.slice(start + skipped, Math.min(end, start + skipped + WIDTH));
  const indent = column - 1 - skipped;
  const marks = '^'.repeat(Math.max(1, Math.min(endColumn - column, excerpt.length - indent)));
  const number = String(line);
  return [
    `${path}:${line}:${column}: ${severity} ${code}: ${message}`,
    `  ${number} | ${excerpt}`,
    `  ${' '.repeat(number.length)} | ${' '.repeat(indent)}${marks}`,
    '',
  ];
}

const FEW = 3;

/** A mistake that repeats is shown once, with a count. */
export function asGroupedText(path: string, file: RobotsFile, problems: readonly Problem[]): string[] {
  const groups = new Map<string, Problem[]>();
  for (const problem of problems) {
    const key = problem.severity === 'error' ? problem.message : `${problem.severity} ${problem.code}`;
    if (!groups.get(key)?.push(problem)) groups.set(key, [problem]);
  }
  return [...groups.values()].flatMap(([first, ...more]) => {
    if (more.length < FEW) return [first!, ...more].flatMap((problem) => asText(path, file, problem));
    const lines = listed([...new Set(more.map(({ line }) => String(line)))], 5);
    return [
      ...asText(path, file, first!).slice(0, -1),
      `  ${formatNumber(more.length)} more like this, on lines ${lines}.`,
      '',
    ];
  });
}

const GITHUB_LEVEL = { error: 'error', warning: 'warning', information: 'notice', hint: 'notice' } as const;

export function asAnnotation(path: string, { code, severity, message, line, column, endColumn }: Problem): string {
  const data = (text: string): string => printable(text).replaceAll('%', '%25');
  const file = data(path).replaceAll(':', '%3A').replaceAll(',', '%2C');
  return `::${GITHUB_LEVEL[severity]} file=${file},line=${line},col=${column},endColumn=${endColumn},title=${code}::${data(message)}`;
}

export type Totals = Record<Severity | 'files' | 'fixedFiles' | 'disabledExpectations', number>;

export function summaryLine({
  files,
  fixedFiles,
  error,
  warning,
  information,
  hint,
  disabledExpectations,
}: Totals): string {
  const counts = [
    counted(error, 'error'),
    counted(warning, 'warning'),
    counted(information, 'note'),
    counted(hint, 'hint'),
    ...(disabledExpectations > 0 ? [counted(disabledExpectations, 'disabled expectation')] : []),
  ];
  return `Checked ${counted(files, 'file')}${fixedFiles > 0 ? `, fixed ${fixedFiles}` : ''}: ${counts.join(', ')}.`;
}
