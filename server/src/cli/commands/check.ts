import * as v from 'valibot';
import { text } from '../../config/schema';
import { code, level } from '../../config/settings';
import { projectFilesIn } from '../../inputs/folders';
import { isAddress, nameOf, STDIN, type Host } from '../../inputs/host';
import { generatorAdvice } from '../../inputs/site/generators';
import { SEVERITIES } from '../../lint/types';
import { CONFIG_FILE } from '../../protocol';
import { UserError } from '../../userError';
import { CheckRun } from '../checkRun';
import { choice, command, COULD_NOT_RUN, FINDINGS, FINE, flag, repeated, single } from '../command';
import { printJson, printLines } from '../output';
import { asAnnotation, asGroupedText, summaryLine } from '../problems';
import { asSarif } from '../sarif';

const codeAndLevel = v.pipe(
  text,
  v.regex(/^[^=]*=[^=]*$/, 'CODE=LEVEL'),
  v.transform((pair) => pair.split('=') as [string, unknown]),
  v.tuple([code, level]),
);

/** The named files and addresses, and the robots.txt files and configurations in the named folders. */
async function expandPaths(host: Host, paths: readonly string[], fail: (error: unknown) => void): Promise<string[]> {
  const files = new Set<string>();
  for (const path of paths) {
    // Reading it will report the same failure.
    const facts = isAddress(path) ? undefined : await host.stat(path).catch(() => undefined);
    if (facts?.kind !== 'folder') files.add(path);
    else for await (const file of projectFilesIn(host, path, fail)) files.add(file);
  }
  return [...files];
}

export const check = command({
  summary: 'Report problems in files, or in the robots.txt files of folders',
  arguments: { '<path...>': 'Files, folders or http(s) addresses, or - for standard input' },
  options: {
    format: choice(['text', 'json', 'github', 'sarif'], 'How to print the findings'),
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

    if (fix && named.includes(STDIN)) throw new UserError('--fix cannot write to standard input. Name a file.');
    if (fix && named.some(isAddress)) throw new UserError('--fix cannot write to an address. Name a file.');

    const run = new CheckRun(host, {
      severities: Object.fromEntries(severity),
      knownTokens: knownToken,
      fix,
      site,
      noSite,
      onFile({ path, diagnostics }, lines) {
        if (format === 'text' || format === 'github')
          printLines(
            format === 'github'
              ? diagnostics.map((problem) => asAnnotation(path, problem))
              : asGroupedText(path, lines, diagnostics),
          );
      },
    });
    const paths = await expandPaths(host, named, run.fail);
    const configs = paths.filter((path) => nameOf(path) === CONFIG_FILE && !named.includes(path));
    const inputs = paths.filter((path) => !configs.includes(path));
    for (const path of inputs) await run.check(path, named.includes(path));
    await run.finish(configs);
    if (run.totals.files === 0 && run.failures === 0 && !run.files.some(({ unread }) => unread)) {
      const advice = (await Promise.all(named.map((folder) => generatorAdvice(host, folder)))).find(Boolean);
      const where = named.map((folder) => (folder === '.' ? 'this folder' : folder)).join(', ');
      run.fail(
        `No robots.txt in ${where}. ${advice ?? 'If the site generates one, give its build folder or its address.'}`,
      );
    }

    const { totals, files } = run;
    if (format === 'sarif') printJson(asSarif(files, run.failures > 0));
    else if (files.length > 0 && format === 'json') printJson({ files, summary: totals });
    else if (totals.files > 0) printLines([summaryLine(totals)]);
    if (run.failures > 0 || totals.files === 0) return COULD_NOT_RUN;
    return totals.error > 0 || (failOn === 'warning' && totals.warning > 0) ? FINDINGS : FINE;
  },
});
