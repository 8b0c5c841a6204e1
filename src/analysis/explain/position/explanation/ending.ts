// Why an ending is drawn or won, where the men on the board show it.
import { COLORS, type Color, opposite, sideName } from '../../../../chess/piece';
import type { Position } from '../../../../chess/position';
import { fileOf, makeSquare } from '../../../../chess/square';
import { VALUES } from '../../../../chess/values';
import { isEnding } from '../../facts/endings';
import { piecesOf, rankFor } from '../../geometry';
import { featuresOf } from '../features';
import { filesApart, passedPawnsOf, pawnsOf } from '../pawns';
import { materialLead } from './balance';
import type { Theme } from './structure';

/** Pawns within so many files of one another are on one side of the board. */
const WING_SPAN = 3;

/** Why a level ending offers no win, to follow "as". */
export function whyDrawn(position: Position): string | undefined {
  if (!isEnding(position)) return undefined;
  const strong = materialLead(position, 'white') >= 0 ? 'white' : 'black';
  const [lead, own, weak] = [materialLead(position, strong), pawnsOf(position, strong), opposite(strong)];
  const files = COLORS.flatMap((side) => pawnsOf(position, side)).map(fileOf);
  if (files.length === 0 || (own.length === 0 && lead > 0))
    return lead <= VALUES.knight
      ? `${lead > 0 ? sideName(strong) : 'neither side'} has ${lead > 0 ? 'no' : 'a'} pawn left to promote`
      : undefined;
  if (featuresOf(position, weak).some(({ kind }) => kind === 'opposite-bishops'))
    return 'the bishops are of opposite colours, so the defender can blockade on squares that the other bishop cannot reach';
  const king = position.kingSquare(weak);
  const [pawn] = own;
  if (lead > 0 && own.length === 1 && pawn !== undefined)
    if (filesApart(king, pawn) <= 1 && rankFor(strong, king) > rankFor(strong, pawn))
      return `${sideName(weak)}'s king stands in the way of the last pawn`;
  const hasPieces = COLORS.every((side) => piecesOf(position, side).length > 0);
  return hasPieces && own.length > 0 && Math.max(...files) - Math.min(...files) <= WING_SPAN
    ? 'the pawns are all on one side, where the defender has only one front to hold'
    : undefined;
}

/** What the side that is winning an ending wins it with. */
export function howWon(position: Position, side: Color): Theme | undefined {
  if (!isEnding(position)) return undefined;
  const [passers, rivals] = [passedPawnsOf(position, side), pawnsOf(position, opposite(side))];
  const pieces = piecesOf(position, opposite(side)).length;
  const outside = passers.find(
    (pawn) => (fileOf(pawn) < 2 || fileOf(pawn) > 5) && rivals.every((rival) => filesApart(rival, pawn) > WING_SPAN),
  );
  if (
    outside !== undefined &&
    rivals.length > 0 &&
    pieces <= 1 &&
    passers.every((pawn) => filesApart(pawn, outside) !== 1) &&
    pawnsOf(position, side).length > passers.length
  )
    return {
      topic: 'passed-pawn',
      clause: `${sideName(side)}'s outside passed pawn on ${makeSquare(outside)} draws the defence away from the other wing`,
    };
  const majority = featuresOf(position, side).find((feature) => feature.kind === 'majority');
  return majority?.kind === 'majority' && passers.length === 0
    ? { topic: 'majority', clause: `${sideName(side)}'s majority on the ${majority.wing} can make a passed pawn` }
    : undefined;
}
