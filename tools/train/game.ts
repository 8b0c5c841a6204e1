import { makeFen } from '../../src/chess/fen';
import { type Move, makeUci, moveFrom, moveTo, parseUci } from '../../src/chess/move';
import type { Position } from '../../src/chess/position';
import { parseSquare } from '../../src/chess/square';
import type { Random } from '../random';
import { appendSample } from './samples';
import { chooseStart } from './starts';
import type { Question, TeacherLine } from './teacher';

const MAX_SCORE = 3000;
/** A game that shuffles for so many plies has nothing more to teach. */
const MAX_HALFMOVES = 24;
/** A search also visits the positions after bad moves, so some questions leave out most of the good ones. */
const ODD_MOVE_CHANCE = 0.15;
/** In centipawns: a move that is this much worse is played 1/e times as often. */
const TEMPERATURE = 12;

function playUci(position: Position, uci: string): Position {
  const from = parseSquare(uci.slice(0, 2));
  const to = parseSquare(uci.slice(2, 4));
  const fits = (move: Move): boolean => moveFrom(move) === from && (moveTo(move) === to || makeUci(move) === uci);
  const move = parseUci(position.legalMoves().filter(fits), uci);
  if (move === undefined) throw new Error(`${uci} is illegal in ${makeFen(position)}`);
  return position.play(move);
}

/** Plays one game on the teacher's answers, and appends the labelled end of each line to `samples`. */
export function* trainingGame(random: Random, samples: number[]): Generator<Question, void, TeacherLine[]> {
  const { position: start, length, scoreLimit } = chooseStart(random);
  const played: Position[] = [];
  const visited = new Set<string>();
  const labelled = new Set<string>();
  let position = start;

  for (let asked = 0; asked < length && position.halfmoves < MAX_HALFMOVES; asked++) {
    const legal = position.legalMoves();
    if (legal.length === 0 || position.hasDeadMaterial) return;
    const isOdd = visited.has(position.key) || random.chance(ODD_MOVE_CHANCE);
    visited.add(position.key);
    const some = isOdd ? legal.filter((move) => position.isCapture(move) || random.chance(0.4)) : [];
    // Stockfish fades its evaluation as the halfmove clock runs, which the network cannot see.
    const fen = makeFen(position).replace(/\d+ \d+$/, '0 1');
    const lines = yield { fen, moves: some.length > 0 ? some.map((move) => makeUci(move)) : undefined };

    const choices: { next: Position; score: number }[] = [];
    for (const { score, moves } of lines) {
      if (score === undefined || Math.abs(score) > MAX_SCORE) continue;
      const next = playUci(position, moves[0] ?? '');
      const end = moves.slice(1).reduce(playUci, next);
      const { key } = end;
      if (!end.inCheck && !labelled.has(key)) appendSample(samples, end, moves.length % 2 ? -score : score);
      labelled.add(key);
      choices.push({ next, score });
    }

    const best = choices[0]?.score;
    if (best === undefined || Math.abs(best) > scoreLimit) {
      const [earlier] = played.splice(-random.between(1, 4));
      if (!earlier || scoreLimit === Infinity) return;
      position = earlier;
    } else {
      played.push(position);
      position = random.weighted(choices, ({ score }) => Math.exp((score - best) / TEMPERATURE)).next;
    }
  }
}
