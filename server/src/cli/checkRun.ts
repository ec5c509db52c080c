// One run of `check`: each input with its findings, and last the expectations that no input proved.

import { readConfigFile } from '../config/configFile';
import { listed } from '../english';
import { joinPath, parentOf, type Host } from '../inputs/host';
import { EXPECTATION_FAILED } from '../lint/checks/meaning/expectations';
import { fixAll } from '../lint/fixAll';
import type { LintOptions } from '../lint/run';
import { capped } from '../lint/shown';
import { buildOf, lintSource } from '../lint/sources';
import { Coverage, disabledIn } from '../project/coverage';
import { NO_SETUP, optionsFor, type Setup } from '../project/sites';
import { FOR_OTHER_SOURCES, UnreadSource } from '../sources/kinds';
import type { Source } from '../sources/source';
import { assumptionsOf, NoSource } from '../sources/source';
import { rowOf } from '../syntax/line';
import { parse, type RobotsFile } from '../syntax/parse';
import { messageOf, UserError } from '../userError';
import { hasNoFolder, readInput, setupFor, writeInput, type Input } from './files';
import { remark } from './output';
import { problemOf, type Problem, type Totals } from './problems';
import { siteFinder } from './site';

export interface CheckedFile {
  readonly path: string;
  readonly diagnostics: readonly Problem[];
  /** Why it was not checked. */
  readonly unread?: string;
}

export interface CheckOptions extends Pick<LintOptions, 'severities' | 'knownTokens'> {
  readonly fix: boolean;
  readonly site: string | undefined;
  readonly noSite: boolean;
  /** Told of each file as soon as it is checked. `lines` are those of the user's file. */
  onFile(file: CheckedFile, lines: RobotsFile): void;
}

export class CheckRun {
  readonly totals: Totals = {
    files: 0,
    fixedFiles: 0,
    error: 0,
    warning: 0,
    information: 0,
    hint: 0,
    disabledExpectations: 0,
  };
  readonly files: CheckedFile[] = [];
  failures = 0;
  private readonly coverage = new Coverage();
  private readonly unread: { error: UnreadSource; setup: Setup }[] = [];
  private readonly surroundingsOf: ReturnType<typeof siteFinder>;

  constructor(
    private readonly host: Host,
    private readonly options: CheckOptions,
  ) {
    this.surroundingsOf = siteFinder(host);
  }

  /** One bad file or folder should not hide the findings of the others. */
  readonly fail = (error: unknown): undefined => {
    remark(`robotstxt: ${messageOf(error)}`);
    this.failures++;
  };

  async check(given: string, isNamed: boolean): Promise<void> {
    let setup = NO_SETUP;
    try {
      setup = await setupFor(this.host, given);
      const input = await readInput(this.host, given, setup);
      if (input.isMissing) throw new UserError(`${input.path}: there is no file to check.`);
      await this.lint(given, input);
    } catch (error) {
      if (error instanceof NoSource && !isNamed) return;
      // A folder may hold any script, so one that was not named fails only where expectations rest on it.
      if (error instanceof UnreadSource && !isNamed) this.unread.push({ error, setup });
      else this.fail(error);
      this.files.push({ path: given.replace(/\/\/[^/]*@/, '//'), diagnostics: [], unread: messageOf(error) });
    }
  }

  /** Call it once all inputs are checked, with the configurations that lie among them. */
  async finish(configs: readonly string[]): Promise<void> {
    for (const { error, setup } of this.unread) {
      await this.checkBuild(setup);
      if (setup.entries.length > 0 && !this.coverage.covers(setup)) this.fail(error);
      else remark(error.message);
    }
    for (const path of configs) await this.checkConfig(path);
  }

  /** Where no source of a site could be checked, the build that the user has named stands in. */
  private async checkBuild(setup: Setup): Promise<void> {
    const folder = this.options.noSite ? undefined : (this.options.site ?? setup.siteFolder);
    const path = folder && joinPath(folder, 'robots.txt');
    if (
      path &&
      !this.coverage.covers(setup) &&
      !this.files.some((file) => file.path === path) &&
      (await this.host.stat(path))
    )
      await this.check(path, true);
  }

  private async checkConfig(path: string): Promise<void> {
    // An input that uses it has reported it already.
    const isReported = (error: unknown): boolean => this.files.some(({ unread }) => unread === messageOf(error));
    const file = await readConfigFile(this.host, this.host.absolute(path)).catch((error: unknown) =>
      isReported(error) ? undefined : this.fail(error),
    );
    if (file?.config.site?.folder)
      await this.checkBuild(await setupFor(this.host, joinPath(parentOf(file.path), 'robots.txt')));
    const gap = file && this.coverage.gapIn(file);
    if (!gap) return;
    const severity = optionsFor({ file, entries: [] }, this.options).severities?.[EXPECTATION_FAILED] ?? 'error';
    if (severity === 'off') return void (this.totals.disabledExpectations += gap.count);
    const lines = parse(file.text);
    const start = Math.max(0, file.text.indexOf('"expect"'));
    const line = lines.lines.findLast((each) => each.start <= start) ?? lines.lines[0]!;
    const details = { message: gap.message, span: { start, end: start + '"expect"'.length } };
    this.totals[severity]++;
    this.report(
      { path, diagnostics: [problemOf({ code: EXPECTATION_FAILED, severity, line, details }, line, details.span)] },
      lines,
    );
  }

  private async lint(given: string, input: Input): Promise<void> {
    const { path, setup } = input;
    const { site, noSite } = this.options;
    const surroundings = noSite ? {} : await this.surroundingsOf(given, site, setup).catch(this.fail);
    const options: LintOptions = { ...optionsFor(setup, this.options), surroundings, onError: this.fail };
    const source = this.options.fix ? await this.fixed(input, options) : input.source;
    if (source.kind !== 'plain' && source.branches.some(({ analysis }) => analysis.file.dynamic))
      remark(
        `${path}: some rules are known only when the site is built, so it is checked in part. ${FOR_OTHER_SOURCES}`,
      );

    remark(buildOf(source, surroundings?.built).note);
    const assumed = setup.entries.length > 0 ? assumptionsOf(source) : [];
    if (assumed.length > 0) remark(`${path}: this assumes that on the live site ${listed(assumed, 5)}.`);

    const found = lintSource(source, options);
    const findings = [...found.values()].flat();
    const lines = source.written?.file ?? parse(source.text);
    const diagnostics = [...found].flatMap(([{ rendering }, some]) =>
      capped(some).map((each) =>
        problemOf(each, lines.lines[rowOf(each.line)] ?? lines.lines.at(-1)!, rendering.sourceOf(each.details.span)),
      ),
    );
    this.totals.files++;
    for (const { severity } of findings) this.totals[severity]++;
    this.totals.disabledExpectations += disabledIn(source, options, findings);
    if (!hasNoFolder(given)) this.coverage.add(this.host.absolute(given), setup, surroundings);
    this.report({ path, diagnostics }, lines);
  }

  private async fixed(input: Input, options: LintOptions): Promise<Source> {
    const { source, path } = input;
    if (!source.written) remark(`${path}: --fix leaves source code alone. The editor offers its fixes.`);
    const text = source.written ? fixAll(source.written, options).analysis.file.text : source.text;
    const isSaved = text !== source.text && (await writeInput(this.host, input, text).then(() => true, this.fail));
    if (isSaved) this.totals.fixedFiles++;
    return isSaved ? source.withText(text) : source;
  }

  private report(file: CheckedFile, lines: RobotsFile): void {
    this.files.push(file);
    this.options.onFile(file, lines);
  }
}
