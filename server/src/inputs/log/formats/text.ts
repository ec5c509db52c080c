// Formats with fixed columns. Each is a pattern whose groups are named after what they hold.

import { given, targetOf, type LogRequest } from '../request';
import { timeOf } from '../times';

type Cells = Partial<
  Record<'time' | 'request' | 'target' | 'status' | 'bytes' | 'agent' | 'peer' | 'forwarded' | 'host' | 'key', string>
>;

interface TextFormat {
  readonly line: RegExp;
  /** Where the groups are not yet what they are named. */
  readonly adjust?: (cells: Cells) => Cells;
}

const FORMATS: Readonly<Record<string, TextFormat>> = {
  'Amazon S3': {
    line: /^\S+ (?<host>\S+) \[(?<time>[^\]]+)\] (?<peer>\S+) \S+ \S+ \S+ (?<key>\S+) (?:"(?<request>[^"]*)"|-) (?<status>\d{3}|-) \S+ (?<bytes>\d+|-) \S+ \S+ \S+ (?:"[^"]*"|-) (?:"(?<agent>.*?)"|-)(?: |$)/,
    adjust({ host, key, request = '', agent = '-' }) {
      const target = targetOf(request);
      const namesBucket = target.startsWith(`/${host}/`) && !key!.startsWith(`${host}/`);
      return { agent, target: namesBucket ? target.slice(host!.length + 1) : target };
    },
  },
  'AWS load balancers': {
    line: /^(?:\w+ )?(?<time>\d{4}\S+Z) \S+ (?<peer>\S+):\d+ \S+ \S+ \S+ \S+ (?<status>\d{3}|-) \S+ \d+ (?<bytes>\d+) "(?<request>[^"]*)" "(?<agent>.*?)"(?: |$)/,
  },
  'Envoy and Istio': {
    line: /\[(?<time>\d{4}-[^\][ ]{15,30})\] "(?<request>[^"]*)" (?<status>\d+) \S+ (?:\S+ \S+ "[^"]*" )?\d+ (?<bytes>\d+) \d+ \S+ "(?<forwarded>[^"]*)" "(?<agent>.*?)" "[^"]*" "(?<host>[^"]*)"/,
  },
  HAProxy: {
    line: /(?<=^| )(?<peer>[\da-f.:]{3,45}):\d+ \[(?<time>[^\][]{20,24})\] \S+ \S+ [\d/+-]+ (?<status>-?\d+) \+?(?<bytes>\d+) \S+ \S+ \S{4} \S+ \S+ (?:\{(?<agent>[^}]*)\} )?(?:\{[^}]*\} )?"(?<request>[^"]*)"/,
    // The braces hold every captured header, unnamed. Among several, a user agent is the one that starts with a product.
    adjust({ agent }) {
      const headers = agent?.split('|') ?? [];
      return {
        agent:
          headers.length > 1
            ? headers.find((header) => /^[\w .-]+(\/\w| ?\()|bot$/i.test(header))
            : /^[\w.-]+\.[a-z]+(:\d+)?$/.test(agent ?? '')
              ? undefined
              : agent,
      };
    },
  },
  Bunny: {
    line: /^[A-Z-]+\|(?<status>\d{3})\|(?<time>\d+)\|(?<bytes>\d+)\|\d+\|(?<peer>[^|]*)\|[^|]*\|(?<target>http[^|]*)\|[^|]*\|(?<agent>[^|]*)\|/,
  },
  'Nginx Proxy Manager': {
    line: /\[(?<time>[^\][]{26})\] [^"[]{0,80}?(?<status>\d{3}) - \S+ \S+ (?<host>\S+) "(?<target>[^"]*)" \[Client (?<peer>[^\]]+)\] \[Length (?<bytes>\d+)\] [^"]*"(?<agent>[^"]*)"/,
  },
};

export const TEXT_FORMAT_NAMES = Object.keys(FORMATS);

export const TEXT_READERS = Object.values(FORMATS).map(
  ({ line: pattern, adjust }) =>
    (line: string): LogRequest | undefined => {
      const found: Cells | undefined = pattern.exec(line)?.groups;
      if (!found) return undefined;
      const cells = adjust ? { ...found, ...adjust(found) } : found;
      return {
        time: timeOf(cells.time!),
        target: cells.target ?? targetOf(cells.request!),
        status: Number(cells.status) > 0 ? Number(cells.status) : undefined,
        bytes: Number(cells.bytes) || 0,
        userAgent: cells.agent,
        route: () => ({ peer: cells.peer, forwarded: given(cells.forwarded), host: given(cells.host) }),
      };
    },
);
