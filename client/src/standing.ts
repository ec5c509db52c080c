import { STATUSES, type CrawlerRow, type Status } from '../../server/src/protocol';

/** A status as it is shown: "limited" would hide that all but a few paths are refused. */
export type Standing = Status | 'mostly closed';

export const STANDINGS: readonly Standing[] = STATUSES.flatMap((status): Standing[] =>
  status === 'limited' ? ['mostly closed', status] : [status],
);

export const standingOf = ({ status, mostlyClosed }: CrawlerRow): Standing => (mostlyClosed ? 'mostly closed' : status);
