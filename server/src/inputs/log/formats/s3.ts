// Amazon S3's server access log.

import { targetOf, type LogRequest } from '../request';
import { timeOf } from '../times';

const LINE =
  /^\S+ (\S+) \[([^\]]+)\] (\S+) \S+ \S+ \S+ (\S+) (?:"([^"]*)"|-) (\d{3}|-) \S+ (\d+|-) \S+ \S+ \S+ (?:"[^"]*"|-) (?:"(.*?)"|-)(?: |$)/;

export function readS3(line: string): LogRequest | undefined {
  const [, bucket, time = '', peer, key = '', request = '', status, bytes, userAgent = '-'] = LINE.exec(line) ?? [];
  if (bucket === undefined) return undefined;
  const target = targetOf(request);
  const namesBucket = target.startsWith(`/${bucket}/`) && !key.startsWith(`${bucket}/`);
  return {
    time: timeOf(time),
    target: namesBucket ? target.slice(bucket.length + 1) : target,
    status: Number(status) || undefined,
    bytes: Number(bytes) || 0,
    userAgent,
    route: () => ({ peer, forwarded: undefined, host: bucket }),
  };
}
