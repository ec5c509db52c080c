import { oneOf, READING_NAMES, reading as readingSchema, text } from '../../config/schema';
import { splitNames } from '../../crawlers/typedNames';
import { hostOf } from '../../engine/matching/url';
import type { Reading } from '../../engine/readings';
import { clipped, counted } from '../../english';
import { isAddress, STDIN, type Host } from '../../inputs/host';
import { requireFewUrls } from '../../inputs/listLimits';
import { testInProduction } from '../../project/test';
import type { TestResult } from '../../protocol';
import { caveatOf } from '../../reports/describe';
import { urlReport } from '../../reports/urlReport';
import { lineNumber } from '../../syntax/line';
import { UserError } from '../../userError';
import {
  command,
  COULD_NOT_RUN,
  FINDINGS,
  FINE,
  flag,
  FORMAT,
  repeated,
  single,
  strayError,
  type Trailing,
} from '../command';
import { FILE, hasNoDirective, readRobots, setupFor, type Input } from '../files';
import { readWholeList } from '../lists';
import { KNOWN_TOKEN, PURPOSE, tokensIn, withPurposes } from '../names';
import { printJson, printLines, remark } from '../output';

/** A second list after one --urls, as a shell's `*.xml` gives, would be tested as a URL. */
async function refuseStrayLists(host: Host, trailing: readonly Trailing[]): Promise<void> {
  for (const stray of trailing.filter((each) => each.flag === '--urls')) {
    const isList = isAddress(stray.word)
      ? isAddress(stray.value) && /\.(xml|gz)$/i.test(stray.word)
      : (await host.stat(stray.word).catch(() => undefined))?.kind === 'file';
    if (isList) throw strayError(stray, ' If it is a URL to test, give it before --urls.');
  }
}

/** A template that we can't render is tested as written, which proves nothing. */
function requireNoTag({ analysis }: Input, agent: string): void {
  const tag = analysis.origin ? undefined : analysis.tagThatMayChange(agent);
  if (tag)
    throw new UserError(
      `The template tag on line ${lineNumber(tag)} may change what ${agent} can crawl. Test the built file.`,
    );
}

type Tested = TestResult & { readonly agent: string };

const asJson = (tested: Tested): object => ({
  ...tested,
  results: tested.results.map((result) => ({ ...result, line: result.line === null ? null : result.line + 1 })),
});

function asLines({ analysis, path }: Input, { agent, group }: Tested, urls: string[], reading?: Reading): string[] {
  const { rows, summary } = urlReport(analysis, {
    urls,
    agents: [agent],
    reading,
    limit: Infinity,
    fetchedFrom: hostOf(path),
  });
  const byUrl = new Map(rows.map((row) => [row.url, row]));
  return [
    `${agent} follows ${group}.`,
    ...urls.flatMap((url) => {
      const { verdict, line, reason, notes } = byUrl.get(url)!;
      return [
        `${verdict}  ${url}  ${line === null ? '' : `line ${line + 1}: `}${reason}`,
        ...notes.map((note) => `         ${note}`),
      ];
    }),
    ...(urls.length > 1 ? [`${summary}.`] : []),
  ];
}

export const test = command({
  summary: 'Test URLs, with the deciding line',
  arguments: { ...FILE, '[url...]': 'URLs or paths' },
  options: {
    agent: repeated('TOKEN', 'The crawler', text),
    purpose: PURPOSE,
    urls: repeated('LIST', 'The file or address of a sitemap, index, feed, CSV export or list of URLs', text),
    fetch: flag('Fetch the sitemaps that an index names and that are not beside it'),
    expect: single('allowed|blocked', 'Fail if any URL gets the other result', oneOf(['allowed', 'blocked'])),
    reading: single(READING_NAMES.join('|'), "Read the file this way, not in the crawler's own", readingSchema),
    knownToken: KNOWN_TOKEN,
    format: FORMAT,
  },
  examples: [
    'robots.txt --agent Googlebot /products/lamp --expect allowed',
    'http://localhost:3000 --agent Googlebot --agent bingbot --urls sitemap.xml --expect allowed',
  ],
  async run([path, ...typed], { expect: expected, reading, ...options }, host, trailing) {
    if (
      options.agent.length + options.purpose.length === 0 ||
      options.agent.some((agent) => splitNames(agent).length === 0)
    )
      throw new UserError('Name one crawler with each --agent, such as --agent Googlebot, or give a --purpose.');

    if ([path, ...options.urls].filter((each) => each === STDIN).length > 1)
      throw new UserError('Only one of the file and the list can be standard input.');
    await refuseStrayLists(host, trailing);
    const input = await readRobots(host, path!, await setupFor(host, path!));
    const agents = withPurposes(tokensIn(input.setup, options.agent, options.knownToken), options.purpose);
    const { analysis } = input;
    if (expected && hasNoDirective(analysis)) throw new UserError('No gate passes on text that is no robots.txt.');
    if (expected) for (const agent of agents) requireNoTag(input, agent);
    let urls = typed;
    for (const list of options.urls) {
      urls = urls.concat(
        await readWholeList(host, list, { network: options.fetch, isGate: expected !== undefined, hasFetchFlag: true }),
      );
      requireFewUrls(urls.length);
    }
    if (urls.length === 0) throw new UserError('Give at least one URL, or a list with --urls.');

    const tests = agents.map((agent): Tested => ({ agent, ...testInProduction(input.source, agent, urls, reading) }));
    if (options.format === 'json') printJson(tests.length === 1 ? asJson(tests[0]!) : tests.map(asJson));
    else
      for (const [index, tested] of tests.entries())
        printLines([...(index > 0 ? [''] : []), ...asLines(input, tested, urls, reading)]);
    remark(caveatOf(analysis));

    let status = FINE;
    for (const { agent, results } of tests) {
      const unexpected = results.filter(
        ({ allowed, problem }) => expected && !problem && allowed !== (expected === 'allowed'),
      );
      if (unexpected.length === 0) continue;
      status = FINDINGS;
      remark(
        `${tests.length > 1 ? `${agent}: ` : ''}${counted(unexpected.length, 'URL')} not ${expected} as expected, such as ${clipped(unexpected[0]!.url, 200)}`,
      );
    }
    const invalid = tests[0]!.results.find((result) => result.problem);
    if (invalid) remark(`robotstxt: "${clipped(invalid.url)}": ${invalid.problem}`);
    return invalid ? COULD_NOT_RUN : status;
  },
});
