import { operatorOf } from '../../crawlers/catalogue';
import { WILDCARD } from '../../syntax/tokens';
import * as list from './list';
import type { Reading } from './reading';

export * from './list';
export * from './reading';

const rank = (reading: Reading): number => (reading === list.STANDARD ? 0 : reading.variantOf ? 2 : 1);

/** The standard one first, and variants last. */
export const ALL_READINGS: readonly Reading[] = Object.values(list).sort(
  (a, b) => rank(a) - rank(b) || (a.name < b.name ? -1 : 1),
);

/** Those that a crawler can have, and a user can choose. */
export const READINGS = ALL_READINGS.filter((reading) => !reading.variantOf);

const byOperator = new Map(READINGS.map((reading) => [reading.operator, reading]));

export const readingFor = (token: string): Reading => byOperator.get(operatorOf(token)) ?? list.STANDARD;

/** Whether any crawler that obeys the groups of this name may read them this way. */
export const concerns = (reading: Reading, name: string): boolean =>
  !reading.isPrivate || name === WILDCARD || readingFor(name) === (reading.variantOf ?? reading);
