import { isMeant, type Whose } from '../analysis/players';
import type { Opening } from '../chess/openings';
import { COLORS, type Color } from '../chess/piece';
import type { Position } from '../chess/position';
import type { Result } from '../pgn/game';
import { folded } from '../text/characters';
import { firstDayOf, lastDayOf } from './date';
import type { GameHeader } from './header';

/** A range of ECO codes with both ends included, or a name. */
export type OpeningFilter = { readonly from: string; readonly to: string } | { readonly name: string };

/** Which games are wanted, as plain data. A game must pass every part, and fails one that it says nothing about. */
export interface GameFilter extends Whose {
  readonly opening?: OpeningFilter;
  /** Both included, in the form of `GameHeader.date`. */
  readonly since?: string;
  readonly until?: string;
  /** `win` and `loss` are those of `player`, or else of `side`. */
  readonly result?: Result | 'win' | 'loss';
  /** For both players. */
  readonly minElo?: number;
}

export interface Filter extends GameFilter {
  /** A game must reach one of them. */
  readonly positions?: readonly Position[];
}

const ECO_RANGE = /^([A-E]\d{0,2})(?:\s*(?:[-–—:]|\.\.)\s*(?:([A-E]\d{0,2})|(\d\d)))?$/;

/** Reads `B90`, `B9`, `B`, `B20-B99` or `B20-99` as codes, and anything else as a name. */
export function parseOpeningFilter(text: string): OpeningFilter {
  const [, from, to, digits] = ECO_RANGE.exec(text.trim().toUpperCase()) ?? [];
  if (!from) return { name: text };
  return { from: from.padEnd(3, '0'), to: (to ?? (digits ? from.charAt(0) + digits : from)).padEnd(3, '9') };
}

/** Words between spaces, with the spellings that differ from book to book made one. */
function spelling(name: string): string {
  const words = folded(name)
    .replace(/['’]/g, '')
    .replaceAll('defence', 'defense')
    .replaceAll('centre', 'center')
    .replace(/([aou])e/g, '$1')
    .match(/[\p{L}\p{N}]+/gu);
  return ` ${words?.map((word) => word.replace(/s$/, '')).join(' ')} `;
}

/** Each part of the wanted name must stand whole, or "King's Gambit" would find "King's Pawn Game: Latvian Gambit". */
function nameTest(wanted: string): (name: string) => boolean {
  const parts = wanted.match(/[^:,]*[^:,\s][^:,]*/g)?.map(spelling) ?? [];
  return remembering((name) => {
    const spelt = spelling(name);
    const short = spelt.replace(/ (?:defense|opening|game)(?= )/g, '');
    return parts.every((part) => spelt.includes(part) || short.includes(part));
  });
}

/** The same few names come again in game after game. */
function remembering(test: (name: string) => boolean): (name: string) => boolean {
  const answers = new Map<string, boolean>();
  return (name) => {
    const answer = answers.get(name) ?? test(name);
    answers.set(name, answer);
    return answer;
  };
}

/** `opening` names the game by its moves. It is called only where the tags leave the answer open. */
export type HeaderTest = (header: GameHeader, opening: () => Opening | undefined) => boolean;

function openingTest(wanted: OpeningFilter): HeaderTest {
  if ('name' in wanted) {
    const fits = nameTest(wanted.name);
    return (header, opening) => fits(header.opening) || fits(opening()?.name ?? '');
  }
  return (header, opening) => {
    const eco = header.eco || (opening()?.eco ?? '');
    return wanted.from <= eco && eco <= wanted.to;
  };
}

function playerTest(filter: GameFilter): HeaderTest {
  const { side, result } = filter;
  const isPlayer = remembering((name) => isMeant(name, filter));
  const hasResult = (header: GameHeader, color: Color): boolean => {
    if (result !== 'win' && result !== 'loss') return (result ?? header.result) === header.result;
    return header.result === ((color === 'white') === (result === 'win') ? '1-0' : '0-1');
  };
  const colors = side ? [side] : COLORS;
  return (header) => colors.some((color) => hasResult(header, color) && isPlayer(header[color]));
}

/** A game of "2020" is surely since 2020, but only perhaps since, or until, June of that year. */
export function isInPeriod(date: string, { since = '', until = '' }: GameFilter): boolean | 'perhaps' {
  if (!since && !until) return true;
  if (!date) return 'perhaps';
  const fits = (from: string, to: string): boolean => from >= since && to.slice(0, until.length) <= until;
  if (date.length === 10) return fits(date, date);
  return fits(firstDayOf(date), lastDayOf(date)) || (fits(lastDayOf(date), firstDayOf(date)) && 'perhaps');
}

/** The test for all of a filter but its positions and its period. Absent if every game passes. */
export function headerTest(filter: GameFilter): HeaderTest | undefined {
  const { player, result, minElo, opening } = filter;
  const tests: HeaderTest[] = [];
  if (minElo) tests.push(({ whiteElo, blackElo }) => Math.min(whiteElo, blackElo) >= minElo);
  if (player !== undefined || result) tests.push(playerTest(filter));
  if (opening) tests.push(openingTest(opening));
  return tests.length > 0 ? (header, named) => tests.every((test) => test(header, named)) : undefined;
}
