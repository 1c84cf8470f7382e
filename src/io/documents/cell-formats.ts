/** How a spreadsheet's numbers become text. A date or time is a count of days, told only by its cell's format. */

const DAY_SECONDS = 86_400;
/** The day number of 1 January 1970, counted from 1900 and from 1904. */
export const UNIX_EPOCH = { from1900: 25_569, from1904: 24_107 };
/** A spreadsheet shows this many, and stores the noise of binary fractions after them. */
const SHOWN_DIGITS = 15;

/** Formats that ECMA-376 (part 1, 18.8.30) gives by number alone. Only whether they show a date or a time matters. */
export function builtInFormat(id: number): string {
  const within = (first: number, last: number): boolean => id >= first && id <= last;
  if (within(18, 21) || within(32, 33) || within(45, 47)) return 'h';
  return within(14, 22) || within(27, 36) || within(50, 58) ? 'd' : '';
}

function plainNumber(stored: string): string {
  return /^-?\d+$/.test(stored) ? stored : String(Number(Number(stored).toPrecision(SHOWN_DIGITS)));
}

/** A time of day, or a duration, whose hours may pass 24. */
function time(days: number): string | undefined {
  const seconds = Math.round(days * DAY_SECONDS);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return days >= 0 ? parts.map((part) => String(Math.floor(part)).padStart(2, '0')).join(':') : undefined;
}

function date(days: number): string | undefined {
  return new Date(Math.round(days * DAY_SECONDS) * 1000).toJSON()?.replace(/(?:T00:00:00)?\.000Z$/, '');
}

/** Writes the numbers stored under a format: dates and times as in ISO 8601, and `7` under `000` as `007`. */
export function numberWriter(format: string, unixEpoch: number): (stored: string) => string {
  // Quoted and escaped characters, padding, colours and currencies say nothing of the value.
  const codes = format.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^[\]]*\]|general/gi, '');
  if (/^0+$/.test(codes))
    return (stored) => plainNumber(stored).replace(/^\d+$/, (digits) => digits.padStart(codes.length, '0'));
  const showsTime = /[hs]/i.test(codes);
  if (/[dy]/i.test(codes) || (/m/i.test(codes) && !showsTime))
    return (stored) => date(Number(stored) - unixEpoch) ?? stored;
  return showsTime ? (stored) => time(Number(stored)) ?? stored : plainNumber;
}
