import { formatNumber } from '../english';
import { UserError } from '../userError';

export const MOST_URLS = 200_000;

/** Call it while a list grows: 50 MiB of short lines would fill the memory first. */
export function requireFewUrls(count: number): void {
  if (count > MOST_URLS)
    throw new UserError(`The list has more than ${formatNumber(MOST_URLS)} URLs. Test it in parts.`);
}

/** The sitemap protocol's own limit, uncompressed. */
export const MAX_LIST_BYTES = 50 * 1024 * 1024;
export const LIST_TOO_LARGE = 'The list is larger than 50 MiB, the most that a sitemap may be. Test it in parts.';
