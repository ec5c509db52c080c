import { gunzipSync } from 'node:zlib';
import { caveatOf } from '../../reports/describe';
import { readUrlList } from '../../inputs/urlList';
import { urlReport } from '../../reports/urlReport';
import { agentToken, testUrls } from '../../reports/urlTest';
import { LIST_TOO_LARGE, MAX_LIST_BYTES } from '../../protocol';
import { isName, WILDCARD } from '../../syntax/tokens';
import { clipped, counted } from '../../english';
import { oneOf, reading as readingSchema, READING_NAMES, text } from '../../config/schema';
import { asText, readBytes, STDIN, type Host } from '../../inputs/host';
import { messageOf, UserError } from '../../userError';
import { command, COULD_NOT_RUN, FINDINGS, FINE, FORMAT, repeated, single } from '../command';
import { FILE, readRobots } from '../files';
import { printJson, printLines, remark } from '../output';

async function readList(host: Host, path: string): Promise<string[]> {
  const bytes = await readBytes(host, path, MAX_LIST_BYTES, LIST_TOO_LARGE);
  try {
    return readUrlList(asText(/\.gz$/i.test(path) ? gunzipSync(bytes, { maxOutputLength: MAX_LIST_BYTES }) : bytes));
  } catch (error) {
    throw new UserError(`${path}: ${error instanceof RangeError ? LIST_TOO_LARGE : messageOf(error)}`);
  }
}

export const test = command({
  summary: 'Give verdicts on URLs, with the deciding line',
  arguments: { ...FILE, '[url...]': 'URLs or paths' },
  options: {
    agent: single('TOKEN', 'The crawler', text),
    urls: repeated('LIST', 'A file with one URL on each line, or a sitemap, plain or .gz', text),
    expect: single('allowed|blocked', 'Fail if any URL gets the other verdict', oneOf(['allowed', 'blocked'])),
    reading: single(READING_NAMES.join('|'), "Read the file this way, not in the crawler's own", readingSchema),
    format: FORMAT,
  },
  examples: ['robots.txt --agent Googlebot /products/lamp --expect allowed'],
  async run([path, ...typed], { expect: expected, reading, ...options }, host) {
    const agent = agentToken(options.agent ?? '');
    if (!isName(agent) && agent !== WILDCARD) throw new UserError('Name one crawler, such as --agent Googlebot.');
    if ([path, ...options.urls].filter((each) => each === STDIN).length > 1)
      throw new UserError('Only one of the file and the list can be standard input.');
    const { analysis } = await readRobots(host, path!);
    let urls = typed;
    for (const list of options.urls) urls = urls.concat(await readList(host, list));
    if (urls.length === 0) throw new UserError('Give at least one URL, or a list with --urls.');

    const tested = testUrls(analysis, agent, urls, reading);
    const invalid = tested.results.filter((result) => result.problem);
    const unexpected = tested.results.filter(
      ({ allowed, problem }) => expected && !problem && allowed !== (expected === 'allowed'),
    );
    if (options.format === 'json') {
      printJson({
        agent,
        ...tested,
        results: tested.results.map((result) => ({ ...result, line: result.line === null ? null : result.line + 1 })),
      });
    } else {
      const { rows, summary } = urlReport(analysis, { urls, agent, reading, limit: Infinity });
      const byUrl = new Map(rows.map((row) => [row.url, row]));
      printLines([
        `${agent} reads ${tested.group}.`,
        ...urls.flatMap((url) => {
          const { verdict, line, reason, notes } = byUrl.get(url)!;
          return [
            `${verdict}  ${url}  ${line === null ? '' : `line ${line + 1}: `}${reason}`,
            ...notes.map((note) => `         ${note}`),
          ];
        }),
        ...(urls.length > 1 ? [`${summary}.`] : []),
      ]);
    }
    remark(caveatOf(analysis));
    if (unexpected.length > 0)
      remark(
        `${counted(unexpected.length, 'URL')} not ${expected} as expected, such as ${clipped(unexpected[0]!.url, 200)}`,
      );
    if (invalid.length > 0) remark(`robotstxt: "${clipped(invalid[0]!.url)}": ${invalid[0]!.problem}`);
    return invalid.length > 0 ? COULD_NOT_RUN : unexpected.length > 0 ? FINDINGS : FINE;
  },
});
