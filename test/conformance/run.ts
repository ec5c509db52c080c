// Holds the engine, the edits and the rules against recorded cases: npm run conformance -- DIR [PART...]

import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { Analysis } from '../../server/src/engine/analysis';
import { ALL_READINGS, GOOGLE, STANDARD } from '../../server/src/engine/readings';
import { CODES } from '../../server/src/lint/checks';
import { testInProduction } from '../../server/src/project/test';
import { readSource } from '../../server/src/sources/kinds';
import { attempt } from '../../server/src/userError';
import { readGates, readGenerated, readShipping } from '../support/cases';

import { namedToken } from '../../server/src/syntax/tokens';
import {
  readNextSources,
  readProjects,
  readRealFiles,
  readSites,
  readSituations,
  readSpec,
  readYandex,
} from '../support/cases';
import {
  checkCompare,
  checkCrawlerActions,
  checkEdit,
  checkFixAll,
  checkFixes,
  checkFormat,
  checkParse,
} from '../support/promises';
import { checkSourceEdit, editedSource, readNextSource, SOURCE_EDITS } from '../support/sources';
import { allows, edited, findingsOf, formatted, isProblem } from '../support/text';
import { logResults } from './logs';

const [folder, ...wanted] = process.argv.slice(2);
if (!folder) {
  console.error('Usage: npm run conformance -- DIR [PART...]');
  process.exit(2);
}

let [passed, failed] = [0, 0];
const percent = (part, whole) => `${((100 * part) / whole).toFixed(2)}%`;

/** Each result lists what one case broke. */
function report(title, results) {
  const failures = results.filter((broken) => broken.length > 0);
  passed += results.length - failures.length;
  failed += failures.length;
  console.log(
    `${failures.length === 0 ? 'ok  ' : 'FAIL'} ${title}: ${results.length - failures.length} of ${results.length}`,
  );
  for (const broken of failures.slice(0, 10)) console.log(`       ${broken.slice(0, 2).join('; ')}`);
}

const expecting = (holds, label) => (holds ? [] : [label]);
const named = (name, broken) => broken.map((problem) => `${name}: ${problem}`);

const realFiles = readRealFiles(folder).map((real) => {
  const analysis = new Analysis(real.text);
  const tokens = [
    ...new Set(analysis.records.filter((line) => line.role === 'user-agent').map((line) => namedToken(line.value))),
  ].filter(Boolean);
  const everyone = [...new Set([...real.agents, ...tokens, 'Googlebot', 'Applebot', 'bingbot'])];
  return { ...real, analysis, tokens, everyone };
});

function verdictChecks() {
  report(
    'google reading, spec expectations',
    readSpec(folder).flatMap(({ name, text, expect }) =>
      expect.map(({ agent, url, allowed }) =>
        expecting(allows(text, agent, url, GOOGLE) === allowed, `${name}: ${agent} ${url}`),
      ),
    ),
  );
  report(
    "yandex reading, verdicts of Yandex's tester",
    readYandex(folder).map(({ text, agent, url, allowed }) =>
      expecting(allows(text, agent, url) === allowed, `${agent} ${url}`),
    ),
  );
  const recorded = realFiles.flatMap((real) =>
    real.agents.flatMap((agent, a) =>
      real.paths.map((path, p) => ({
        real,
        agent,
        path,
        digits: [real.google, real.crawlerCommons, real.protego].map((rows) => rows[a][p]),
      })),
    ),
  );
  const agrees =
    (reading) =>
    ({ real, agent, path, digits }) =>
      expecting(
        real.analysis.under(reading).judge(agent)(path).allowed === (digits[0] === '1'),
        `${real.name}: ${agent} ${path}`,
      );
  report("google reading, Google's recorded verdicts", recorded.map(agrees(GOOGLE)));
  report(
    'standard reading, where three parsers agree',
    recorded.filter(({ digits }) => new Set(digits).size === 1).map(agrees(STANDARD)),
  );
}

function situationChecks() {
  const situations = readSituations(folder);
  report(
    'situations, verdicts',
    situations.flatMap(({ name, text, verdicts }) =>
      verdicts.flatMap((verdict) =>
        [GOOGLE, STANDARD].map((reading) =>
          expecting(
            allows(text, verdict.agent, verdict.url, reading) === verdict[reading.name],
            `${name}: ${verdict.agent} ${verdict.url}`,
          ),
        ),
      ),
    ),
  );
  report(
    'situations, codes',
    situations.map(({ name, text, codes }) => named(name, wrongCodes(findingsOf(text), codes))),
  );
}

/** The codes must be reported, and no other warning or error. */
function wrongCodes(findings, codes) {
  const missing = codes.filter((code) => !findings.some((finding) => finding.code === code));
  const extra = findings.filter((finding) => isProblem(finding) && !codes.includes(finding.code));
  return [...missing.map((code) => `no ${code}`), ...extra.map(({ code }) => `also ${code}`)];
}

/** The cases are numbered by the stage of the product that they belong to. */
const BUILT_STAGE = 11;

/** The diagnostics of the command, on a folder with these files. */
function runIn(files, args) {
  const cwd = mkdtempSync(join(tmpdir(), 'robots-case-'));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const result = spawnSync(process.execPath, [resolve('dist/cli.js'), ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
  rmSync(cwd, { recursive: true });
  return result;
}

async function generatedChecks() {
  report(
    'shipping, codes',
    readShipping(folder).map(({ name, files, codes }) => named(name, wrongCodes(checked(files), codes))),
  );
  const cases = readGenerated(folder).filter(({ text }) => text !== null);
  const read = await Promise.all(cases.map(({ source, path }) => readSource(source, path).catch(() => undefined)));
  const outcomes = cases.map(({ text }, at) => {
    const real = new Analysis(text);
    const agents = [
      'Googlebot',
      'Other',
      ...real.records.flatMap(({ role, value }) => (role === 'user-agent' ? value : [])),
    ];
    const paths = [
      '/',
      '/x',
      ...real.records.flatMap(({ role, value }) => (/allow$/.test(role) && value ? value.replaceAll('*', 'a') : [])),
    ];
    const results = agents.map((agent) => read[at] && attempt(() => testInProduction(read[at], agent, paths)));
    const known = results.flatMap((each, position) =>
      each?.results ? [each.results.every(({ url, allowed }) => allowed === allows(text, agents[position], url))] : [],
    );
    return known.includes(false) ? 'wrong' : known.length === agents.length ? 'right' : 'unknown';
  });
  const right = outcomes.filter((each) => each === 'right').length;
  report(
    'generated files, none wrong',
    outcomes.map((each, at) => expecting(each !== 'wrong', `${cases[at].repo} ${cases[at].path}`)),
  );
  report(`at least 90% give the real results (${right} of ${cases.length})`, [
    expecting(
      right >= 0.9 * cases.length,
      cases
        .filter((_, at) => outcomes[at] !== 'right')
        .map(({ repo }) => repo)
        .join(),
    ),
  ]);
  const edits = cases.flatMap(({ source, repo }, at) =>
    SOURCE_EDITS.map((request) => {
      const after = read[at] && editedSource(source, request, (text) => read[at].withText(text));
      const write = (text) => read[at].withText(text).branches[0].rendering.text;
      return (
        after &&
        !after.refused &&
        named(
          `${repo}, ${request.action}`,
          checkSourceEdit(source, after, request, write, (text) => read[at].withText(text)),
        )
      );
    }),
  );
  report(
    `edits of generated files (${edits.filter((each) => !each).length} of ${edits.length} refused)`,
    edits.filter(Boolean),
  );
}

function gateChecks() {
  report(
    'gates',
    readGates(folder).map(({ name, files, args, passes }) =>
      expecting((runIn(files, args).status === 0) === passes, name),
    ),
  );
}

function checked(files, ...args) {
  const { stdout } = runIn(files, ['check', '.', '--format', 'json', ...args]);
  return JSON.parse(stdout || '{"files":[]}').files.flatMap(({ diagnostics }) => diagnostics);
}

function projectChecks() {
  const projects = readProjects(folder).filter(({ issue }) => issue <= BUILT_STAGE);
  report(
    'projects, codes',
    projects.map(({ name, files, codes }) => {
      const keepsMatter = (text) => formatted(text).startsWith?.(/^---\n[^]*?\n---\n/.exec(text)[0]);
      const withMatter = Object.values(files).filter((text) => text.startsWith('---\n'));
      return named(name, [
        ...wrongCodes(checked(files), codes),
        ...expecting(withMatter.every(keepsMatter), 'formatting changes the front matter'),
      ]);
    }),
  );
}

function siteChecks() {
  const results = readSites(folder).map(({ repo, root, files, codes, clean }) => {
    const inRoot = Object.fromEntries(Object.entries(files).map(([path, text]) => [join(root, path), text]));
    const warningsOf = (...args) =>
      checked(inRoot, ...args)
        .filter(isProblem)
        .map(({ code }) => code);
    const [found, alone] = [warningsOf(), warningsOf('--no-site')];
    return named(repo, [
      ...codes.filter((code) => !found.includes(code)).map((code) => `no ${code}`),
      ...(clean ? found.filter((code) => !alone.includes(code)).map((code) => `also ${code}`) : []),
    ]);
  });
  report('built sites, codes', results);
}

const recordsOf = (text) =>
  new Analysis(text).records.flatMap(({ name, value }) => (/^(host|sitemap)$/i.test(name) ? [] : `${name}: ${value}`));

function nextChecks() {
  const sources = readNextSources(folder);
  const known = sources.filter(({ text }) => text !== null);
  report(
    'Next.js sources, rules and verdicts',
    known.map(({ source, text, agents, paths, google }, at) => {
      const ours = readNextSource(source).branches[0].rendering.text;
      const verdicts = agents.map((agent) => paths.map((path) => Number(allows(ours, agent, path, GOOGLE))).join(''));
      return named(`source ${at}`, [
        ...expecting(recordsOf(ours).join('\n') === recordsOf(text).join('\n'), 'other rules'),
        ...expecting(verdicts.join() === google.join(), 'other verdicts'),
      ]);
    }),
  );
  report(
    'Next.js sources, codes',
    sources.map(({ name, source, pages, trailingSlash, codes, text }, at) => {
      const found = checked({
        ...Object.fromEntries(pages.map((page) => [`app/${page}`, ''])),
        'next.config.js': `module.exports = { trailingSlash: ${trailingSlash} };`,
        [`app/${name}`]: source,
      }).filter(isProblem);
      const missing = codes.filter((code) => !found.some((each) => each.code === code));
      // The cases list only some codes. Any other must be one that the text gets as a plain robots.txt.
      const ofText = findingsOf(text ?? readNextSource(source).branches[0].rendering.text).map(({ code }) => code);
      const extra = found.filter(({ code }) => !codes.includes(code) && !ofText.includes(code));
      return named(`source ${at}`, [
        ...missing.map((code) => `no ${code}`),
        ...extra.map(({ code, message }) => `also ${code}: ${message}`),
      ]);
    }),
  );
  const results = sources.flatMap(({ source }, at) =>
    SOURCE_EDITS.map((request) => {
      const after = editedSource(source, request);
      const broken = after.refused ? undefined : checkSourceEdit(source, after, request);
      return broken && named(`source ${at}, ${request.action} ${request.tokens}`, broken);
    }),
  );
  const made = results.filter(Boolean);
  report(`edits of Next.js sources (${results.length - made.length} of ${results.length} refused)`, made);
}

function logChecks() {
  const { results, samples, crawlers } = logResults(folder);
  report(`a real log in every format: requests, bytes and refusals of ${crawlers} crawlers`, results);
  report('one request in each format', samples);
}

function editChecks() {
  for (const [title, request] of Object.entries({
    block: { action: 'block' },
    slow: { action: 'slow' },
    'block folders': { action: 'block', paths: ['/private/', '/a'] },
    unblock: { action: 'unblock' },
    'allow a path': { action: 'allow', paths: ['/blog/', '/a'] },
  })) {
    const results = realFiles.flatMap(({ name, text, tokens, everyone, paths }) => {
      // Besides the usual three, one crawler that the file does name.
      const own = tokens.find(
        (token) =>
          token !== '*' && (request.action !== 'slow' || !/google|yandex|apple|amazon|mojeek|slack|baidu/i.test(token)),
      );
      const sets = [
        ['dotbot'],
        ['CCBot'],
        ['Diffbot', 'Diffbot-User'],
        ...(own ? [[own]] : []),
        ...(request.action === 'unblock' ? [['Googlebot']] : []),
      ];
      return sets.map((set) => {
        const broken = checkEdit(text, { ...request, tokens: set }, everyone, [...paths, '/private/x.css']);
        return broken && named(`${name}, ${set}`, broken);
      });
    });
    const made = results.filter(Boolean);
    const refused = results.length - made.length;
    report(`${title} keeps the edit contract`, made);
    report(
      `${title} is refused under 2% of the time (${refused} of ${results.length}, ${percent(refused, results.length)})`,
      [expecting(refused < results.length * 0.02, 'too many')],
    );
  }
}

/** Readings that form other groups from the same lines. */
const isDisputed = (analysis) =>
  ALL_READINGS.some(
    (reading) => analysis.under(reading).grouping.groups.length !== analysis.standard.grouping.groups.length,
  ) || analysis.records.some((line) => line.role !== line.prefixRole || (line.role && !line.isExact));

function causeOfRefusal(analysis, { refused }) {
  if (refused.includes('512,000 bytes')) return 'too large';
  return isDisputed(analysis) || refused.includes('Correct that line first') ? 'parsers disagree' : 'tangled';
}

function everyoneChecks() {
  for (const action of ['block', 'allow']) {
    const results = realFiles.flatMap(({ name, text, analysis, everyone, paths }) => {
      // One folder that no file names, and one that this file closes.
      const closed = analysis.records.find(
        (line) => line.role === 'disallow' && /^\/[\w-]+\/?$/.test(line.value),
      )?.value;
      return ['/blog/', ...(closed ? [closed] : [])].map((path) => {
        const below = [
          ...paths,
          path,
          `${path}x`,
          `${path}x.css`,
          `${path}?q=1`,
          ...paths.map((each) => path + each.slice(1)),
        ];
        const broken = checkEdit(text, { action, tokens: ['*'], paths: [path] }, everyone, below);
        const cause = broken ? undefined : causeOfRefusal(analysis, edited(text, action, ['*'], { paths: [path] }));
        return { name: `${name}, ${path}`, broken, cause };
      });
    });
    const refused = results.filter(({ broken }) => !broken);
    report(
      `${action} for everyone keeps the edit contract`,
      results.filter(({ broken }) => broken).map(({ name, broken }) => named(name, broken)),
    );
    const tangled = refused.filter(({ cause }) => cause === 'tangled');
    for (const { name, cause } of refused) console.log(`       refused, ${cause}: ${name}`);
    report(`at most 0.2% are refused as tangled (${percent(tangled.length, results.length)})`, [
      expecting(tangled.length <= results.length * 0.002, 'too many'),
    ]);
  }
}

function diagnosticChecks() {
  const withFindings = realFiles.map((real) => ({ ...real, findings: findingsOf(real.text) }));
  console.log(`\nFiles that each code fires on, of ${realFiles.length}:`);
  for (const { code } of CODES) {
    console.log(
      `${String(withFindings.filter(({ findings }) => findings.some((finding) => finding.code === code)).length).padStart(6)}  ${code}`,
    );
  }
  console.log();
  const random = withFindings.filter(({ sample }) => sample === 'random');
  const flagged = random.filter(({ findings }) => findings.some(isProblem)).length;
  report(
    `at most 18% of random files get a warning or error (${flagged} of ${random.length}, ${percent(flagged, random.length)})`,
    [expecting(flagged <= random.length * 0.18, 'too many')],
  );
}

const each = (title, check) =>
  report(
    title,
    realFiles.map((real) => named(real.name, check(real))),
  );

function textChecks() {
  each('the parser keeps every character', ({ text }) => checkParse(text));
  each('fix-all changes no result or delay, loses nothing, and settles', ({ text, everyone, paths }) =>
    checkFixAll(text, everyone, paths),
  );
}

function fixChecks() {
  each('every fix removes its diagnostic, and its title is true', ({ text, agents, paths }) =>
    checkFixes(text, agents, paths),
  );
  each('the actions on its first ten tokens have true titles', ({ text, agents, paths }) =>
    checkCrawlerActions(text, agents, paths, 10),
  );
}

function formatChecks() {
  each('formatting keeps verdicts and comments, and settles', ({ text, everyone, paths }) =>
    checkFormat(text, everyone, paths),
  );
}

function compareChecks() {
  const comparisons = realFiles.flatMap(({ name, text, analysis, agents, paths }) => {
    const { records } = analysis;
    const removed = new Set(
      [0, 0.25, 0.5, 0.75, 0.999].flatMap((share) => records[Math.floor(records.length * share)] ?? []),
    );
    return [...removed].map((line) => ({
      name: `${name}, line ${line.index + 1}`,
      ...checkCompare(text, text.slice(0, line.start) + text.slice(line.next), agents, paths),
    }));
  });
  const exact = comparisons.filter((comparison) => comparison.exact).length;
  report(
    `compare sees a removed line, with true examples (${percent(exact, comparisons.length)} exact)`,
    comparisons.map(({ name, broken }) => named(name, broken)),
  );
}

const PARTS = {
  verdicts: [verdictChecks, situationChecks],
  codes: [projectChecks, diagnosticChecks],
  sites: [siteChecks],
  next: [nextChecks],
  gates: [gateChecks],
  generated: [generatedChecks],
  logs: [logChecks],
  edits: [editChecks],
  everyone: [everyoneChecks],
  text: [textChecks, formatChecks],
  fixes: [fixChecks],
  compare: [compareChecks],
};
async function main() {
  for (const part of wanted.length > 0 ? wanted : Object.keys(PARTS)) for (const check of PARTS[part]) await check();
  console.log(`\nconformance: ${passed} passed, ${failed} failed`);
  process.exitCode = failed > 0 ? 1 : 0;
}

void main();
