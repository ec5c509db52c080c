// Reads access logs, once, into a tally.

import { clipped, counted, formatNumber } from '../../english';
import { UserError } from '../../userError';
import { nameOf, STDIN, type Host } from '../host';
import { logsAt } from './files';
import { LineReader } from './lineReader';
import { linesOf } from './lines';
import { whyNoAgents, whyNoLog } from './refusals';
import { Tally } from './tally';

export interface BadLine {
  readonly file: string;
  /** From 1. */
  readonly line: number;
  readonly text: string;
}

export interface Log {
  /** "access.log", or "access.log and 2 more files". */
  readonly label: string;
  readonly tally: Tally;
  /** Without blank lines and headings. */
  readonly lines: number;
  readonly unreadable: number;
  readonly firstUnreadable: BadLine | undefined;
  /** What was left out, and why. */
  readonly gaps: readonly string[];
}

/** Is told the share that is read, where that is known. It may wait, and throws to cancel. */
export type Progress = (share: number | undefined, lines: number) => Promise<void> | void;

export const describeProgress = (share: number | undefined, lines: number): string =>
  share === undefined ? counted(lines, 'line') : `${Math.floor(share * 100)}%`;

/** A file that starts with so many other lines, or pieces of one, is no access log. */
const MOST_BEFORE_FIRST = 20_000;

class LogReader {
  readonly tally = new Tally();
  readonly gaps: string[] = [];
  readonly used: { name: string; sums: string }[] = [];
  unreadable = 0;
  firstUnreadable: BadLine | undefined;
  private bytesRead = 0;

  constructor(
    private readonly host: Host,
    private readonly totalBytes: number,
    private readonly progress: Progress,
  ) {}

  async read(path: string, name: string): Promise<void> {
    const { tally } = this;
    const reader = new LineReader();
    const before = { requests: tally.requests, withAgent: tally.withAgent, bytes: tally.bytes };
    let [number, unreadable] = [0, 0];
    let first: BadLine | undefined;
    let firstRead: { line: string; time: number } | undefined;
    let firstText: string | undefined;
    const batches = linesOf(this.host, path, (bytes) => (this.bytesRead += bytes));
    const next = (): Promise<IteratorResult<string[]> | undefined> =>
      batches.next().catch((error: unknown) => {
        if (error instanceof UserError) throw error;
        this.gaps.push(`${name} is not a whole gzip file, and is read up to line ${formatNumber(number)}.`);
        return undefined;
      });
    try {
      for (let batch = await next(), count = 0; batch && !batch.done; batch = await next(), count++) {
        for (const untrimmed of batch.value) {
          const line = untrimmed.trim();
          number++;
          if (line === '' || reader.takeHeading(line)) continue;
          const request = reader.read(line);
          if (request === null) continue;
          if (request) firstRead ??= { line, time: request.time };
          if (request && request.time >= 0) tally.add(request);
          else if (unreadable++ === 0)
            [firstText, first] = [line, { file: name, line: number, text: clipped(line, 200) }];
        }
        const isHopeless = Math.max(number, count) > MOST_BEFORE_FIRST;
        if (isHopeless && tally.requests === before.requests) break;
        if (tally.isLarge) this.host.saveMemory?.();
        await this.progress(
          this.totalBytes > 0 ? Math.min(1, this.bytesRead / this.totalBytes) : undefined,
          tally.requests,
        );
      }
    } finally {
      await batches.return(undefined);
    }
    if (tally.requests === before.requests) return void this.gaps.push(whyNoLog(name, firstText, number));
    if (tally.withAgent === before.withAgent) this.gaps.push(whyNoAgents(name, firstRead!.line));
    const sums = `${tally.requests - before.requests} ${tally.bytes - before.bytes} ${firstRead!.time}`;
    const twin = this.used.find((each) => each.sums === sums);
    if (twin) this.gaps.push(`${name} seems to be a copy of ${twin.name}, and both are counted.`);
    this.used.push({ name, sums });
    this.unreadable += unreadable;
    this.firstUnreadable ??= first;
  }
}

export async function readLog(
  host: Host,
  given: readonly string[],
  progress: Progress = () => undefined,
): Promise<Log> {
  const paths = await logsAt(host, given);
  let totalBytes = 0;
  for (const path of paths) totalBytes += (await host.stat(path))?.size ?? 0;
  const names = paths.map((path) => (path === STDIN ? 'standard input' : nameOf(path)));
  const reader = new LogReader(host, totalBytes, progress);
  for (const [at, path] of paths.entries()) await reader.read(path, names[at]!);
  const { tally, unreadable, firstUnreadable, gaps, used } = reader;
  if (tally.withAgent === 0) throw new UserError(gaps.slice(0, 3).join(' '));
  const label = used[0]!.name + (used.length > 1 ? ` and ${counted(used.length - 1, 'more file')}` : '');
  return { label, tally, lines: tally.requests + unreadable, unreadable, firstUnreadable, gaps };
}
