// The ways in which logs write a time. Each gives NaN for anything else.

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const COMMON = /^(\d\d?)\/(\w{3})\/(\d{4})[: ](\d\d):(\d\d):\d\d(?:\.\d+)?(?: ([+-]\d\d):?(\d\d))?$/;
const ISO = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(Z| ?[+-]\d\d:?\d\d)?$/;

/** Seconds stand here in both usual forms, `02/Jan/2027:10:00:SS` and `2027-01-02T10:00:SS`. */
const secondsAt = (text: string): number => (text.charCodeAt(4) === 45 ? 17 : text.indexOf('/') + 16);

function startOfMinute(text: string): number {
  const [, day, month = '', year, hour, minute, zoneHours = '+00', zoneMinutes = '00'] = COMMON.exec(text) ?? [];
  if (day) {
    const number = String(MONTHS.indexOf(month.toLowerCase()) + 1).padStart(2, '0');
    return Date.parse(`${year}-${number}-${day.padStart(2, '0')}T${hour}:${minute}${zoneHours}:${zoneMinutes}`);
  }
  const iso = ISO.exec(text);
  // Without a zone it is UTC, as W3C says, and never this machine's time.
  const zone = iso?.[1]?.trim().replace(/(\d\d)(\d\d)$/, '$1:$2') ?? 'Z';
  return iso ? Date.parse(`${text.slice(0, 10)}T${text.slice(11, 16)}${zone}`) : NaN;
}

let last = { head: '\0', zone: '', time: NaN };

/** To the second. Most lines are of the same minute as the one before. */
export function timeOf(text: string): number {
  if (/^\d{9,19}(\.\d+)?$/.test(text)) return timeOfNumber(Number(text));
  const at = secondsAt(text);
  if (!text.startsWith(last.head) || !text.endsWith(last.zone))
    last = { head: text.slice(0, at), zone: text.slice(at + 2).replace(/^\.\d+/, ''), time: startOfMinute(text) };
  const time = last.time + Number(text.slice(at, at + 2)) * 1000;
  if (Number.isNaN(time)) last.head = '\0';
  return time;
}

/** Seconds since 1970, or thousandths of them, down to nanoseconds. */
export function timeOfNumber(value: number): number {
  if (!(value >= 1e8 && value < 1e19)) return NaN;
  while (value >= 1e10) value /= 1000;
  return Math.floor(value) * 1000;
}
