// One training game. Plyline plays it, in a few hundred nodes a move, and the teacher is asked now and then:
// positions far apart teach much more than neighbours do, and Plyline's own play leads to where it misjudges.

import { makeFen } from '../../src/chess/fen';
import { type Move, makeUci, moveFrom, NULL_MOVE, parseUci } from '../../src/chess/move';
import type { Position } from '../../src/chess/position';
import { parseSquare } from '../../src/chess/square';
import { MATE } from '../../src/engine/scale';
import type { Searcher } from '../../src/engine/searcher';
import type { Random } from '../random';
import { appendSample } from './samples';
import { chooseStart } from './starts';
import type { Question, TeacherLine } from './teacher';

/** In the teacher's centipawns. */
const MAX_LABEL = 3000;
/** A game that shuffles for so many plies has nothing more to teach. */
const MAX_HALFMOVES = 20;
/** A search also visits the positions after bad moves, so some moves and questions leave out many good ones. */
const ODD_CHANCE = 0.2;
const MAX_TAKEBACKS = 12;
const PLAYING_DEPTH = 2;
const MAX_PLIES_UNASKED = 5;

function playUci(position: Position, uci: string): Position {
  const from = parseSquare(uci.slice(0, 2));
  const candidates = position.legalMoves().filter((move) => moveFrom(move) === from);
  const move = parseUci(candidates, uci);
  if (move === undefined) throw new Error(`${uci} is illegal in ${makeFen(position)}`);
  return position.play(move);
}

function someMoves(position: Position, random: Random): Move[] {
  const legal = position.legalMoves();
  const some = random.chance(ODD_CHANCE) ? legal.filter((move) => position.isCapture(move) || random.chance(0.5)) : [];
  return some.length > 0 ? some : legal;
}

function questionAbout(position: Position, random: Random): Question {
  const moves = someMoves(position, random);
  return {
    // Stockfish fades its evaluation as the halfmove clock runs, which the network cannot see.
    fen: makeFen(position).replace(/\d+ \d+$/, '0 1'),
    moves: moves.length < position.legalMoves().length ? moves.map((move) => makeUci(move)) : undefined,
  };
}

/** Stockfish cuts a line short where its table knows the rest. Such a line ends before a capture, and is left out. */
function appendLineEnds(samples: number[], player: Searcher, position: Position, lines: readonly TeacherLine[]): void {
  for (const { score, moves } of lines) {
    if (score === undefined || Math.abs(score) > MAX_LABEL) continue;
    const end = moves.reduce(playUci, position);
    if (player.isQuiet(end)) appendSample(samples, end, moves.length % 2 ? -score : score);
  }
}

const isOver = (position: Position): boolean =>
  position.halfmoves >= MAX_HALFMOVES || position.hasDeadMaterial || position.legalMoves().length === 0;

/** Yields questions, and appends what their answers teach to `samples`. */
export function* trainingGame(
  player: Searcher,
  random: Random,
  samples: number[],
): Generator<Question, void, TeacherLine[]> {
  const { position: start, plies, scoreLimit } = chooseStart(random);
  const played: Position[] = [];
  let position = start;
  let takebacks = 0;
  let nextQuestion = random.between(0, 3);

  for (let ply = 0; ply < plies && !isOver(position); ply++) {
    player.setRoot({ start: position, moves: [] }, someMoves(position, random));
    const score = player.core.searchRoot(-MATE, MATE, PLAYING_DEPTH, NULL_MOVE, Infinity);
    const move = player.core.lineMove(0);
    if (Math.abs(score) > scoreLimit) {
      const [earlier] = played.splice(-random.between(2, 5));
      if (!earlier || ++takebacks > MAX_TAKEBACKS) return;
      position = earlier;
      continue;
    }
    if (ply >= nextQuestion) {
      appendLineEnds(samples, player, position, yield questionAbout(position, random));
      nextQuestion = ply + random.between(2, MAX_PLIES_UNASKED);
    }
    played.push(position);
    position = position.play(move);
  }
}
