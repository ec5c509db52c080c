// The W3C extended format of IIS and CloudFront, whose #Fields line names the columns.

import { decoded } from '../../host';
import { given, withQuery, type LogRequest } from '../request';
import { timeOf } from '../times';

export const startsAsW3c = (line: string): boolean => /^\d{4}-\d\d-\d\d[ \t]\d\d:\d\d:\d\d[ \t]/.test(line);

const cellsOf = (line: string): string[] => line.split(line.includes('\t') ? '\t' : ' ');

export function w3cReader(fields: readonly string[]): (line: string) => LogRequest | undefined {
  const names = fields.map((name) => name.toLowerCase());
  const at = (...choices: string[]): number =>
    choices.map((name) => names.indexOf(name)).find((each) => each >= 0) ?? -1;
  const [date, time, stem, query] = [at('date'), at('time'), at('cs-uri-stem', 'cs-uri'), at('cs-uri-query')];
  const milliseconds = at('timestamp(ms)');
  const [status, bytes, agent, peer] = [at('sc-status'), at('sc-bytes'), at('cs(user-agent)'), at('c-ip')];
  const forwarded = at('x-forwarded-for', 'cs(x-forwarded-for)', 'cf-connecting-ip', 'originalip');
  const host = at('x-host-header', 'cs-host', 'cs(host)');
  return (line) => {
    const cells = cellsOf(line);
    if (cells.length < names.length || stem < 0) return undefined;
    // CloudFront, which has the tabs, escapes once more. IIS writes + for a space.
    const isCloudFront = line.includes('\t');
    const target = withQuery(cells[stem]!, cells[query]);
    const userAgent = cells[agent];
    return {
      time: timeOf(cells[milliseconds] ?? `${cells[date]} ${cells[time]}`),
      target: isCloudFront ? target.replaceAll('%25', '%') : target,
      status: Number(cells[status]) || undefined,
      bytes: bytes < 0 ? undefined : Number(cells[bytes]) || 0,
      userAgent:
        userAgent && (isCloudFront ? decoded(userAgent.replaceAll('%25', '%')) : userAgent.replaceAll('+', ' ')),
      route: () => ({
        peer: cells[peer],
        forwarded: given(cells[forwarded])?.replace(/\+|%20/g, ''),
        host: cells[host],
      }),
    };
  };
}

/** For a line that was copied without its #Fields, the columns are told by their looks. */
export function guessFields(line: string): string[] {
  const cells = cellsOf(line);
  const names = ['date', 'time', ...cells.slice(2).fill('?')];
  const name = (field: string, position: number): number => {
    if (names[position] === '?') names[position] = field;
    return position;
  };
  const stem = name(
    'cs-uri-stem',
    cells.findIndex((cell) => cell.startsWith('/')),
  );
  const status = name(
    'sc-status',
    cells.findLastIndex((cell, at) => at === stem + 1 && /^[1-5]\d\d$/.test(cell)),
  );
  // CloudFront has the status, the referrer, the user agent and then the query. IIS has the user agent after c-ip.
  const isAddress = (cell: string, at: number): boolean =>
    at > (status < 0 ? stem : 1) && /^[\da-f]*[.:][\da-f.:]+$/i.test(cell);
  const peer = name('c-ip', cells.findIndex(isAddress));
  const agent = name(
    'cs(User-Agent)',
    status >= 0 ? status + 2 : peer + (cells[peer + 1]?.startsWith('HTTP/') ? 2 : 1),
  );
  name('cs-uri-query', status >= 0 ? agent + 1 : stem + 1);
  if (status < 0)
    name(
      'sc-status',
      cells.findIndex((cell, at) => at > agent && /^[1-5]\d\d$/.test(cell)),
    );
  return names;
}
