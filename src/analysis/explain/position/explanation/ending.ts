// Why an ending is drawn or won, from the men on the board and from where the best line leads.

import { promotionOf } from '../../../../chess/move';
import { COLORS, type Color, opposite, type Role, sideName } from '../../../../chess/piece';
import type { Position } from '../../../../chess/position';
import { fileLetter, fileOf, makeSquare, type Square } from '../../../../chess/square';
import { VALUES } from '../../../../chess/values';
import { isEnding, wrongCorner } from '../../facts/endings';
import { nameAt, piecesOf, rankFor, roleAt } from '../../geometry';
import { exchangeGainOf, materialLead } from '../../material';
import type { Step } from '../../step';
import { featuresOf } from '../features';
import { ahead, filesApart, isPawnGuarded, passedPawnsOf, pawnsOf } from '../pawns';
import type { Theme } from './structure';

/** Pawns within so many files of one another are on one side of the board. */
const WING_SPAN = 3;

/** In plies: how long a man must stay at his post to be tied to it. */
const TIED_PLIES = 4;

/** Why a level ending offers no win, to follow "as". `steps` are the best line from `position`. */
export function whyDrawn(position: Position, steps: readonly Step[]): string | undefined {
  if (!isEnding(position)) return undefined;
  const corner = COLORS.map((side) => wrongCorner(position, side)).find((square) => square !== undefined);
  if (corner !== undefined) return `the bishop cannot drive the king from the corner ${makeSquare(corner)}`;
  const pawnLead = pawnsOf(position, 'white').length - pawnsOf(position, 'black').length;
  const strong = (materialLead(position, 'white') || pawnLead) >= 0 ? 'white' : 'black';
  const [lead, own, weak] = [materialLead(position, strong), pawnsOf(position, strong), opposite(strong)];
  const files = COLORS.flatMap((side) => pawnsOf(position, side)).map(fileOf);
  if (files.length === 0 || (own.length === 0 && lead > 0))
    return lead <= VALUES.knight
      ? `${lead > 0 ? sideName(strong) : 'neither side'} has ${lead > 0 ? 'no' : 'a'} pawn left to promote`
      : undefined;
  if (featuresOf(position, weak).some(({ kind }) => kind === 'opposite-bishops'))
    return 'the bishops are of opposite colours, so the defender can blockade on squares that the other bishop cannot reach';
  const king = position.kingSquare(weak);
  const passers = passedPawnsOf(position, strong);
  const isBarred = (pawn: Square): boolean =>
    filesApart(king, pawn) <= 1 && rankFor(strong, king) > rankFor(strong, pawn);
  if ((own.length === 1 ? lead > 0 : own.length > 0 && passers.length === own.length) && own.every(isBarred))
    return `${sideName(weak)}'s king stands in the way of the ${own.length > 1 ? 'passed pawns' : 'last pawn'}`;
  const end = steps.at(-1)?.after;
  const cornered = end && COLORS.find((side) => wrongCorner(end, side) !== undefined);
  if (cornered) return `the best line leaves ${sideName(cornered)} with a rook's pawn and a bishop of the wrong colour`;
  const offer = steps.find(({ before, move, captured }) => captured === 'pawn' && exchangeGainOf(before, move) < 0);
  if (
    offer &&
    pawnsOf(offer.after, offer.after.turn).length <= 1 &&
    (lead === 0 || offer.mover === weak || own.length === 0)
  )
    return `${sideName(offer.mover)} can give up the ${offer.role} for the ${fileLetter(offer.to)}-pawn, which leaves too little to win with`;
  const isStill =
    steps.length >= 2 * TIED_PLIES &&
    steps.every(({ captured }) => !captured) &&
    passedPawnsOf(end ?? position, strong).length <= passers.length;
  if (isStill && lead > 1) return `${sideName(weak)} has a fortress, into which ${sideName(strong)} finds no way`;
  const hasPieces = COLORS.every((side) => piecesOf(position, side).length > 0);
  if (hasPieces && own.length > 0 && files.length > own.length && Math.max(...files) - Math.min(...files) <= WING_SPAN)
    return 'the pawns are all on one side, where the defender has only one front to hold';
  return isStill ? 'neither side finds a way into the other position' : undefined;
}

/** Both sides promote in the best line. */
function race(steps: readonly Step[]): Theme | undefined {
  const [first, ...later] = steps.filter(({ move }) => promotionOf(move));
  if (!first || !later.some(({ mover }) => mover !== first.mover)) return undefined;
  return {
    clause: `it is a race, in which ${sideName(first.mover)} promotes first${first.after.inCheck ? ', with check' : ''}`,
  };
}

/** A man of the side that defends has to stay by an enemy passed pawn, or by a pawn of his own that is attacked. */
function tiedMan(position: Position, steps: readonly Step[], defender: Color): (Theme & { role: Role }) | undefined {
  const attacker = opposite(defender);
  const positions = [position, ...steps.slice(0, TIED_PLIES).map(({ after }) => after)];
  const keeper = (at: Position, square: Square): Square | undefined => {
    const guards =
      at.pieceAt(square)?.color === defender && roleAt(at, square) !== 'pawn'
        ? [square]
        : at.attackersOf(square, defender);
    return guards.length === 1 ? guards[0] : undefined;
  };
  const isSameMan = (at: Position, man?: Square, first?: Square): boolean =>
    man !== undefined && first !== undefined && roleAt(at, man) === roleAt(position, first);
  const name = (square: Square): string => `${sideName(defender)}'s ${roleAt(position, square)}`;
  const passers = passedPawnsOf(position, attacker).sort(
    (one, other) => rankFor(attacker, other) - rankFor(attacker, one),
  );
  for (const pawn of passers.filter((each) => rankFor(attacker, each) >= 5)) {
    const guard = keeper(position, ahead(attacker, pawn));
    const isKept = (at: Position): boolean => {
      const man = keeper(at, ahead(attacker, pawn));
      return pawnsOf(at, attacker).includes(pawn) && isSameMan(at, man, guard);
    };
    if (guard !== undefined && positions.every(isKept))
      return {
        topic: 'passed-pawn',
        role: roleAt(position, guard),
        clause: `${name(guard)} is tied down by the passed pawn on ${makeSquare(pawn)}`,
      };
  }
  for (const pawn of pawnsOf(position, defender).filter((each) => !isPawnGuarded(position, defender, each))) {
    const [guard, ...others] = position.attackersOf(pawn, defender);
    const isHeld = (at: Position): boolean =>
      pawnsOf(at, defender).includes(pawn) &&
      at.attackersOf(pawn, attacker).length > 0 &&
      at.attackersOf(pawn, defender).some((man) => isSameMan(at, man, guard));
    if (guard !== undefined && others.length === 0 && positions.every(isHeld))
      return {
        topic: 'isolated-pawn',
        role: roleAt(position, guard),
        clause: `${name(guard)} is tied to the defence of ${nameAt(position, pawn)}`,
      };
  }
  return undefined;
}

/** What an ending turns on. `winner` is the side that is clearly better, if one is. */
export function endingTheme(position: Position, steps: readonly Step[], winner?: Color): Theme | undefined {
  if (!isEnding(position)) return undefined;
  if (winner && pawnsOf(position, winner).length === 0 && piecesOf(position, opposite(winner)).length === 0) {
    const roles = piecesOf(position, winner).map((square) => roleAt(position, square));
    const goal = roles.sort().join() === 'bishop,knight' ? "a corner of the bishop's colour" : 'the edge';
    return { clause: `${sideName(winner)} mates by driving the king to ${goal}, with the help of its own` };
  }
  const ties = (winner ? [opposite(winner)] : COLORS).flatMap((side) => tiedMan(position, steps, side) ?? []);
  // In a level ending a king has little else to do than to guard a pawn. A queen guards from anywhere.
  const tied = ties.find(({ role }) => role !== 'queen' && (winner || role !== 'king'));
  const theme = race(steps) ?? tied;
  if (theme || !winner || materialLead(position, winner) >= VALUES.rook) return theme;
  const [passers, rivals] = [passedPawnsOf(position, winner), pawnsOf(position, opposite(winner))];
  const outside = passers.find(
    (pawn) => (fileOf(pawn) < 2 || fileOf(pawn) > 5) && rivals.every((rival) => filesApart(rival, pawn) > WING_SPAN),
  );
  if (
    outside !== undefined &&
    steps.some(({ from }) => from === outside) &&
    rivals.length > 0 &&
    piecesOf(position, opposite(winner)).length <= 1 &&
    passers.every((pawn) => filesApart(pawn, outside) !== 1) &&
    pawnsOf(position, winner).length > passers.length
  )
    return {
      topic: 'passed-pawn',
      clause: `${sideName(winner)}'s outside passed pawn on ${makeSquare(outside)} draws the defence away from the other wing`,
    };
  return undefined;
}
