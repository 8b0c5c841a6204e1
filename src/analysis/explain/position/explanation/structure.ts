// What the pawns say about where each side plays, for a position in which nothing else stands out.

import { COLORS, type Color, opposite, sideName } from '../../../../chess/piece';
import type { Position } from '../../../../chess/position';
import { makeSquare, type Square, squareAt } from '../../../../chess/square';
import { piecesOf, rankFor } from '../../geometry';
import type { Step } from '../../step';
import { pushName } from '../../words/positional';
import { wingOf } from '../fact';
import type { Feature } from '../features';
import { canBeAttacked, isInCentre } from '../king';
import { filesApart, hasPawnOnFile, isCentralFile, isPawnGuarded, pawnsOf } from '../pawns';
import { hasQueen, isKingFree } from '../pieces';

export interface Theme {
  readonly clause: string;
  /** The feature that the clause takes the place of. */
  readonly topic?: Feature['kind'];
}

const FILES = 'abcdefgh';

/** Names as one side sees them. Squares are given as if that side were White. */
interface View {
  readonly own: string;
  readonly other: string;
  at(square: string): string;
  push(from: string, to: string): string;
}

/** The pawns of each side: `d4` is one on that square, `e` one on that file, and `-c` or `-e4` none there. `c4x` can be taken by a pawn. */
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
    'c3 d4 -b -e',
    '-c -d',
    ({ own, other, at }) =>
      `${own}'s pawn on ${at('d4')} gives room for play on the kingside, while ${other} presses on ${at('c3')} along the c-file`,
  ],
  [
    'd4 e3 f4',
    'd5 e -e5 -f5',
    ({ own, at }) => `${own}'s stonewall of pawns grips ${at('e5')}, and leaves a hole on ${at('e4')}`,
  ],
  [
    'e4 -d c',
    'd6 e5 -c',
    ({ other, at }) =>
      `${other}'s pawn on ${at('e5')} takes a share of the centre, at the price of a hole on ${at('d5')} and a backward pawn on ${at('d6')}`,
    'backward-pawn',
  ],
  [
    'd4 e -e4 -e5 -c b',
    'd5 c6 b -b5 -e',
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
    'd5 e c',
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
    'd -d5 -d4 e -c',
    ({ own, other }) =>
      `in this Sicilian structure ${own} has more room and the half-open d-file, and ${other} the half-open c-file and an extra centre pawn`,
  ],
  [
    'e4 -d c',
    'd -d5 -d4 -e c',
    ({ own, other, at }) =>
      `${own}'s pawn on ${at('e4')} gives more room, and ${other} plays against it on the e-file or challenges it with a pawn on ${at('d5')}`,
  ],
  [
    'c4x d4 e -e4 -e5',
    'd5 c e',
    ({ own, other, at }) =>
      `${own} presses on ${at('d5')} and works for a break on ${at('e4')}, while ${other} gets free by taking on ${at('c4')} or by a break on ${at('c5')} or ${at('e5')}`,
  ],
  ...['d4 c -e', 'd4 e -c'].map(
    (pawns): Structure => [
      pawns,
      '-d c e -c4 -e4',
      ({ own, other, at }) =>
        `${own}'s pawn on ${at('d4')} gives more room, and ${other} has to challenge it with a break on ${at('c5')} or ${at('e5')}`,
    ],
  ),
  [
    'd4 e4',
    'd6 c e -c5 -e5',
    ({ own, other, at }) =>
      `${other} lets ${own} have the pawn centre, and means to strike at it from ${at('e5')} or ${at('c5')}`,
    'pawn-centre',
  ],
  ...['ce', 'ec'].map(
    ([file, closed]): Structure => [
      `d4 -${file} ${closed} -${closed}5`,
      `d5 -${file} ${closed} -${closed}4`,
      () => `the centre is symmetrical, so play is for the open ${file}-file and the squares ${file}4 and ${file}5`,
    ],
  ),
];

const squareFor = (side: Color, name: string): Square =>
  squareAt(FILES.indexOf(name.charAt(0)), side === 'white' ? Number(name.charAt(1)) - 1 : 8 - Number(name.charAt(1)));

function namedStructure(position: Position, side: Color, [own, other, describe, topic]: Structure): Theme | undefined {
  const has = (color: Color, pattern: string): boolean =>
    pattern.split(' ').every((term) => {
      const place = term.replace(/[-x]/, '');
      const isThere =
        place.length > 1
          ? pawnsOf(position, color).includes(squareFor(side, place))
          : hasPawnOnFile(position, color, FILES.indexOf(place));
      return isThere !== term.startsWith('-');
    });
  // Where other central pawns can take each other, the structure is about to become another.
  const isSettled = pawnsOf(position, side).every(
    (pawn) =>
      !isCentralFile(pawn) ||
      !isPawnGuarded(position, opposite(side), pawn) ||
      own.split(' ').some((term) => term.endsWith('x') && squareFor(side, term) === pawn),
  );
  if (!has(side, own) || !has(opposite(side), other) || !isSettled) return undefined;
  const clause = describe({
    own: sideName(side),
    other: sideName(opposite(side)),
    at: (name) => makeSquare(squareFor(side, name)),
    push: (from, to) => pushName(squareFor(side, from), squareFor(side, to)),
  });
  return { clause, topic };
}

function oppositeWings(position: Position): string | undefined {
  const wings = COLORS.map((side) => wingOf(position.kingSquare(side)));
  return wings[0] !== wings[1] && !wings.includes('centre') && COLORS.every((side) => hasQueen(position, side))
    ? 'the kings are on opposite wings, so each side can send its pawns at the enemy king'
    : undefined;
}

/** In plies. */
const OPENING_PLIES = 8;

/** The steps trade the pawns that keep the pieces of `side` from the enemy king, while the queens are on. */
export function linesToKing(steps: readonly Step[], side: Color): (Theme & { plies: number }) | undefined {
  const enemy = opposite(side);
  const early = steps.slice(0, OPENING_PLIES);
  if (!early[0] || !canBeAttacked((early.at(-1) as Step).after, enemy)) return undefined;
  for (const [index, { before, from, to, role, captured, mover }] of early.entries()) {
    if (role !== 'pawn' || captured !== 'pawn') continue;
    const [cover, king] = [mover === side ? to : from, before.kingSquare(enemy)];
    const [plies, name, isCentral] = [index + 1, `${sideName(enemy)}'s king`, isInCentre(before, enemy)];
    if (isCentral && wingOf(cover) === 'centre' && !isInCentre(before, side))
      return { plies, topic: 'uncastled-king', clause: `the centre opens while ${name} is still there` };
    if (!isCentral && filesApart(cover, king) <= 1 && rankFor(enemy, cover) <= 3)
      return { plies, clause: `${sideName(side)} breaks up the pawns in front of ${name}` };
  }
  return undefined;
}

/** With fewer a side, the pawns no longer shape the play. */
const LEAST_PAWNS = 5;
const LEAST_PIECES = 3;

/** Absent in an ending, and where the pawns have not met yet. */
export function describeStructure(position: Position): Theme | undefined {
  const isThin = (side: Color): boolean =>
    pawnsOf(position, side).length < LEAST_PAWNS || piecesOf(position, side).length < LEAST_PIECES;
  if (COLORS.some((side) => isThin(side) || isKingFree(position, side))) return undefined;
  const [named] = STRUCTURES.flatMap((structure) =>
    COLORS.flatMap((side) => namedStructure(position, side, structure) ?? []),
  );
  const clause = oppositeWings(position);
  const [white, black] = COLORS.map((side) => pawnsOf(position, side).length);
  return clause ? { clause } : white === black ? named : undefined;
}
