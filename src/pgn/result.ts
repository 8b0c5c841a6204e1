import { DASHES, plainText } from '../text/characters';
import type { Result } from './game';

const TO = `[ \\u00a0]?[${DASHES}:][ \\u00a0]?`;
const HALF = '(?:1[/⁄]2|½|0[.,]5)';

/** The source of a regular expression for a result in any spelling. It has no groups. */
export const RESULT_SOURCE = `(?:(?:1${TO}[0O]|[0O]${TO}1|${HALF}${TO}${HALF}|1/2|½)(?![\\dA-Za-z/]|[${DASHES}][0O])|\\*)`;

const WHOLE_RESULT = new RegExp(`^${RESULT_SOURCE}$`);

export function parseResult(text: string): Result | undefined {
  if (text === '1-0' || text === '0-1' || text === '1/2-1/2' || text === '*') return text;
  const plain = plainText(text).replace(/[()]/g, '').trim();
  if (!WHOLE_RESULT.test(plain)) return undefined;
  if (plain === '*') return plain;
  if (/[25½]/.test(plain)) return '1/2-1/2';
  return plain.startsWith('1') ? '1-0' : '0-1';
}

/** As a book prints it: `½–½`. */
export const printedResult = (result: string): string => result.replaceAll('1/2', '½').replace('-', '–');
