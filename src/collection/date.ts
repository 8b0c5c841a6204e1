export const DAY_MS = 86_400_000;

const STANDARD = /^[12]\d{3}\.(?:0[1-9]|1[0-2])\.(?:0[1-9]|[12]\d|3[01])$/;
const YEAR_FIRST = /^(\d{4})(?:[-./ ]{0,2}(\d\d?)(?:[-./ ]{0,2}(\d\d?))?)?(?!\d)/;
const YEAR_LAST = /^(?:(\d\d?|\?\?) ?([-./ ]) ?)?(\d\d?) ?[-./ ] ?(\d{4})(?!\d)/;
const MONTH_NAMES = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH_NAME = new RegExp(`\\b(${MONTH_NAMES.join('|')})`, 'i');

type Parts = readonly [year?: string, month?: string | number, day?: string];

function partsOf(text: string): Parts {
  const year = /(?<!\d)\d{4}(?!\d)/.exec(text)?.[0];
  const name = MONTH_NAME.exec(text)?.[1];
  if (name) return [year, MONTH_NAMES.indexOf(name.toLowerCase()) + 1, /(?<![\d:])\d\d?(?![\d:])/.exec(text)?.[0]];
  const [, leadingYear, month, day] = YEAR_FIRST.exec(text) ?? [];
  if (leadingYear) return Number(month) > 12 ? [leadingYear, day, month] : [leadingYear, month, day];
  const [, first, separator, second] = YEAR_LAST.exec(text) ?? [];
  if (Number(second) > 12) return [year, first, second];
  // With slashes, Americans put the month first and others the day. With dots, everybody starts with the day.
  const isAmbiguous = separator !== '.' && Number(first) <= 12 && Number(first) !== Number(second);
  return isAmbiguous ? [year] : [year, second, first];
}

/** Reads a date as far as it is known and sure: `1924`, `1924-03` or `1924-03-16`. Empty without a year. */
export function parseDate(text: string): string {
  if (STANDARD.test(text)) return `${text.slice(0, 4)}-${text.slice(5, 7)}-${text.slice(8)}`;
  const [year = '', month = 0, day = ''] = text ? partsOf(text) : [];
  if (!Number(year)) return '';
  if (!(+month >= 1 && +month <= 12)) return year;
  const yearAndMonth = `${year}-${`${month}`.padStart(2, '0')}`;
  return +day >= 1 && +day <= 31 ? `${yearAndMonth}-${day.padStart(2, '0')}` : yearAndMonth;
}

export const firstDayOf = (date: string): string => `${date}-01-01`.slice(0, 10);

export function lastDayOf(date: string): string {
  const [year = '', month = '12', day] = date.split('-');
  return `${year}-${month}-${day ?? new Date(Date.UTC(+year, +month, 0)).getUTCDate()}`;
}
