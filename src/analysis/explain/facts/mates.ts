// Mates that a line reaches, and mates that it only threatens.

import type { Move } from '../../../chess/move';
import { opposite } from '../../../chess/piece';
import type { Position } from '../../../chess/position';
import { scoreFor } from '../../../chess/score';
import { rankOf } from '../../../chess/square';
import { isCheckmate, passed, rankFor, roleAt, squaresOf } from '../geometry';
import { exchangeGainOf, gainOn } from '../material';
import { attackerPlies, firstIndex, type Ply, type Sequence, traceBack } from '../sequence';
import { isForcing } from '../step';
import type { Detector, Point } from './fact';

/** In moves. A longer mate is not counted, as a short search seldom has the shortest. */
export const LONGEST_COUNTED_MATE = 5;

const SHOWN_PLIES_OF_A_LONG_MATE = 5;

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

function mateFrom(start: Position | undefined): MateThreat | undefined {
  const line = start && mateByChecks(start);
  return line && { start, line, onBackRank: isBackRankMate(start.playAll(line)) };
}

/** The mate that follows `ply` unless the defender does something about it: after a check, most evasions allow it. */
export function mateThreatAfter({ after }: Ply): MateThreat | undefined {
  if (!after.inCheck) return mateFrom(passed(after));
  const threats = after.legalMoves().map((evasion) => mateFrom(after.play(evasion)));
  const real = threats.filter((threat) => threat !== undefined);
  return 2 * real.length >= threats.length ? real[0] : undefined;
}

/** The move threatens mate, and the attacker takes something while the defender sees to that. */
export const mateThreat: Detector = (ply, sequence) => {
  const later = attackerPlies(sequence).filter(({ index }) => index > ply.index);
  const capture = later.slice(0, 2).findLast(({ captured }) => captured);
  const isPressed = later.every((each) => each.index > (capture?.index ?? 0) || isForcing(each));
  if (!capture || !isPressed || ply.index > firstIndex(sequence) + 4) return undefined;
  // The threat wins nothing if it ends with a recapture, or if the man could be taken without it.
  const isTraded = ply.captured && sequence.plies[ply.index + 1]?.to === ply.to && capture.to !== ply.to;
  const wasLoose =
    traceBack(sequence.plies, capture.to, capture.index, ply.index) === capture.to &&
    gainOn(ply.before, capture.to) >= exchangeGainOf(capture.before, capture.move);
  const threat = isTraded || wasLoose ? undefined : mateThreatAfter(ply);
  if (threat?.line[0] === undefined) return undefined;
  const king = ply.after.kingSquare(ply.after.turn);
  const kind = threat.onBackRank ? 'back-rank' : 'mating-attack';
  return { kind, ply: ply.index, payoff: capture.index, threat: threat.line[0], king };
};

export function mateIn(sequence: Sequence): Point | undefined {
  const { plies } = sequence;
  const score = scoreFor(sequence.attacker, sequence.score);
  const [first] = attackerPlies(sequence);
  if (!('mate' in score) || score.mate < 0 || !first) return undefined;
  const start = firstIndex(sequence);
  const last = plies[start + 2 * score.mate - 2];
  if (score.mate > LONGEST_COUNTED_MATE || !last || !isCheckmate(last.after)) {
    const king = first.after.kingSquare(first.after.turn);
    return { outcome: { kind: 'mate', king }, plies: plies.slice(0, start + SHOWN_PLIES_OF_A_LONG_MATE) };
  }
  const { after } = last;
  const pattern = isBackRankMate(after) ? 'back-rank' : isSmotheredMate(after) ? 'smothered' : undefined;
  const outcome = { kind: 'mate', moves: score.mate, pattern, king: after.kingSquare(after.turn) } as const;
  return { outcome, plies: plies.slice(0, last.index + 1) };
}
