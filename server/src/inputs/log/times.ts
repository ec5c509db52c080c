// The ways in which logs write a time. Each gives NaN for anything else.

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const COMMON = /^(\d\d?)\/(\w{3})\/(\d{4})[: ](\d\d):(\d\d):..(?: ([+-]\d\d):?(\d\d))?$/;
const ISO = /^\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:..(Z| ?[+-]\d\d:?\d\d)?$/;

/** Seconds stand here in both usual forms, `02/Jan/2027:10:00:SS` and `2027-01-02T10:00:SS`. */
const secondsAt = (text: string): number => (text[4] === '-' || text[4] === '/' ? 17 : text.indexOf('/') + 16);

function startOfMinute(text: string): number {
  const [, day, month = '', year, hour, minute, zoneHours = '+00', zoneMinutes = '00'] = COMMON.exec(text) ?? [];
  if (day) {
    const number = String(MONTHS.indexOf(month.toLowerCase()) + 1).padStart(2, '0');
    return Date.parse(`${year}-${number}-${day.padStart(2, '0')}T${hour}:${minute}${zoneHours}:${zoneMinutes}`);
  }
  const iso = ISO.exec(text);
  // Without a zone it is UTC, as W3C says, and never this machine's time.
  const zone = iso?.[1]?.trim().replace(/(\d\d)(\d\d)$/, '$1:$2') ?? 'Z';
  return iso ? Date.parse(`${text.slice(0, 10).replaceAll('/', '-')}T${text.slice(11, 16)}${zone}`) : NaN;
}

let last = { text: '', at: 0, time: NaN };

/** Most lines are of the same minute as the one before. */
function isOfLastMinute(text: string): boolean {
  const { text: other, at } = last;
  if (text.length !== other.length) return false;
  for (let index = 0; index < other.length; index += index === at - 1 ? 3 : 1)
    if (text.charCodeAt(index) !== other.charCodeAt(index)) return false;
  return true;
}

/** To the second. */
export function timeOf(written: string): number {
  let text = written;
  if (!isOfLastMinute(text)) {
    if (/^\d{9,19}(\.\d+)?$/.test(text)) return timeOfNumber(Number(text));
    text = text.replace(/\.\d+/, '');
    if (!isOfLastMinute(text)) last = { text, at: secondsAt(text), time: startOfMinute(text) };
  }
  const seconds = text.charCodeAt(last.at) * 10 + text.charCodeAt(last.at + 1) - 11 * 48;
  return seconds >= 0 && seconds <= 60 ? last.time + seconds * 1000 : NaN;
}

/** Seconds since 1970, or thousandths of them, down to nanoseconds. */
export function timeOfNumber(value: number): number {
  if (!(value >= 1e8 && value < 1e19)) return NaN;
  while (value >= 1e10) value /= 1000;
  return Math.floor(value) * 1000;
}
