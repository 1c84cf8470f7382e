const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const DATE = /^([+-]?\d{4,})-(\d\d)-(\d\d)(?:T[\d:.]+)?(?:Z|[+-]\d\d:\d\d)?$/;

/** A feature's value: a number, an ISO date as a number of years, or else the name of a category. */
export function featureValue(text: string): number | string {
  const trimmed = text.trim();
  if (NUMBER.test(trimmed) && Number.isFinite(Number(trimmed))) return Number(trimmed);
  const date = DATE.exec(trimmed);
  return date ? Number(date[1]) + (Number(date[2]) - 1) / 12 + (Number(date[3]) - 1) / 372 : text;
}
