/** An ISO date ("2026-01-06") or UTC timestamp. Values of the same form sort as text. */
export type IsoDateTime = string;

export const DAY_MS = 86_400_000;

export const toIsoDate = (time: number): IsoDateTime => new Date(time).toISOString().slice(0, 10);

export const getStartTime = (dateTime: IsoDateTime): number => Date.parse(dateTime);

/** Returns the first millisecond after `dateTime`. For a date, that is the start of the next day. */
export const getEndTime = (dateTime: IsoDateTime): number =>
  getStartTime(dateTime) + (dateTime.length === 10 ? DAY_MS : 0);

export function addDays(dateTime: IsoDateTime, days: number): IsoDateTime {
  return new Date(getStartTime(dateTime) + days * DAY_MS).toISOString().slice(0, dateTime.length);
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const DAY_FORMS = [
  /^(?<year>\d{4})[-/.年](?<month>\d\d?)[-/.月](?<day>\d\d?)日?/,
  /^(?<day>\d\d?)(?:st|nd|rd|th)?[ -](?<month>[a-z]{3,9})\.?,?[ -](?<year>\d{4})/i,
  /^(?<month>[a-z]{3,9})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})/i,
];
const CLOCK = /^[t ](\d\d?):(\d\d)(?::(\d\d(?:\.\d{1,9})?))? ?(?:z|utc|gmt|([+-])(\d\d):?(\d\d)?)?$/i;

/** Parses a date in common notations. Returns undefined for an ambiguous one, such as 03/04/2026. */
export function parseIsoDateTime(input: string): IsoDateTime | undefined {
  const match = DAY_FORMS.find((form) => form.test(input))?.exec(input);
  if (!match) return undefined;
  const { year = '', month = '', day = '' } = match.groups ?? {};
  const monthNumber = Number(month) || MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1;
  const date = `${year}-${String(monthNumber).padStart(2, '0')}-${day.padStart(2, '0')}`;
  // The 30th of February parses, as a day in March.
  if (new Date(date).getUTCDate() !== Number(day)) return undefined;
  const rest = input.slice(match[0].length);
  if (rest === '') return date;

  const clock = CLOCK.exec(rest);
  if (!clock) return undefined;
  const [, hour, minute, second = 0, sign, zoneHour = 0, zoneMinute = 0] = clock;
  if (Number(hour) > 23 || Number(minute) > 59 || Number(second) >= 61) return undefined;
  const zone = (sign === '-' ? -1 : 1) * (Number(zoneHour) * 60 + Number(zoneMinute));
  const seconds = (Number(hour) * 60 + Number(minute) - zone) * 60 + Number(second);
  return new Date(getStartTime(date) + seconds * 1000).toISOString();
}

/** Formats `dateTime` for display, with the time of day only if it has one. */
export const formatDateTime = (dateTime: IsoDateTime): string =>
  dateTime.length === 10 ? dateTime : `${dateTime.slice(0, 10)} ${dateTime.slice(11, 16)} UTC`;
