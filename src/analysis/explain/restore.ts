// The whole of a reason or a praise from an annotated game's text, with no search. The words name the moves, and the
// moves show what to draw.

import type { Move } from '../../chess/move';
import { landingSquare, moveFrom } from '../../chess/move';
import { readMove } from '../../chess/notation/read-move';
import { opposite } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { wordsOf } from '../../pgn/edit/comments';
import type { Game, MoveNode } from '../../pgn/game';
import { arrowOf, type Pointer, shapesOf } from './claim';
import { praiseInComment, reasonInComment } from './comment';
import { checkPointers, mateThreatAfter, threatPointers } from './motifs/mates';
import { tacticSetBy } from './motifs/patterns';
import { describeGain } from './motifs/winnings';
import type { Praise, Reason } from './reason';
import { attackerPlies, type Ply, type Sequence, sequenceOf } from './sequence';

/** The moves from the text's first move number on, as far as they can be played from `start`. */
function lineIn(text: string, start: Position, { letters }: Game): Move[] {
  const moves: Move[] = [];
  let position = start;
  const words = /\b\d+\.+ .*/.exec(text)?.[0].split(' ') ?? [];
  for (const word of words.filter((each) => !/^\d+\.+$/.test(each))) {
    const read = readMove(position, word.replace(/[.,]$/, ''), { letters });
    if ('error' in read) break;
    moves.push(read.move);
    position = position.play(read.move);
    if (/[.,]$/.test(word)) break;
  }
  return moves;
}

function pointersIn(sequence: Sequence, { kind, text }: Pick<Reason, 'kind' | 'text'>): readonly Pointer[] {
  const moves = attackerPlies(sequence);
  const [first, last] = [moves[0], moves.at(-1)];
  if (!first || !last) return [];
  if (kind === 'evaluation' || kind === 'ending') return [arrowOf(first)];
  const { gain } = sequence.plies.at(-1) as Ply;
  const isMate = text.includes('#') || /mate in \d/.test(text);
  if (gain > 0 && !isMate) return describeGain(sequence, { plies: sequence.plies, from: 0, size: gain }).pointers;
  const threat = mateThreatAfter(last);
  const aim = last.after.inCheck
    ? checkPointers(last.after)
    : threat
      ? threatPointers(threat)
      : tacticSetBy(last)?.pointers;
  return [arrowOf(first), arrowOf(last), ...(aim ?? [])];
}

/** The reason that a move's comment gives. A missed line that the words leave out is the move's `better` variation. */
export function restoreReason(game: Game, node: MoveNode, better: readonly Move[] = []): Reason | undefined {
  const stored = reasonInComment(wordsOf(node));
  if (!stored) return undefined;
  const { direction, text } = stored;
  const { before, move, after } = node;
  const written = lineIn(text, direction === 'allows' ? after : before, game);
  const line = direction === 'allows' ? [move, ...written] : written.length > 0 ? written : better;
  if (line.length === 0) return undefined;
  const attacker = direction === 'allows' ? opposite(before.turn) : before.turn;
  const sequence = sequenceOf(direction, before, attacker, { score: { cp: 0 }, moves: line });
  return { ...stored, line, shapes: shapesOf(pointersIn(sequence, stored), direction) };
}

/** The praise that a move's comment gives. Its line is the move alone, and it draws the move. */
export function restorePraise(node: MoveNode): Praise | undefined {
  const stored = praiseInComment(wordsOf(node));
  const { move } = node;
  return stored && { ...stored, line: [move], shapes: shapesOf([[moveFrom(move), landingSquare(move)]]) };
}
