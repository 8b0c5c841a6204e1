// Draws that a line forces: stalemate, perpetual check and repetition.

import type { History } from '../../../chess/history';
import { outcomeOf } from '../../../chess/outcome';
import type { Position } from '../../../chess/position';
import { phaseOf } from '../../phase';
import { targetsOf } from '../geometry';
import { cheapestCapture } from '../material';
import { attackerPlies, branchOf, firstRepeat, type Ply, type Sequence } from '../sequence';
import { movesOf } from '../step';
import type { Point } from './fact';

const DRAWN_CENTIPAWNS = 15;

/** In plies. */
const LONGEST_DRAW = 12;

/** Checks that go on for this many moves at a level score are a perpetual, though no position has come back yet. */
const ENDLESS_CHECKS = 4;

const isStalemate = (position: Position): boolean => !position.inCheck && position.legalMoves().length === 0;

/** `history` leads to the start of the sequence. */
export function drawIn(history: History, sequence: Sequence): Point | undefined {
  if (Math.abs(sequence.lead) > DRAWN_CENTIPAWNS) return undefined;
  return stalemate(sequence) ?? desperado(sequence) ?? repetition(history, sequence);
}

function stalemate({ plies }: Sequence): Point | undefined {
  const last = plies.slice(0, LONGEST_DRAW).find(({ after }) => isStalemate(after));
  if (!last) return undefined;
  return {
    outcome: { kind: 'stalemate', king: last.after.kingSquare(last.after.turn) },
    plies: plies.slice(0, last.index + 1),
  };
}

/** A piece checks on and on, since taking it is stalemate. The engine's own line need never take it. */
function desperado(sequence: Sequence): Point | undefined {
  for (const { index, after, to, role } of attackerPlies(sequence).slice(0, 3)) {
    const capture = after.inCheck ? cheapestCapture(after, to) : undefined;
    if (capture === undefined || !isStalemate(after.play(capture))) continue;
    const { plies } = branchOf(sequence, index + 1, { score: sequence.score, moves: [capture] });
    return { outcome: { kind: 'stalemate', king: after.kingSquare(sequence.attacker), desperado: role }, plies };
  }
  return undefined;
}

function repetition(history: History, sequence: Sequence): Point | undefined {
  const repeating = firstRepeat(history, sequence.plies.slice(0, LONGEST_DRAW));
  const moves = attackerPlies(sequence).filter(({ index }) => index <= (repeating?.index ?? LONGEST_DRAW));
  const checks = moves.slice(moves.findLastIndex(({ after }) => !after.inCheck) + 1);
  const last = repeating ?? checks[ENDLESS_CHECKS - 1];
  if (!last) return undefined;
  const plies = sequence.plies.slice(0, last.index + 1);
  // After a quiet move the defender is free to avoid the checks.
  const isHeld = ({ index, to, after }: Ply): boolean => after.inCheck || plies[index + 1]?.to === to;
  const check = moves.every(isHeld) ? checks[0] : undefined;
  if (check && check.index <= 3 && checks.length > 1) return { outcome: { kind: 'perpetual-check' }, plies };
  // Most level lines repeat only because neither side can find anything. This one must be forced, or end the game.
  // In an opening both sides have other moves that are as good, so only the rules make it a draw.
  const isOpening = phaseOf((plies[0] as Ply).before) === 'opening';
  const isChase = last.index <= 6 && moves.every(({ after, to }) => targetsOf(after, to).length > 0);
  const line = [...history.moves, ...movesOf(plies)];
  const isForced =
    (!isOpening && (isChase || check !== undefined)) || outcomeOf(history.start, line)?.reason === 'repetition';
  return isForced ? { outcome: { kind: 'repetition' }, plies } : undefined;
}
