import * as v from 'valibot';
import { text } from '../../config/schema';
import { code, level } from '../../config/settings';
import { robotsFilesIn } from '../../inputs/folders';
import { isAddress, STDIN, type Host } from '../../inputs/host';
import { SEVERITIES } from '../../lint/types';
import type { LintOptions } from '../../lint/run';
import { FOR_OTHER_SOURCES } from '../../next/load';
import { messageOf, UserError } from '../../userError';
import { choice, command, COULD_NOT_RUN, FINDINGS, FINE, flag, repeated, single } from '../command';
import { readSource, UnreadSource, writeSource } from '../files';
import { checkSource } from '../findings';
import { optionsFor } from '../../config/projectFile';
import { hasNoFolder, projectFor } from '../project';
import { siteFinder } from '../site';
import { printJson, printLines, remark } from '../output';
import { asAnnotation, asText, summaryLine, type Problem, type Totals } from '../problems';

const codeAndLevel = v.pipe(
  text,
  v.regex(/^[^=]*=[^=]*$/, 'CODE=LEVEL'),
  v.transform((pair) => pair.split('=') as [string, unknown]),
  v.tuple([code, level]),
);

/** The named files and addresses, and the robots.txt files in the named folders. */
async function expandPaths(host: Host, paths: readonly string[], fail: (error: unknown) => void): Promise<string[]> {
  const files = new Set<string>();
  for (const path of paths) {
    // Reading it will report the same failure.
    const facts = isAddress(path) ? undefined : await host.stat(path).catch(() => undefined);
    if (facts?.kind !== 'folder') files.add(path);
    else for await (const file of robotsFilesIn(host, path, fail)) files.add(file);
  }
  if (files.size === 0)
    throw new UserError(
      `No robots.txt found in ${paths.join(', ')}. Does an Astro endpoint, Nuxt or next-sitemap make it? ${FOR_OTHER_SOURCES}`,
    );
  return [...files];
}

export const check = command({
  summary: 'Report problems in files, or in the robots.txt files of folders',
  arguments: { '<path...>': 'Files, folders or http(s) addresses, or - for standard input' },
  options: {
    format: choice(['text', 'json', 'github'], 'How to print the findings'),
    failOn: choice(['error', 'warning'], 'The least severity that fails'),
    fix: flag('Write the safe fixes'),
    severity: repeated('CODE=LEVEL', `Set a code to ${SEVERITIES.join(', ')} or off`, codeAndLevel),
    site: single('FOLDER', 'The built site to check against, where it is not found by itself', text),
    noSite: flag('Check each file alone'),
    knownToken: repeated('TOKEN', 'A crawler of your own', text),
  },
  examples: ['.', 'http://localhost:3000', 'robots.txt --fail-on warning --severity retired-token=off'],
  async run(named, { format, failOn, fix, severity, knownToken, site, noSite }, host) {
    if (site !== undefined && noSite) throw new UserError('Choose one of --site and --no-site.');
    const surroundingsOf = siteFinder(host);
    if (fix && named.includes(STDIN)) throw new UserError('--fix cannot write to standard input. Name a file.');
    if (fix && named.some(isAddress)) throw new UserError('--fix cannot write to an address. Name a file.');

    const totals: Totals = { files: 0, fixedFiles: 0, error: 0, warning: 0, information: 0, hint: 0 };
    const files: { path: string; diagnostics: Problem[] }[] = [];
    let failures = 0;
    // One bad file or folder should not hide the findings of the others.
    const fail = (error: unknown): undefined => {
      remark(`robotstxt: ${messageOf(error)}`);
      failures++;
    };

    for (const given of await expandPaths(host, named, fail)) {
      // A folder that passed before may hold any app/robots.ts, so one that was not named is no failure.
      const source = await readSource(host, given).catch((error: unknown) =>
        error instanceof UnreadSource && !named.includes(given) ? void remark(error.message) : fail(error),
      );
      if (source?.isMissing) fail(new UserError(`${source.path}: there is no file to check.`));
      if (!source || source.isMissing) continue;
      const { path } = source;
      const config = await projectFor(host, given).catch((error: unknown) => fail(error) ?? null);
      if (config === null) continue;
      const user = { severities: Object.fromEntries(severity), knownTokens: knownToken };
      const fileName = hasNoFolder(given) ? undefined : source.analysis.fileName;
      const surroundings = noSite ? {} : await surroundingsOf(given, site, config).catch(fail);
      const options: LintOptions = {
        ...optionsFor(config?.project ?? {}, fileName, user),
        surroundings,
        onError: fail,
      };
      const save = (text: string): Promise<boolean | undefined> =>
        writeSource(host, source, text).then(() => ++totals.fixedFiles > 0, fail);
      const { file, findings, problems } = await checkSource(source, options, fix ? save : undefined);
      if (fix && source.program) remark(`${path}: --fix leaves source code alone. The editor offers its fixes.`);
      if (source.analysis.origin && source.analysis.file.dynamic)
        remark(`${path}: some rules are known only when it runs, so it is checked in part. ${FOR_OTHER_SOURCES}`);

      totals.files++;
      for (const finding of findings) totals[finding.severity]++;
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
    if (failures > 0 || totals.files === 0) return COULD_NOT_RUN;
    return totals.error > 0 || (failOn === 'warning' && totals.warning > 0) ? FINDINGS : FINE;
  },
});
