// Tells the format of each line, so that a log may mix them.

import { readCombined } from './formats/combined';
import { parseRecord, readRecord } from './formats/json';
import { readS3 } from './formats/s3';
import { guessFields, startsAsW3c, w3cReader } from './formats/w3c';
import type { LogRequest } from './request';

export const LONGEST_LINE = 65_536;

const asCell = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : '-';

export class LineReader {
  private w3c: ReturnType<typeof w3cReader> | undefined;

  /** Whether the line is a comment or a heading, which it then takes in. */
  takeHeading(line: string): boolean {
    if (line.charCodeAt(0) !== 35) return false;
    if (/^#Fields:/i.test(line)) this.w3c = w3cReader(line.slice('#Fields:'.length).trim().split(/\s+/));
    return true;
  }

  /** Its time may be NaN. */
  read(line: string): LogRequest | undefined {
    if (line.length > LONGEST_LINE) return undefined;
    if (line.charCodeAt(0) === 123) return this.readJson(line);
    if (this.w3c && line.charCodeAt(4) === 45) return this.w3c(line);
    const request = readCombined(line) ?? readS3(line);
    // Docker Compose and syslog put a name before each line.
    const start = request ? -1 : line.indexOf(' {"');
    return start >= 0 ? this.readJson(line.slice(start + 1)) : (request ?? this.w3c?.(line));
  }

  private readJson(line: string): LogRequest | undefined {
    const record = parseRecord(line);
    // CloudFront can write its W3C fields as JSON.
    if (record && 'cs-uri-stem' in record)
      return w3cReader(Object.keys(record))(Object.values(record).map(asCell).join('\t'));
    // Docker wraps whatever the container prints.
    return typeof record?.log === 'string' ? this.read(record.log.trim()) : record && readRecord(record);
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
