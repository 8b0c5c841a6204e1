// A reason or a praise from a game whose mark holds no token for it. The detectors run on the moves that its comment and
// its variation show. The words are passed on, and say nothing of the kind.

import { landingSquare, type Move, moveFrom } from '../../chess/move';
import { readMove } from '../../chess/notation/read-move';
import { opposite } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { scoreFor } from '../../chess/score';
import { wordsOf } from '../../pgn/edit/comments';
import type { Game, MoveNode } from '../../pgn/game';
import { mateThreatIn } from './causes/pressure';
import { PRAISE_OPENINGS } from './comment';
import type { Point } from './facts/fact';
import { motifsIn } from './facts/motifs';
import { isCheckmate } from './geometry';
import { kindOf, kindsOf } from './kinds';
import { pointOf } from './point';
import type { Praise, Reason } from './reason';
import { firstIndex, type Sequence, sequenceOf } from './sequence';
import { arrowOf, pointersFor, shapesOf } from './shapes';

/** What stands between a verdict and the better move. Lichess's comments have nothing there. */
const FRAME = /\b(?:Inaccuracy|Mistake|Blunder)\. (.{1,400}?) \S{2,12} was best\./;

/** The moves from the text's first move number on, as far as they can be played from `start`. */
function lineIn(text: string, start: Position, { letters }: Game): Move[] {
  const moves: Move[] = [];
  let position = start;
  const [words = '', dots] = /\b\d+(\.+) (?![A-Z][a-z]{2}).*/.exec(text) ?? [];
  if ((dots === '.') !== (start.turn === 'white')) return [];
  for (const word of words.split(' ').filter((each) => !/^\d+\.+$/.test(each))) {
    const read = readMove(position, word.replace(/[.,]$/, ''), { letters });
    if ('error' in read) break;
    moves.push(read.move);
    position = position.play(read.move);
    if (/[.,]$/.test(word)) break;
  }
  return moves;
}

function storedSequence(direction: Reason['direction'], start: Position, moves: readonly Move[]): Sequence {
  const attacker = direction === 'allows' ? opposite(start.turn) : start.turn;
  const mate = isCheckmate(start.playAll(moves)) ? Math.ceil(moves.length / 2) : undefined;
  return sequenceOf(direction, start, attacker, { score: mate ? scoreFor(attacker, { mate }) : { cp: 0 }, moves });
}

/** A stored line may stop at a pattern that wins nothing yet. */
function patternIn(sequence: Sequence): Point | undefined {
  const { plies } = sequence;
  const means = motifsIn(sequence, plies).find(({ kind, ply }) => kind !== 'hanging' && ply === plies.length - 1);
  return means && { outcome: { kind: 'pressure' }, plies, means };
}

/** A comment that shows no answer to the move is about the `better` variation. */
export function restoreReason(game: Game, node: MoveNode, better: readonly Move[] = []): Reason | undefined {
  const text = FRAME.exec(wordsOf(node).replace(/\s+/g, ' '))?.[1];
  if (!text) return undefined;
  const { before, move, after } = node;
  const answer = lineIn(text, after, game);
  const direction = answer.length > 0 || after.legalMoves().length === 0 ? 'allows' : 'misses';
  const written = direction === 'allows' ? [move, ...answer] : lineIn(text, before, game);
  const line = written.length > 0 ? written : better;
  if (line.length === 0) return undefined;
  const sequence = storedSequence(direction, before, line);
  const first = firstIndex(sequence);
  const point = pointOf(sequence) ?? mateThreatIn({ ...sequence, lead: Infinity }) ?? patternIn(sequence);
  const pointers = point ? pointersFor(point, first) : sequence.plies.slice(first, first + 1).map(arrowOf);
  const kinds = point
    ? { kind: kindOf(point), motifs: [...new Set(kindsOf(point))] }
    : ({ kind: 'evaluation' } as const);
  return { ...kinds, direction, text, line, shapes: shapesOf(pointers, direction) };
}

/** Its opening, and one more sentence. A full stop after a number is that of a move number. */
const PRAISE = new RegExp(`(${Object.values(PRAISE_OPENINGS).join('|')}) [a-z ]+\\. .{0,400}?(?<! \\d+\\.*)\\.(?= |$)`);

/** The praise that a move's comment gives. Its line is the move alone, and it draws the move. */
export function restorePraise(node: MoveNode): Praise | undefined {
  const [text, opening] = PRAISE.exec(wordsOf(node).replace(/\s+/g, ' ')) ?? [];
  if (!text) return undefined;
  const { move } = node;
  const kind = opening === PRAISE_OPENINGS.sacrifice ? 'sacrifice' : 'only-move';
  return { kind, text, line: [move], shapes: shapesOf([[moveFrom(move), landingSquare(move)]]) };
}
