import { formatNumber } from '../english';
import { UserError } from '../userError';

export const MOST_URLS = 200_000;

/** Call it while a list grows: 50 MiB of short lines would fill the memory first. */
export function requireFewUrls(count: number): void {
  if (count > MOST_URLS)
    throw new UserError(`The list has more than ${formatNumber(MOST_URLS)} URLs. Test it in parts.`);
}
