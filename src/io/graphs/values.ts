const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const DATE = /^([+-]?\d{4,})[-/](\d\d?)[-/](\d\d?)(?:[T ][\d:.]+)?(?:Z|[+-]\d\d:\d\d)?$/;

/** A feature's value: a number, an ISO date as a number of years, or else the name of a category. */
export function featureValue(text: string): number | string {
  const trimmed = text.trim();
  if (NUMBER.test(trimmed) && Number.isFinite(Number(trimmed))) return Number(trimmed);
  const date = DATE.exec(trimmed);
  return date ? Number(date[1]) + (Number(date[2]) - 1) / 12 + (Number(date[3]) - 1) / 372 : text;
}

const NUMBER_WITH_COMMA = /^[+-]?\d[\d.]*,[\d,.]*\d$/;
const LOCAL_DATE = /^\d\d?([-/. ])(?:\d\d?|[a-z]{3,9})\1\d{4}$/i;

/** Why a value would be misread, if it looks like a number or a date of some locale. */
export function ambiguityOf(text: string): string | undefined {
  if (NUMBER_WITH_COMMA.test(text))
    return `the comma in "${text}" could mark decimals or thousands. Write numbers as 1234.5.`;
  if (LOCAL_DATE.test(text))
    return `"${text}" looks like a date. Write dates with the year first, as 2020-03-15.`;
  return undefined;
}
