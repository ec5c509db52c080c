import type { Host } from '../inputs/host';
import { UserError } from '../userError';
import { remark } from './output';

interface ListOptions {
  readonly network: boolean;
  readonly isGate: boolean;
  /** The command takes --fetch, and --urls more than once. */
  readonly hasFetchFlag?: boolean;
}

/** A list that was read only in part is an error, so that no gate passes on it. */
export async function readWholeList(host: Host, location: string, options: ListOptions): Promise<string[]> {
  const { describeUnfetched, readUrlSource } = await import('../inputs/urlSource');
  const { urls, notes, guess, failures, unfetched } = await readUrlSource(host, location, options.network);
  if (guess && options.isGate) throw new UserError(guess);
  for (const note of [...notes, guess]) remark(note);
  const advice = (text: string): string[] => (options.hasFetchFlag ? [text] : []);
  const gaps = [
    ...(failures.length > 0 ? [...failures, ...advice('Fix the index, or name its other sitemaps with --urls.')] : []),
    ...(unfetched.length > 0 ? [describeUnfetched(unfetched), ...advice('Add --fetch to use the network.')] : []),
  ];
  if (gaps.length > 0) throw new UserError(gaps.join(' '));
  if (urls.length === 0) throw new UserError(`${location.replace(/\/\/[^/]*@/, '//')}: the list has no URLs.`);
  return urls;
}
