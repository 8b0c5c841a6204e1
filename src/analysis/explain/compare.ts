// Any move against the best one: "why not this?", a wrong answer in an exercise, or an error that someone else found.
import { currentPosition, type History, withMove } from '../../chess/history';
import type { Move } from '../../chess/move';
import { outcomeOf } from '../../chess/outcome';
import { type Score, scoreBefore, scoreFor } from '../../chess/score';
import { type EngineLine, rankOfScore } from '../../engine/engine';
import { judge, type Verdict } from '../verdict';
import { type Explanation, explainError } from './explain';
import type { LineWriter, Probe } from './reason';

const COMPARISON_NODES = 100_000;

export interface Question {
  /** Up to the position before the move. */
  readonly history: History;
  readonly move: Move;
  readonly write: LineWriter;
  /** The better move, or its whole line, where that is known. */
  readonly best?: Move | EngineLine;
  /** For each of the two main searches. */
  readonly nodes?: number;
  /** Whether the move is known to be bad. It then gets a reason, though these searches may give it no verdict. */
  readonly isError?: boolean;
}

export interface Comparison extends Partial<Explanation> {
  /** Of the move, as seen from the position before it. */
  readonly score: Score;
  readonly best: EngineLine;
  /** The best answer to the move. It has no moves where the game is over. */
  readonly reply: EngineLine;
  readonly verdict?: Verdict;
}

export async function compareMove(question: Question, probe: Probe): Promise<Comparison> {
  const { history, move, write, nodes = COMPARISON_NODES, isError } = question;
  const position = currentPosition(history);
  const { turn } = position;
  const reached = withMove(history, move);
  const outcome = outcomeOf(reached.start, reached.moves);
  const ended = { score: outcome?.winner ? scoreFor(turn, { mate: 1 }) : { cp: 0 }, moves: [] };
  const reply = (outcome ? undefined : await probe({ history: reached, nodes })) ?? ended;
  const score = outcome ? reply.score : scoreBefore(turn, reply.score);
  const own = { score, moves: [move, ...reply.moves] };

  const others = isError ? position.legalMoves().filter((other) => other !== move) : undefined;
  const searchMoves = typeof question.best === 'number' ? [question.best] : others;
  const best =
    (typeof question.best === 'object' ? question.best : await probe({ history, nodes, searchMoves })) ?? own;
  if (best.moves[0] === move || best.moves.length === 0) return { score: best.score, best, reply };
  const isWorse = rankOfScore(scoreFor(turn, score)) < rankOfScore(scoreFor(turn, best.score));
  const verdict = isWorse ? judge(best.score, score, turn) : undefined;
  if (!verdict && !isError) return { score, best, reply };
  const explanation = await explainError({ history, move, before: best, after: reply, write }, probe);
  return { score, best, reply, verdict, ...explanation };
}
