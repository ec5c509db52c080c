// Small helpers for the sentences that every layer writes.

export const formatNumber = (value: number): string => String(value).replace(/(?<!\.\d*)\B(?=(\d{3})+(?!\d))/g, ',');

export const counted = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

/** "a, b and c", or "a, b, c and 4 more". */
export function listed(items: readonly string[], most = 3, total = items.length): string {
  const shown = total > most + 1 || total > items.length ? items.slice(0, most) : [...items];
  if (total > shown.length) shown.push(`${formatNumber(total - shown.length)} more`);
  const last = shown.pop() ?? '';
  return shown.length > 0 ? `${shown.join(', ')} and ${last}` : last;
}

/** The verb form that agrees with a list. */
export const agreeing = (items: readonly unknown[], one: string, several: string): string =>
  items.length === 1 ? one : several;

/** Keeps a user's text short enough to quote in a message. */
export const clipped = (text: string, most = 60): string => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const BYTE_UNITS = ['kB', 'MB', 'GB', 'TB'];

export function formatBytes(bytes: number): string {
  if (bytes < 999.5) return counted(Math.round(bytes), 'byte');
  const power = Math.min(Math.floor(Math.log10(bytes / 0.9995) / 3), BYTE_UNITS.length);
  const value = bytes / 1000 ** power;
  return `${value.toFixed(value < 9.95 ? 1 : 0)} ${BYTE_UNITS[power - 1]}`;
}

/** "29 Dec" */
export const dayOf = (time: number): string => new Date(time).toUTCString().slice(5, 11).replace(/^0/, '');
