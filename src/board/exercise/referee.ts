// Judges the answers in one position, and refutes a wrong one without giving the right one away.
import { ideaOf } from '../../analysis/explain/comment';
import { compareMove } from '../../analysis/explain/compare';
import { tacticOf } from '../../analysis/explain/point';
import { probeOf } from '../../analysis/explain/position/explanation/evidence';
import type { Reason } from '../../analysis/explain/reason';
import { shapesOf } from '../../analysis/explain/shapes';
import { judge } from '../../analysis/verdict';
import type { Move } from '../../chess/move';
import { makeSan } from '../../chess/notation/san';
import { describeOutcome, outcomeOf } from '../../chess/outcome';
import type { Position } from '../../chess/position';
import { clampedCentipawns, describeScore, type Score, scoreFor } from '../../chess/score';
import type { Engine, EngineLine } from '../../engine/engine';
import { historyOf, type Place, positionOf } from '../place';
import { writerFor } from '../view/notation';

/** By nodes, so that the same answer is judged the same way twice. */
const LIMITS = { nodes: 400_000 };

/** The move that was played in the game, as its review saw it. */
export interface Played {
  readonly move: Move;
  readonly score?: Score;
  readonly reason?: Reason;
}

/** Its line starts with the wrong move, and its shapes are for the position after that. */
export type Refutation = Pick<Reason, 'text' | 'line' | 'shapes'>;

/** It searches every move in the same way, so its scores can be compared with each other, but not with a review's. */
export class Referee {
  readonly position: Position;
  private readonly lines = new Map<Move, EngineLine>();

  constructor(
    private readonly engine: Engine,
    private readonly place: Place,
    private readonly signal: AbortSignal,
  ) {
    this.position = positionOf(place);
  }

  async lineOf(move: Move): Promise<EngineLine> {
    return this.lines.get(move) ?? this.bestOf([move]);
  }

  async bestOf(searchMoves: readonly Move[]): Promise<EngineLine> {
    const { engine, place, signal } = this;
    const request = { ...historyOf(place), limits: LIMITS, searchMoves, fresh: true };
    const [line] = (await engine.search(request, { signal })).lines;
    signal.throwIfAborted();
    if (line?.moves[0] === undefined) throw new Error('It found no move.');
    this.lines.set(line.moves[0], line);
    return line;
  }

  /** A short search can miss what is wrong with the game's move, so it is enough to beat the review's score for it. */
  async improvesOn(move: Move, played: Move, reviewed: Score): Promise<boolean> {
    const { turn } = this.position;
    const { score } = await this.lineOf(move);
    const leadOf = (each: Score): number => clampedCentipawns(scoreFor(turn, each));
    const beats = (other: Score): boolean => judge(score, other, turn) !== undefined || leadOf(score) > leadOf(other);
    return beats(reviewed) || beats((await this.lineOf(played)).score);
  }

  /** Saying what a move misses would give the answer away, so for such a move it says only where it leads. */
  async refute(move: Move, solution: Move, known?: Reason): Promise<Refutation> {
    const { engine, place, position, signal } = this;
    const [history, write] = [historyOf(place), writerFor(place)];
    const ending = outcomeOf(history.start, [...history.moves, move]);
    if (ending) return { text: `${describeOutcome(ending)}.`, line: [move], shapes: [] };
    const explain = async (): Promise<Reason | undefined> => {
      const question = { history, move, write, best: await this.lineOf(solution), isError: true };
      return (await compareMove(question, probeOf({ engine, signal, limits: LIMITS }))).reason;
    };
    const reason = known ?? (await explain());
    if (reason?.direction === 'allows' && reason.kind !== 'evaluation') {
      const { text, line, shapes } = reason;
      if (!text.includes(write(position, [solution])) && !line.includes(solution)) return { text, line, shapes };
      // The line may play the solution a move later, and the words may name it as the better move. Both are cut out.
      const late = line.indexOf(solution);
      const shown = line.slice(0, late < 0 ? undefined : late);
      const isNamed = text.includes(makeSan(position, solution, place.game?.letters).replace(/[+#]$/, ''));
      const moves = shown.length > 1 ? `: ${write(position.play(move), shown.slice(1))}` : '';
      return { text: isNamed ? `It ${ideaOf(reason)}${moves}.` : text, line: shown, shapes };
    }
    return this.whereItLeads(move, solution);
  }

  /** It names no tactic after a capture, where the reply may only take back, nor for a mate, which the score tells. */
  private async whereItLeads(move: Move, solution: Move): Promise<Refutation> {
    const { position } = this;
    const [after, write] = [position.play(move), writerFor(this.place)];
    const { score, moves } = await this.lineOf(move);
    const reply = { score, moves: moves.slice(1) };
    const tactic =
      reply.moves.length > 0 && !position.isCapture(move) && 'cp' in score ? tacticOf(after, reply, write) : undefined;
    // The loss of one pawn is not named, since the move's real fault is what it misses.
    if (tactic && tactic.material !== 1 && !tactic.moves.includes(solution)) {
      const rest = tactic.moves.length > 1 ? `: ${write(after, tactic.moves)}` : '';
      const text = `${write(after, tactic.moves.slice(0, 1))} ${tactic.phrase}${rest}.`;
      return { text, line: [move, ...tactic.moves], shapes: shapesOf(tactic.pointers, 'allows') };
    }
    const line = moves.slice(0, 2);
    const standing = describeScore(score).replace(/^The/, 'the');
    return { text: `After ${write(position, line)} ${standing}. There is a stronger move.`, line, shapes: [] };
  }
}
