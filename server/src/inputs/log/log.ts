// Reads access logs, once, into a tally.

import { clipped, counted, formatNumber } from '../../english';
import { UserError } from '../../userError';
import { nameOf, STDIN, type Host } from '../host';
import { startsAsW3c } from './formats/w3c';
import { LineReader } from './lineReader';
import { linesOf } from './lines';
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

const FORMATS = 'It reads the combined format of nginx and Apache, JSON lines with the usual field names, W3C and S3.';

function whyNoLog(name: string, first: BadLine | undefined, lines: number): string {
  if (!first) return lines > 0 ? `${name} has no requests.` : `${name} is no access log: it has no lines.`;
  if (startsAsW3c(first.text)) return `${name} looks like a W3C log without its #Fields line, which names the columns.`;
  if (/\0|\uFFFD.*\uFFFD/.test(first.text))
    return `${name} is no access log: it is not text. Of packed files, only gzip is read.`;
  return `${name} is no access log that Traffic knows: line ${first.line} is "${clipped(first.text, 80)}". ${FORMATS}`;
}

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
    let firstTime: number | undefined;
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
          firstTime ??= request?.time;
          if (request && request.time >= 0) tally.add(request);
          else if (unreadable++ === 0) first = { file: name, line: number, text: clipped(line, 200) };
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
    if (tally.requests === before.requests) return void this.gaps.push(whyNoLog(name, first, number));
    if (tally.withAgent === before.withAgent)
      this.gaps.push(
        `${name} has no user agents, so its crawlers cannot be told from visitors. Log in the combined format, or add that field.`,
      );
    const sums = `${tally.requests - before.requests} ${tally.bytes - before.bytes} ${firstTime}`;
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
  const paths = [...new Map(given.map((path) => [host.absolute(path), path])).values()];
  let totalBytes = 0;
  for (const path of paths) {
    const facts = await host.stat(path);
    if (!facts) throw new UserError(`${path}: no such file or folder.`);
    if (facts.kind === 'folder') throw new UserError(`${path} is a folder. Name the logs in it.`);
    totalBytes += facts.size;
  }
  const names = paths.map((path) => (path === STDIN ? 'standard input' : nameOf(path)));
  const reader = new LogReader(host, totalBytes, progress);
  for (const [at, path] of paths.entries()) await reader.read(path, names[at]!);
  const { tally, unreadable, firstUnreadable, gaps, used } = reader;
  if (tally.withAgent === 0) throw new UserError(gaps.slice(0, 3).join(' '));
  const label = used[0]!.name + (used.length > 1 ? ` and ${counted(used.length - 1, 'more file')}` : '');
  return { label, tally, lines: tally.requests + unreadable, unreadable, firstUnreadable, gaps };
}
