// Why a file is of no use, and the setting that helps where there is one.

import { clipped, listed } from '../../english';
import { parseRecord, readRecord } from './formats/json';
import { TEXT_FORMAT_NAMES } from './formats/text';
import { startsAsW3c } from './formats/w3c';

const FORMATS = listed(
  ['the combined format of nginx and Apache', 'JSON lines', 'W3C', ...TEXT_FORMAT_NAMES],
  Infinity,
);

/** `line` is the first that could not be read. */
export function whyNoLog(name: string, line: string | undefined, lines: number): string {
  if (line === undefined) return lines > 0 ? `${name} has no requests.` : `${name} is no access log: it has no lines.`;
  if (startsAsW3c(line) && !line.includes('['))
    return `${name} looks like a W3C log without its #Fields line, which names the columns.`;
  if (/\0|\uFFFD.*\uFFFD/.test(line))
    return `${name} is no access log: it is not text. Of packed files, only gzip is read.`;
  if (/^\[\s*($|\{)/.test(line))
    return `${name} is one JSON array. Convert it to one object on each line, as jq -c '.[]' does.`;
  if (line === '{') return `${name} has JSON objects that span lines. Put each on one line, as jq -c . does.`;
  if (/^[\d/]+ [\d:]+ \[[a-z]+\] |^\[\w{3} \w{3} [^\]]*\] \[[\w:]+\]/.test(line))
    return `${name} is an error log. Open the access log, which is usually beside it.`;
  const record = line.startsWith('{') && parseRecord(line);
  if (record) {
    const missing = readRecord(record)
      ? 'a time that we can read, such as timestamp'
      : 'a URL, such as request_uri or url';
    return `${name} has no field with ${missing}. Its fields are ${clipped(Object.keys(record).join(', '), 120)}.`;
  }
  return `${name} is no access log in a known format: it starts with "${clipped(line, 80)}". Traffic reads ${FORMATS}.`;
}

const AGENT_SETTINGS: readonly [line: RegExp, advice: string][] = [
  [/"DownstreamStatus"|" \d+ms$/, 'Start Traefik with --accesslog.fields.headers.names.User-Agent=keep.'],
  [/:\d+ \[[^\]]+\] \S+ \S+ [\d/+-]+ /, 'Add "capture request header User-Agent len 256" to the frontend in HAProxy.'],
  [/"EdgeStartTimestamp"/, 'Add ClientRequestUserAgent to the fields of the Logpush job.'],
  [/^\{/, 'Log it in a field such as user_agent.'],
  [/^\d{4}-\d\d-\d\d[ \t]/, 'Add cs(User-Agent) to the logged fields.'],
];

/** `line` is one of its requests. */
export function whyNoAgents(name: string, line: string): string {
  const advice = AGENT_SETTINGS.find(([pattern]) => pattern.test(line))?.[1] ?? 'Log in the combined format.';
  return `${name} has no user agents, so crawlers can't be told from visitors. ${advice}`;
}
