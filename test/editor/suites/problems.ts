// What every editor test ends with: the Problems list holds nothing but what each file's own text earns.
import { findingsOf } from '../../support/text';

/** Our diagnostics in the window, with each file's text. */
export const listProblems = (vscode) =>
  vscode.languages.getDiagnostics().flatMap(([uri, all]) => {
    const text = vscode.workspace.textDocuments.find((each) => each.uri.toString() === uri.toString())?.getText();
    const problems = all
      .filter(({ source }) => source === 'robots-txt')
      .map(({ code, range }) => `${code.value ?? code} ${range.start.line}`);
    return problems.length > 0 ? { scheme: uri.scheme, path: uri.path, text, problems } : [];
  });

const EDITABLE = ['file', 'untitled', 'vscode-remote'];

/** `alsoExpected` are the codes that come from more than the text: a site, a configuration or a source. */
export function assertNoSurprise(files, alsoExpected = []) {
  const surprises = files.flatMap(({ scheme, path, text = '', problems }) => {
    const fileName = path.split('/').pop();
    const earned = findingsOf(text, { fileName }).map(({ code, line }) => `${code} ${line.index}`);
    const isExpected = (problem, at) =>
      alsoExpected.includes(problem.split(' ')[0]) || (earned.includes(problem) && problems.indexOf(problem) === at);
    return problems
      .filter((problem, at) => !EDITABLE.includes(scheme) || !isExpected(problem, at))
      .map((problem) => `${scheme}:${path} ${problem}`);
  });
  if (surprises.length > 0) throw new Error(`Unexpected in Problems: ${surprises.join(', ')}`);
}
