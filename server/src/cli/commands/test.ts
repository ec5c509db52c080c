import { gunzipSync } from 'node:zlib';
import { caveatOf } from '../../answers/standing';
import { readUrlList } from '../../answers/urlList';
import { urlReport } from '../../answers/urlReport';
import { agentToken, testUrls } from '../../answers/urlTest';
import { READINGS } from '../../policy/reading';
import { LIST_TOO_LARGE, MAX_LIST_BYTES } from '../../protocol';
import { isName, WILDCARD } from '../../syntax/tokens';
import { clipped, counted } from '../../words';
import {
  choose,
  COULD_NOT_RUN,
  Failure,
  FINDINGS,
  FINE,
  FORMAT_OPTION,
  readArguments,
  wantsJson,
  type Command,
} from '../command';
import { readBytes, readRobots, STDIN } from '../files';
import { printJson, printLines, remark } from '../output';

async function readList(path: string): Promise<string[]> {
  const bytes = await readBytes(path, MAX_LIST_BYTES, LIST_TOO_LARGE);
  try {
    return readUrlList(
      (/\.gz$/i.test(path) ? gunzipSync(bytes, { maxOutputLength: MAX_LIST_BYTES }) : bytes).toString('utf8'),
    );
  } catch (error) {
    throw new Failure(`${path}: ${error instanceof RangeError ? LIST_TOO_LARGE : (error as Error).message}`);
  }
}

export const run: Command = async (args) => {
  const { values, positionals } = readArguments(args, {
    ...FORMAT_OPTION,
    agent: { type: 'string' },
    urls: { type: 'string' },
    expect: { type: 'string' },
    reading: { type: 'string' },
  });
  const json = wantsJson(values.format);
  const expected = values.expect === undefined ? undefined : choose('--expect', values.expect, ['allowed', 'blocked']);
  const reading =
    values.reading === undefined ? undefined : READINGS.get(choose('--reading', values.reading, [...READINGS.keys()]));
  const agent = agentToken(values.agent ?? '');
  if (!isName(agent) && agent !== WILDCARD) throw new Failure('Name one crawler, such as --agent Googlebot.');
  const [path, ...typed] = positionals;
  if (path === STDIN && values.urls === STDIN)
    throw new Failure('Only one of the file and the list can be standard input.');
  const { analysis } = await readRobots(path);
  const urls = typed.concat(values.urls === undefined ? [] : await readList(values.urls));
  if (urls.length === 0) throw new Failure('Give at least one URL, or a list with --urls.');

  const tested = testUrls(analysis, agent, urls, reading);
  const invalid = tested.results.filter((result) => result.problem);
  const unexpected = tested.results.filter(
    ({ allowed, problem }) => expected && !problem && allowed !== (expected === 'allowed'),
  );
  if (json) {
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
};
