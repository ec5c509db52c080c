// Three steps: each line's mistake, the checks on meaning, and last the user's severities and silences.

import type { Analysis } from '../engine/analysis';
import { Budget } from '../engine/budgets';
import type { Expectation } from '../engine/expectations';
import type { Surroundings } from '../inputs/site/site';
import type { Line } from '../syntax/line';
import { CHECKS, CODES } from './checks';
import { withConsequences, type OfferedFix } from './consequence';
import { INCOMPLETE, INCOMPLETE_MESSAGE } from './incomplete';
import { onEveryCopy } from './sharedLines';
import { Report, shownFindings, type Severities } from './shown';
import { PARTS, type Check, type Context, type Finding, type Input, type LineCheck, type Mistake } from './types';

export interface LintOptions {
  readonly severities?: Severities;
  readonly knownTokens?: readonly string[];
  readonly expectations?: readonly Expectation[];
  readonly surroundings?: Surroundings;
  readonly encoding?: string;
  /** How many tidying hints could be shown. Without it, all are found. */
  readonly mostHints?: number;
  /** For a quick pass that only confirms the overridden rules with these paths, and looks for no others. */
  readonly suspects?: ReadonlySet<string> | undefined;
  /** Told of a check that throws. The other checks still run. */
  readonly onError: (error: unknown) => void;
}

const knownCodes = CODES.map(({ code }) => code);

/** Every finding, by line. */
export function lint(analysis: Analysis, options: LintOptions, checks: readonly Check[] = CHECKS): Finding[] {
  const { file } = analysis;
  const { encoding, onError, expectations = [], surroundings = {} } = options;
  const knownTokens = new Set(options.knownTokens?.map((token) => token.trim().toLowerCase()));
  const input = { analysis, file, encoding, knownTokens };
  const mistakes = findMistakes(input, analysis.foreign ? [] : checks.filter((check) => 'part' in check), onError);

  const reports: Report[] = [];
  for (const [line, mistake] of mistakes) reports.push(new Report(mistake.code, line, mistake));
  const mistakeIn: Context['mistakeIn'] = (line) => (mistakes.size > 0 ? mistakes.get(line) : undefined);
  const isReliable: Context['isReliable'] = (line) => {
    const mistake = mistakeIn(line);
    return !line.templated && (!mistake || mistake.mayBeMeant === true);
  };
  const report: Context['report'] = (code, line, details) => void reports.push(new Report(code, line, details));

  let gaveUp = false;
  for (const check of checks) {
    if ('part' in check || (analysis.foreign && !check.always)) continue;
    // Whoever gives such a code more weight wants all of them, and at once.
    const isRaised = check.codes.some(({ code }) => !['hint', 'off', undefined].includes(options.severities?.[code]));
    const mostHints = isRaised ? Infinity : (options.mostHints ?? Infinity);
    if (check.isTidying && mostHints === 0) continue;
    const budget = new Budget('check');
    try {
      check.run({
        analysis,
        file,
        encoding,
        knownTokens,
        expectations,
        surroundings,
        knownCodes,
        mostHints,
        suspects: options.suspects,
        budget,
        mistakeIn,
        isReliable,
        report,
      });
    } catch (error) {
      onError(error);
    }
    gaveUp ||= budget.exhausted;
  }
  if (gaveUp) report(INCOMPLETE, file.records[0]!, { span: file.records[0]!, message: INCOMPLETE_MESSAGE });
  return shownFindings(file, reports, options.severities);
}

/** In a line with a template expression, only what lies outside its text can be judged. */
const FIRST_PART_OF_TEXT = PARTS.indexOf('characters');

function findMistakes(input: Input, checks: readonly LineCheck[], onError: LintOptions['onError']): Map<Line, Mistake> {
  const { analysis, file, encoding, knownTokens } = input;
  const mistakes = new Map<Line, Mistake>();
  const depths = new Map<Line, number>();
  for (const check of checks) {
    const depth = PARTS.indexOf(check.part);
    const flag = (line: Line, mistake: Mistake): void => {
      const deeper = depth - (depths.get(line) ?? Infinity);
      if (line.templated && depth >= FIRST_PART_OF_TEXT) return;
      if (deeper > 0 || (deeper === 0 && mistakes.get(line)!.code.code <= mistake.code.code)) return;
      mistakes.set(line, mistake);
      depths.set(line, depth);
    };
    try {
      check.run({ analysis, file, encoding, knownTokens, flag });
    } catch (error) {
      onError(error);
    }
  }
  return mistakes;
}

/** A hint is about one group: the same rule may be needed in another. */
export const fixesOf = (analysis: Analysis, { details, severity }: Finding): OfferedFix[] =>
  withConsequences(
    analysis,
    (details.fixes?.() ?? []).map((fix) => (severity === 'hint' ? fix : onEveryCopy(analysis, fix))),
  );
