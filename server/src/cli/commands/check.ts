import { SEVERITIES, type Severity } from '../../rules/check';
import { CODES } from '../../rules/checks';
import { fixAll, type Fixed } from '../../rules/fixAll';
import { capped, lint, type LintOptions } from '../../rules/lint';
import { choose, COULD_NOT_RUN, Failure, FINDINGS, FINE, FORMAT_OPTION, readArguments, type Command } from '../command';
import { expandPaths, readSource, STDIN, writeSource } from '../files';
import { printJson, printLines, remark } from '../output';
import { asAnnotation, asText, problemOf, summaryLine, type Problem, type Totals } from '../report';

function readSeverities(choices: readonly string[]): Map<string, Severity | 'off'> {
  return new Map(
    choices.map((choice) => {
      const [code = '', level = ''] = choice.split('=');
      if (!CODES.some((known) => known.code === code))
        throw new Failure(`"${code}" is no diagnostic code. Write --severity CODE=LEVEL.`);
      return [code, choose(`The level of ${code}`, level, [...SEVERITIES, 'off'])];
    }),
  );
}

export const run: Command = async (args) => {
  const { values, positionals } = readArguments(args, {
    ...FORMAT_OPTION,
    'fail-on': { type: 'string', default: 'error' },
    fix: { type: 'boolean' },
    severity: { type: 'string', multiple: true },
    'known-token': { type: 'string', multiple: true },
  });
  const format = choose('--format', values.format, ['text', 'json', 'github']);
  const failOn = choose('--fail-on', values['fail-on'], ['error', 'warning']);
  const severities = readSeverities(values.severity ?? []);
  const paths = expandPaths(positionals);
  if (values.fix && paths.includes(STDIN)) throw new Failure('--fix cannot write to standard input. Name a file.');

  const totals: Totals = { files: 0, fixedFiles: 0, error: 0, warning: 0, information: 0, hint: 0 };
  const files: { path: string; diagnostics: Problem[] }[] = [];
  let failures = 0;
  // One bad file should not hide the findings of the others.
  const fail = (error: unknown): undefined => {
    remark(`robotstxt: ${error instanceof Error ? error.message : String(error)}`);
    failures++;
  };

  for (const path of paths) {
    const source = await readSource(path).catch(fail);
    if (!source) continue;
    const options: LintOptions = {
      severities,
      knownTokens: values['known-token'],
      onError: fail,
    };
    let result: Fixed = { analysis: source.analysis, findings: lint(source.analysis, options) };
    const fixed = values.fix ? fixAll(result.analysis, options, result.findings) : result;
    if (
      fixed.analysis !== source.analysis &&
      (await writeSource(source, fixed.analysis.file.text).then(() => true, fail))
    ) {
      result = fixed;
      totals.fixedFiles++;
    }

    totals.files++;
    for (const { severity } of result.findings) totals[severity]++;
    const problems = capped(result.findings).map(problemOf);
    const { file } = result.analysis;
    if (format === 'json') files.push({ path, diagnostics: problems });
    else
      printLines(
        problems.flatMap((problem) =>
          format === 'github' ? asAnnotation(path, problem) : asText(path, file, problem),
        ),
      );
  }

  if (totals.files > 0 && format === 'json') printJson({ files, summary: totals });
  else if (totals.files > 0) printLines([summaryLine(totals)]);
  if (failures > 0) return COULD_NOT_RUN;
  return totals.error > 0 || (failOn === 'warning' && totals.warning > 0) ? FINDINGS : FINE;
};
