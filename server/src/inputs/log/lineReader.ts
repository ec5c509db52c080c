// Tells the format of each line, so that a log may mix them.

import { readCombined } from './formats/combined';
import { parseRecord, readRecord, type JsonRecord } from './formats/json';
import { TEXT_READERS } from './formats/text';
import { guessFields, startsAsW3c, w3cReader } from './formats/w3c';
import type { LogRequest } from './request';

export const LONGEST_LINE = 65_536;

const asCell = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : '-';

/** Caddy's console format has the time, the level, the logger and a message before the JSON. */
const CADDY_CONSOLE = /^([^\t]+)\t[^\t]+\t([\w.]+)\t[^\t]*\t$/;
/** The lines of one request follow each other closely. */
const MOST_REMEMBERED_IDS = 20_000;

export class LineReader {
  private readonly requestIds = new Set<string>();
  private lastReader = TEXT_READERS[0]!;
  private w3c: ReturnType<typeof w3cReader> | undefined;

  /** Whether the line is a comment or a heading, which it then takes in. */
  takeHeading(line: string): boolean {
    if (line.charCodeAt(0) !== 35) return false;
    if (/^#Fields:/i.test(line)) this.w3c = w3cReader(line.slice('#Fields:'.length).trim().split(/\s+/));
    return true;
  }

  /** Its time may be NaN. It is null where the line is sound, but is no request or repeats one. */
  read(line: string): LogRequest | null | undefined {
    if (line.length > LONGEST_LINE) return undefined;
    if (line.charCodeAt(0) === 123) return this.readJson(parseRecord(line));
    if (this.w3c && line.charCodeAt(4) === 45) return this.w3c(line);
    return readCombined(line) ?? this.readColumns(line) ?? this.w3c?.(line) ?? this.readAfterPrefix(line);
  }

  private readColumns(line: string): LogRequest | undefined {
    for (const reader of [this.lastReader, ...TEXT_READERS]) {
      const request = reader(line);
      if (request) return ((this.lastReader = reader), request);
    }
    return undefined;
  }

  /** Docker Compose and syslog put a name before each line. */
  private readAfterPrefix(line: string): LogRequest | null | undefined {
    const start = line.search(/(?<=\s)\{ {0,20}"/);
    const record = start < 0 ? undefined : parseRecord(line.slice(start));
    const [, ts, logger] = CADDY_CONSOLE.exec(line.slice(0, start)) ?? [];
    return this.readJson(record && { ts, logger, ...record });
  }

  private readJson(record: JsonRecord | undefined): LogRequest | null | undefined {
    if (!record) return undefined;
    // CloudFront can write its W3C fields as JSON.
    if ('cs-uri-stem' in record) return w3cReader(Object.keys(record))(Object.values(record).map(asCell).join('\t'));
    // Docker wraps whatever the container prints.
    if (typeof record.log === 'string') return this.read(record.log.trim());
    return this.isAside(record) ? null : readRecord(record);
  }

  /** Caddy writes a failed request once more as an error, and Vercel repeats a request with each line that it prints. */
  private isAside({ logger, deploymentId, proxy, requestId }: JsonRecord): boolean {
    if (typeof logger === 'string' && /^(http|tls|admin)(?!\.log\.access)\b/.test(logger)) return true;
    if (deploymentId !== undefined && !proxy) return true;
    if (!proxy || typeof requestId !== 'string') return false;
    const { requestIds } = this;
    if (requestIds.has(requestId)) return true;
    if (requestIds.size >= MOST_REMEMBERED_IDS)
      [...requestIds].slice(0, MOST_REMEMBERED_IDS / 2).forEach((id) => requestIds.delete(id));
    requestIds.add(requestId);
    return false;
  }
}

/** One request as a person pastes it, with or without the headings of its log. */
export function readPasted(text: string): LogRequest | undefined {
  const reader = new LineReader();
  const line = text
    .split(/[\r\n]+/)
    .map((each) => each.trim())
    .find((each) => each !== '' && !reader.takeHeading(each));
  if (line === undefined) return undefined;
  return reader.read(line) ?? (startsAsW3c(line) ? w3cReader(guessFields(line))(line) : undefined);
}
