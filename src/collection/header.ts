import type { Game, Result } from '../pgn/game';
import { parseResult } from '../pgn/result';
import { tagValue } from '../pgn/tree';

/** What filters and lists of games need from a game's tags. The unknown is `''` or 0. */
export interface GameHeader {
  readonly white: string;
  readonly black: string;
  readonly whiteElo: number;
  readonly blackElo: number;
  readonly result: Result;
  readonly event: string;
  /** As much as is known: `1924`, `1924-03` or `1924-03-16`. */
  readonly date: string;
  readonly eco: string;
  /** In the words of the game's own tags. */
  readonly opening: string;
}

/** Every tag that `makeHeader` asks for. */
export const HEADER_TAGS = [
  ...['white', 'black', 'whiteelo', 'blackelo', 'result', 'event'],
  ...['date', 'utcdate', 'eco', 'opening', 'variation'],
] as const;

export type HeaderTag = (typeof HEADER_TAGS)[number];

const LONGEST_VALUE = 200;
const MAX_ELO = 9999;
const YEAR_FIRST = /^(\d{4})(?:[-./]?(\d\d?)(?:[-./]?(\d\d?))?)?(?!\d)/;
/** Only with dots is it sure that the day comes first. */
const YEAR_LAST = /^(?:(\d\d?)\.(\d\d?)\.|.*\D)(\d{4})$/;
const WHOLE_DATE = /^[12]\d{3}\.(?:0[1-9]|1[0-2])\.(?:0[1-9]|[12]\d|3[01])$/;

/** Reads a date as far as it is known, into the form of `GameHeader.date`. */
export function parseDate(text: string): string {
  if (WHOLE_DATE.test(text)) return `${text.slice(0, 4)}-${text.slice(5, 7)}-${text.slice(8)}`;
  const [year = '', month, day] = YEAR_FIRST.exec(text)?.slice(1) ?? YEAR_LAST.exec(text)?.slice(1).reverse() ?? [];
  if (!Number(year)) return '';
  if (!month || !(+month >= 1 && +month <= 12)) return year;
  const yearAndMonth = `${year}-${month.padStart(2, '0')}`;
  return day && +day >= 1 && +day <= 31 ? `${yearAndMonth}-${day.padStart(2, '0')}` : yearAndMonth;
}

function known(value = ''): string {
  const text = value.slice(0, LONGEST_VALUE).trim();
  return text === '?' || text === '-' ? '' : text;
}

const parseElo = (value = ''): number => Math.max(0, Math.min(Number.parseInt(value, 10) || 0, MAX_ELO));

/** `marker` is the result after the moves, which counts where the tag gives none. */
export function makeHeader(tag: (name: HeaderTag) => string | undefined, marker: Result = '*'): GameHeader {
  const result = parseResult(known(tag('result'))) ?? '*';
  const [opening, variation] = [known(tag('opening')), known(tag('variation'))];
  return {
    white: known(tag('white')),
    black: known(tag('black')),
    whiteElo: parseElo(tag('whiteelo')),
    blackElo: parseElo(tag('blackelo')),
    result: result === '*' ? marker : result,
    event: known(tag('event')),
    date: parseDate(known(tag('date'))) || parseDate(known(tag('utcdate'))),
    eco: /^[A-E]\d\d/i.exec(known(tag('eco')))?.[0].toUpperCase() ?? '',
    opening: opening && variation ? `${opening}: ${variation}` : opening || variation,
  };
}

export const headerOf = (game: Game): GameHeader => makeHeader((name) => tagValue(game, name), game.result?.value);
