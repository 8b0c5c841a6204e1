// Mates that a line reaches, and mates that it only threatens.
import { type Move, moveFrom, moveTo } from '../../../chess/move';
import { opposite } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { scoreFor } from '../../../chess/score';
import { rankOf } from '../../../chess/square';
import { arrowOf, type Finding, type Pointer } from '../claim';
import { isCheckmate, passed, rankFor, roleAt, squaresOf } from '../geometry';
import { LONGEST_COUNTED_MATE } from '../lines';
import { attackerPlies, firstIndex, type Ply, type Sequence } from '../sequence';

const SHOWN_PLIES_OF_A_LONG_MATE = 5;

/** In moves. A mate that is further off, as the endgame tables give them, says only that the game is won. */
const LONGEST_MATING_ATTACK = 8;
export const DISTANT_MATE_WEIGHT = 0.16;

/** In moves. Looking further for a threat would cost a search. */
const LONGEST_THREATENED_MATE = 3;

/** The shortest mate that the side to move forces with nothing but checks, against the longest defence. */
export function mateByChecks(position: Position, longest = LONGEST_THREATENED_MATE): Move[] | undefined {
  for (let moves = 1; moves <= longest; moves++) {
    const line = mateWithin(position, moves);
    if (line) return line;
  }
  return undefined;
}

function mateWithin(position: Position, moves: number): Move[] | undefined {
  for (const check of position.legalMoves()) {
    const after = position.play(check);
    const rest = after.inCheck ? longestDefence(after, moves - 1) : undefined;
    if (rest) return [check, ...rest];
  }
  return undefined;
}

function longestDefence(position: Position, moves: number): Move[] | undefined {
  let longest: Move[] = [];
  for (const evasion of position.legalMoves()) {
    const mate = moves > 0 ? mateByChecks(position.play(evasion), moves) : undefined;
    if (!mate) return undefined;
    if (mate.length >= longest.length) longest = [evasion, ...mate];
  }
  return longest;
}

/** A rook or queen mates along the king's own back rank, and his own pawns take most of his flight squares. */
function isBackRankMate(position: Position): boolean {
  const color = position.turn;
  const king = position.kingSquare(color);
  if (rankFor(color, king) !== 0 || !isCheckmate(position)) return false;
  const ahead = position.attacksFrom(king).filter((square) => rankOf(square) !== rankOf(king));
  const ownPawns = squaresOf(position, color, 'pawn').filter((pawn) => ahead.includes(pawn));
  const checksAlongRank = position.attackersOf(king, opposite(color)).some((each) => rankOf(each) === rankOf(king));
  return checksAlongRank && ownPawns.length >= Math.max(1, ahead.length - 1);
}

function isSmotheredMate(position: Position): boolean {
  const color = position.turn;
  const king = position.kingSquare(color);
  const byKnight = position.attackersOf(king, opposite(color)).every((each) => roleAt(position, each) === 'knight');
  return byKnight && position.attacksFrom(king).every((square) => position.pieceAt(square)?.color === color);
}

export interface MateThreat {
  /** The position in which the attacker would mate. */
  readonly start: Position;
  readonly line: readonly Move[];
  readonly onBackRank: boolean;
}

function mateThreatIn(start: Position | undefined): MateThreat | undefined {
  const line = start && mateByChecks(start);
  return line && { start, line, onBackRank: isBackRankMate(start.playAll(line)) };
}

/** The mate that follows `ply` unless the defender does something about it: after a check, most evasions allow it. */
export function mateThreatAfter({ after }: Ply): MateThreat | undefined {
  if (!after.inCheck) return mateThreatIn(passed(after));
  const threats = after.legalMoves().map((evasion) => mateThreatIn(after.play(evasion)));
  const real = threats.filter((threat) => threat !== undefined);
  return 2 * real.length >= threats.length ? real[0] : undefined;
}

export const threatPointers = ({ start, line }: MateThreat): Pointer[] => [
  ...line.slice(0, 1).map((move): Pointer => [moveFrom(move), moveTo(move)]),
  [start.kingSquare(opposite(start.turn))],
];

/** The men that give check in a position, each pointing at the king. */
export function checkPointers(position: Position): Pointer[] {
  const king = position.kingSquare(position.turn);
  return position.attackersOf(king, opposite(position.turn)).map((checker) => [checker, king]);
}

export function findMate(sequence: Sequence): Finding | undefined {
  const { direction, plies } = sequence;
  const score = scoreFor(sequence.attacker, sequence.score);
  const [first] = attackerPlies(sequence);
  if (!('mate' in score) || score.mate < 0 || !first) return undefined;
  const start = firstIndex(sequence);
  const last = plies[start + 2 * score.mate - 2];
  if (score.mate > LONGEST_COUNTED_MATE || !last || !isCheckmate(last.after)) {
    const shown = plies.slice(0, start + SHOWN_PLIES_OF_A_LONG_MATE);
    const pointers: Pointer[] = [arrowOf(first), [first.after.kingSquare(first.after.turn)]];
    const weight = score.mate > LONGEST_MATING_ATTACK ? DISTANT_MATE_WEIGHT : 1.1;
    return { kind: 'mate', direction, words: `${direction} a forced mate`, plies: shown, pointers, weight };
  }
  const onBackRank = isBackRankMate(last.after);
  const pattern = onBackRank ? 'a back-rank ' : isSmotheredMate(last.after) ? 'a smothered ' : '';
  return {
    kind: onBackRank ? 'back-rank' : 'mate',
    direction,
    words: `${direction} ${pattern}mate in ${score.mate}`,
    plies: plies.slice(0, last.index + 1),
    pointers: [arrowOf(first), arrowOf(last), ...checkPointers(last.after)],
    weight: direction === 'allows' ? 3 : 2,
  };
}
