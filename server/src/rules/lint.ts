import type { Analysis } from '../policy/analysis';
import { Budget } from '../policy/budget';
import type { Line } from '../syntax/line';
import { counted } from '../words';
import { SEVERITIES, type Check, type Code, type Context, type Details, type Finding, type Severity } from './check';
import { CHECKS } from './checks';
import { withConsequences, type OfferedFix } from './consequence';
import { readSilences } from './silence';

export interface LintOptions {
  readonly severities?: ReadonlyMap<string, Severity | 'off'>;
  readonly knownTokens?: readonly string[];
  readonly encoding?: string;
  /** Told of a check that throws. The other checks still run. */
  readonly onError: (error: unknown) => void;
}

const RULE_COMPARISONS = 2_000_000;

/** Every finding, in no order. */
export function lint(analysis: Analysis, options: LintOptions, checks: readonly Check[] = CHECKS): Finding[] {
  const { file } = analysis;
  const findings: Finding[] = [];
  const claimed = new Uint8Array(file.lines.length);
  const isSilenced = readSilences(file);

  const report = ({ code, severity: usual }: Code, line: Line, details: Details): void => {
    const severity = options.severities?.get(code) ?? details.severity ?? usual;
    if (severity !== 'off' && !isSilenced(code, line)) findings.push({ code, severity, line, details });
  };
  const context: Context = {
    analysis,
    file,
    fileName: analysis.fileName,
    encoding: options.encoding,
    knownTokens: new Set(options.knownTokens?.map((token) => token.trim().toLowerCase())),
    budget: new Budget(RULE_COMPARISONS),
    report,
    claim(code, line, details) {
      claimed[line.index] = 1;
      report(code, line, details);
    },
    isPlain: (line) => !line.templated && claimed[line.index] === 0,
    hasReported: (code, severity) => findings.some((finding) => finding.code === code && finding.severity === severity),
  };

  for (const check of checks) {
    if (analysis.foreign && !check.always) continue;
    try {
      check.run(context);
    } catch (error) {
      options.onError(error);
    }
  }
  return findings;
}

export const fixesOf = (analysis: Analysis, { details }: Finding): OfferedFix[] =>
  withConsequences(analysis, details.fixes?.() ?? []);

const MOST_DIAGNOSTICS = 1000;
const LEFT_OUT = 'too-many-diagnostics';

/** The findings to show: most severe first, and at most 1,000 with the line that counts the rest. */
export function capped(findings: readonly Finding[]): Finding[] {
  const room = findings.length > MOST_DIAGNOSTICS ? MOST_DIAGNOSTICS - 1 : MOST_DIAGNOSTICS;
  let shown: Finding[] = [];
  for (const severity of SEVERITIES) {
    if (shown.length >= room) break;
    const ordered = findings
      .filter((finding) => finding.severity === severity)
      .sort((a, b) => a.details.span.start - b.details.span.start);
    shown = shown.concat(ordered.slice(0, room - shown.length));
  }
  if (shown.length === findings.length) return shown;
  const { line } = shown.at(-1)!;
  const message = `${counted(findings.length - shown.length, 'more problem')} not shown: a file lists at most 1,000, the most severe first.`;
  return [...shown, { code: LEFT_OUT, severity: 'information', line, details: { span: line, message } }];
}
