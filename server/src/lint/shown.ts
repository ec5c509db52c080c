// From what the checks report to what the user sees. Severities and silences count here, and nowhere else.

import { counted } from '../english';
import type { Line } from '../syntax/line';
import type { RobotsFile } from '../syntax/parse';
import { readSilences } from './silence';
import { SEVERITIES, type Code, type Details, type Finding, type Severity } from './types';

/** By code. */
export type Severities = Readonly<Partial<Record<string, Severity | 'off'>>>;

export class Report implements Finding {
  readonly code: string;
  severity: Severity;
  readonly alsoSays: string | undefined;

  constructor(
    { code, severity }: Code,
    readonly line: Line,
    private given: Details | (() => Details),
  ) {
    const details = typeof given === 'function' ? undefined : given;
    this.code = code;
    this.severity = details?.severity ?? severity;
    this.alsoSays = details?.alsoSays?.code;
  }

  get details(): Details {
    return typeof this.given === 'function' ? (this.given = this.given()) : this.given;
  }
}

const rankOf = ({ severity }: Finding): number => SEVERITIES.indexOf(severity);

const inOrder = (a: Finding, b: Finding): number =>
  a.line.index - b.line.index || rankOf(a) - rankOf(b) || (a.code < b.code ? -1 : Number(a.code > b.code));

export function shownFindings(file: RobotsFile, reports: readonly Report[], severities: Severities = {}): Finding[] {
  const isSilenced = readSilences(file);
  const wanted = reports.filter((report) => {
    const severity = severities[report.code] ?? report.severity;
    if (severity !== 'off') report.severity = severity;
    return severity !== 'off' && !isSilenced(report.code, report.line);
  });
  // Whoever sets a code's severity is looking for that code, so no other finding stands in for it.
  const saidAlready = new Map<string, number>();
  for (const report of wanted) {
    const { alsoSays } = report;
    if (alsoSays && !severities[alsoSays])
      saidAlready.set(alsoSays, Math.min(rankOf(report), saidAlready.get(alsoSays) ?? Infinity));
  }
  const isNew = (report: Report): boolean => rankOf(report) < (saidAlready.get(report.code) ?? Infinity);
  return (saidAlready.size > 0 ? wanted.filter(isNew) : wanted).sort(inOrder);
}

export const MOST_DIAGNOSTICS = 1000;
const LEFT_OUT = 'too-many-diagnostics';

/** The findings to list: most severe first, and at most 1,000 with the line that counts the rest. */
export function capped(findings: readonly Finding[]): Finding[] {
  const room = findings.length > MOST_DIAGNOSTICS ? MOST_DIAGNOSTICS - 1 : MOST_DIAGNOSTICS;
  const shown: Finding[] = [];
  for (const severity of SEVERITIES) {
    for (const finding of findings) if (finding.severity === severity && shown.length < room) shown.push(finding);
  }
  if (shown.length === findings.length) return shown;
  const { line } = shown.at(-1)!;
  const message = `At least ${counted(findings.length - shown.length, 'more problem')} not shown: a file lists at most 1,000, the most severe first.`;
  return [...shown, { code: LEFT_OUT, severity: 'information', line, details: { span: line, message } }];
}
