// What the pawns say about where each side plays, for a position in which nothing else stands out.
import { COLORS, type Color, opposite, sideName } from '../../../../chess/piece';
import type { Position } from '../../../../chess/position';
import { makeSquare, type Square, squareAt } from '../../../../chess/square';
import { listOf } from '../../../../text/words';
import { squaresOf } from '../../geometry';
import { wingOf } from '../fact';
import type { Feature } from '../features';
import { hasPawnOnFile, isOpenFile, pawnHits, pawnsOf } from '../pawns';
import { hasQueen, isKingFree, ringOf } from '../pieces';
import { pushName } from '../words';

export interface Theme {
  readonly clause: string;
  /** The feature that the clause takes the place of, or `tension`, which the next move may well resolve. */
  readonly topic?: Feature['kind'] | 'tension';
}

const FILES = 'abcdefgh';

/** Names as one side sees them. Squares are given as if that side were White. */
interface View {
  readonly own: string;
  readonly other: string;
  at(square: string): string;
  push(from: string, to: string): string;
}

/** The pawns of each side: `d4` is one on that square, `e` one on that file, and `-c` none there. */
type Structure = readonly [own: string, other: string, describe: (view: View) => string, topic?: Theme['topic']];

const STRUCTURES: readonly Structure[] = [
  [
    'd4 -c -e',
    '-d',
    ({ own, other, at }) =>
      `${own}'s isolated d-pawn gives its pieces open lines, while ${other} wants to blockade it on ${at('d5')} and trade pieces`,
    'isolated-pawn',
  ],
  [
    'c4 d4 -b -e',
    '-c -d',
    ({ own, other }) => `${own}'s hanging pawns hold the centre, but no pawn can guard them from ${other}'s pieces`,
  ],
  [
    'd4 e -c b',
    'd5 c6 -e',
    ({ own, other }) =>
      `in this Carlsbad structure ${own} has the c-file and a minority attack with the b-pawn, and ${other} the e-file and play on the kingside`,
  ],
  [
    'd5 e4 c',
    'd6 e5 f7',
    ({ own, other, push }) =>
      `the centre is locked, so play is on the wings: ${own} has more room on the queenside, and ${other}'s usual break is ${push('f7', 'f5')}`,
  ],
  [
    'd4 e5',
    'd5 e6 c',
    ({ own, other, at }) =>
      `the centre is locked: ${own}'s pawn chain gives room on the kingside, and ${other} plays against its base on ${at('d4')}`,
  ],
  [
    'd5 e4 -c',
    'c5 d6 -e b',
    ({ own, other, push }) =>
      `in this Benoni structure ${own}'s majority is in the centre, with the break ${push('e4', 'e5')}, and ${other}'s is on the queenside`,
  ],
  [
    'c4 e4 -d',
    'd6 -c',
    ({ own, other, at }) =>
      `${own}'s pawns bind ${at('d5')}, and ${other} needs a pawn break or trades to get more room`,
  ],
  [
    'e4 -d c',
    'd6 e -c',
    ({ own, other }) =>
      `in this Sicilian structure ${own} has more room and the half-open d-file, and ${other} the half-open c-file and an extra centre pawn`,
  ],
];

const squareFor = (side: Color, name: string): Square =>
  squareAt(FILES.indexOf(name.charAt(0)), side === 'white' ? Number(name.charAt(1)) - 1 : 8 - Number(name.charAt(1)));

function namedStructure(position: Position, side: Color): Theme | undefined {
  const has = (color: Color, pattern: string): boolean =>
    pattern.split(' ').every((term) => {
      if (/\d/.test(term)) return pawnsOf(position, color).includes(squareFor(side, term));
      return hasPawnOnFile(position, color, FILES.indexOf(term.slice(-1))) !== term.startsWith('-');
    });
  const [, , describe, topic] = STRUCTURES.find(([own, other]) => has(side, own) && has(opposite(side), other)) ?? [];
  const clause = describe?.({
    own: sideName(side),
    other: sideName(opposite(side)),
    at: (name) => makeSquare(squareFor(side, name)),
    push: (from, to) => pushName(squareFor(side, from), squareFor(side, to)),
  });
  return clause ? { clause, topic } : undefined;
}

function oppositeWings(position: Position): string | undefined {
  const wings = COLORS.map((side) => wingOf(position.kingSquare(side)));
  return wings[0] !== wings[1] && !wings.includes('centre') && COLORS.every((side) => hasQueen(position, side))
    ? 'the kings are on opposite wings, so each side can send its pawns at the enemy king'
    : undefined;
}

function tension(position: Position): string | undefined {
  for (const white of pawnsOf(position, 'white')) {
    const black = pawnsOf(position, 'black').find((pawn) => pawnHits('white', white, pawn));
    if (black !== undefined && Math.min(ringOf(white), ringOf(black)) === 0)
      return `play turns on the tension between the pawns on ${makeSquare(white)} and ${makeSquare(black)}, as a trade there decides which lines open`;
  }
  return undefined;
}

function files(position: Position): string | undefined {
  if (COLORS.some((side) => squaresOf(position, side, 'rook').length === 0)) return undefined;
  const inner = [1, 2, 3, 4, 5, 6];
  const named = (found: readonly number[]): string =>
    `${listOf(found.map((file) => `${FILES.charAt(file)}-`))}file${found.length > 1 ? 's' : ''}`;
  const centrePawns = (side: Color): number => [3, 4].filter((file) => hasPawnOnFile(position, side, file)).length;
  const open = inner.filter((file) => isOpenFile(position, file));
  const clauses = COLORS.flatMap((side) => {
    const halfOpen = inner.filter((file) => !hasPawnOnFile(position, side, file) && !open.includes(file));
    const assets = [
      ...(centrePawns(side) > centrePawns(opposite(side)) ? ['an extra centre pawn'] : []),
      ...(halfOpen.length > 0 ? [`the half-open ${named(halfOpen)}`] : []),
    ];
    return assets.length > 0 ? [`${sideName(side)} has ${listOf(assets)}`] : [];
  });
  if (clauses.length > 0) return clauses.join(', and ');
  return open.length === 1
    ? `the pawns are balanced, so the only open file, the ${named(open)}, is the one to fight for`
    : undefined;
}

/** With fewer a side, the pawns no longer shape the play. */
const LEAST_PAWNS = 5;

/** Absent in an ending, and where the pawns have not met yet. */
export function describeStructure(position: Position): Theme | undefined {
  if (COLORS.some((side) => pawnsOf(position, side).length < LEAST_PAWNS || isKingFree(position, side)))
    return undefined;
  const [named] = COLORS.flatMap((side) => namedStructure(position, side) ?? []);
  const themeOf = (clause?: string, topic?: Theme['topic']): Theme | undefined =>
    clause ? { clause, topic } : undefined;
  return themeOf(oppositeWings(position)) ?? named ?? themeOf(tension(position), 'tension') ?? themeOf(files(position));
}
