// Draws that a line forces: stalemate, perpetual check and repetition.
import type { History } from '../../../chess/history';
import { outcomeOf } from '../../../chess/outcome';
import type { Position } from '../../../chess/position';
import { arrowOf, type Finding, type Pointer } from '../claim';
import { targetsOf } from '../geometry';
import { firstRepeat } from '../lines';
import { cheapestCapture } from '../material';
import { attackerPlies, branchOf, type Sequence } from '../sequence';
import { checkPointers } from './mates';

const DRAWN_CENTIPAWNS = 15;

/** In plies. */
const LONGEST_DRAW = 12;

/** Checks that go on for this many moves at a level score are a perpetual, though no position has come back yet. */
const ENDLESS_CHECKS = 4;

const isStalemate = (position: Position): boolean => !position.inCheck && position.legalMoves().length === 0;

const kingPointer = (position: Position): Pointer => [position.kingSquare(position.turn)];

/** `history` leads to the start of the sequence. */
export function findDraw(history: History, sequence: Sequence): Finding | undefined {
  if (Math.abs(sequence.lead) > DRAWN_CENTIPAWNS) return undefined;
  return stalemate(sequence) ?? desperado(sequence) ?? repetition(history, sequence);
}

function stalemate({ direction, plies }: Sequence): Finding | undefined {
  const last = plies.slice(0, LONGEST_DRAW).find(({ after }) => isStalemate(after));
  if (!last) return undefined;
  const allowed = last.index === 0 ? 'gives stalemate' : 'allows a draw by stalemate';
  const words = direction === 'allows' ? allowed : 'misses a draw by stalemate';
  const shown = plies.slice(0, last.index + 1);
  return { kind: 'stalemate', direction, words, plies: shown, pointers: [kingPointer(last.after)], weight: 2 };
}

/** A piece checks on and on, since taking it is stalemate. The engine's own line need never take it. */
function desperado(sequence: Sequence): Finding | undefined {
  const { direction, score } = sequence;
  for (const check of attackerPlies(sequence).slice(0, 3)) {
    const capture = check.after.inCheck ? cheapestCapture(check.after, check.to) : undefined;
    if (capture === undefined || !isStalemate(check.after.play(capture))) continue;
    return {
      kind: 'stalemate',
      direction,
      words: `${direction} a draw, as the checking ${check.role} cannot be taken without stalemate`,
      plies: branchOf(sequence, check.index + 1, { score, moves: [capture] }).plies,
      pointers: [arrowOf(check), kingPointer(check.before)],
      weight: 2,
    };
  }
  return undefined;
}

function repetition(history: History, sequence: Sequence): Finding | undefined {
  const { direction, plies } = sequence;
  const repeating = firstRepeat(history, plies.slice(0, LONGEST_DRAW));
  const moves = attackerPlies(sequence).filter(({ index }) => index <= (repeating?.index ?? LONGEST_DRAW));
  const checks = moves.slice(moves.findLastIndex(({ after }) => !after.inCheck) + 1);
  const last = repeating ?? checks[ENDLESS_CHECKS - 1];
  if (!last) return undefined;
  const shown = plies.slice(0, last.index + 1);
  const [check] = checks;
  if (check && check.index <= 3 && (checks.length > 1 || moves.length === 1)) {
    const pointers = [arrowOf(check), ...checkPointers(check.after)];
    return {
      kind: 'perpetual-check',
      direction,
      words: `${direction} a perpetual check`,
      plies: shown,
      pointers,
      weight: 0.85,
    };
  }
  const pointers = moves.slice(0, 1).map(arrowOf);
  // Most level lines repeat only because neither side can find anything. This one must be forced, or end the game.
  const isChase = last.index <= 6 && moves.every(({ after, to }) => targetsOf(after, to).length > 0);
  const line = [...history.moves, ...shown.map(({ move }) => move)];
  if (!isChase && outcomeOf(history.start, line)?.reason !== 'repetition') return undefined;
  const weight = isChase ? 0.5 : 0.85;
  return { kind: 'repetition', direction, words: `${direction} a draw by repetition`, plies: shown, pointers, weight };
}
