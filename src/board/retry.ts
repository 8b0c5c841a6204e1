import type { GameReport } from '../analysis/report';
import { judge, type Verdict } from '../analysis/verdict';
import type { Move } from '../chess/move';
import { makeNumberedLine } from '../chess/notation/san';
import { type Color, sideName } from '../chess/piece';
import { makeScore } from '../chess/score';
import type { Engine, EngineLine } from '../engine/engine';
import type { MoveNode } from '../pgn/game';
import { previousMove } from '../pgn/tree';
import { historyOf, type Place } from './place';
import type { RetryView, Shape } from './protocol';
import { squaresOf } from './view/notation';

/** By nodes, so that the same answer is judged the same way twice. */
const JUDGING_LIMITS = { nodes: 600_000 };

const A_VERDICT: Readonly<Record<Verdict, string>> = {
  inaccuracy: 'an inaccuracy',
  mistake: 'a mistake',
  blunder: 'a blunder',
};

type Reply = Pick<RetryView, 'stage' | 'title' | 'detail'> & { readonly move?: Move };

/** "Retry my mistakes": asks for a better move wherever one side went wrong, and has the engine judge each answer. */
export class Retry {
  private readonly mistakes: readonly { node: MoveNode; verdict: Verdict }[];
  private index = 0;
  private solved = 0;
  private reply?: Reply;
  private best?: EngineLine;
  private controller = new AbortController();

  constructor(
    private readonly engine: Engine,
    private readonly origin: Place,
    report: GameReport,
    private readonly color: Color,
    private readonly onChange: () => void,
  ) {
    this.mistakes = report.moves.flatMap(({ node, verdict }) =>
      verdict && node.before.turn === color ? [{ node, verdict }] : [],
    );
  }

  /** Before the mistake, with the answer played if there is one. */
  get place(): Place {
    const { start, game } = this.origin;
    const mistake = this.mistakes[this.index] ?? this.mistakes.at(-1);
    if (!mistake) return this.origin;
    const node = previousMove(mistake.node);
    const move = this.reply?.move;
    return { start, game, node, explored: move === undefined ? undefined : { anchor: node, moves: [move], ply: 1 } };
  }

  get takesAnswer(): boolean {
    return ['asking', 'wrong'].includes(this.view().stage);
  }

  /** The move of the game, as a red arrow. */
  get shapes(): Shape[] {
    const mistake = this.mistakes[this.index];
    const step = mistake && this.takesAnswer ? squaresOf(mistake.node.move) : undefined;
    return step ? [{ ...step, brush: 'red' }] : [];
  }

  view(): RetryView {
    const { stage, title, detail } = this.reply ?? this.question();
    return { color: this.color, index: this.index, count: this.mistakes.length, stage, title, detail };
  }

  next(): void {
    this.dispose();
    this.controller = new AbortController();
    this.index = Math.min(this.index + 1, this.mistakes.length);
    this.reply = this.best = undefined;
  }

  dispose(): void {
    this.controller.abort();
  }

  answer(move: Move): Promise<void> {
    return this.think(move, async ({ before, move: played }) => {
      const name = makeNumberedLine(before, [move]);
      if (move === played) return { stage: 'wrong', title: 'That was the move in the game', detail: 'Try another.' };
      const best = await this.bestLine();
      const line = move === best.moves[0] ? best : await this.search([move]);
      if (judge(best.score, line.score, this.color)) {
        return {
          stage: 'wrong',
          title: 'You can do better',
          detail: `${name} scores ${makeScore(line.score)}. Try another move.`,
        };
      }
      const first = makeNumberedLine(before, best.moves.slice(0, 1));
      const detail =
        line === best
          ? `${name} is the engine's choice.`
          : `${name} scores ${makeScore(line.score)}. The engine plays ${first}.`;
      return { stage: 'solved', title: 'Good move', detail, move };
    });
  }

  showSolution(): Promise<void> {
    return this.think(undefined, async ({ before }) => {
      const { moves, score } = await this.bestLine();
      const title = `Best was ${makeNumberedLine(before, moves.slice(0, 1))}`;
      return {
        stage: 'shown',
        title,
        detail: `${makeNumberedLine(before, moves.slice(0, 8))} (${makeScore(score)})`,
        move: moves[0],
      };
    });
  }

  private question(): Reply {
    const side = sideName(this.color);
    const mistake = this.mistakes[this.index];
    if (mistake) {
      const played = makeNumberedLine(mistake.node.before, [mistake.node.move]);
      return {
        stage: 'asking',
        title: `Find a better move for ${side}`,
        detail: `${played} was ${A_VERDICT[mistake.verdict]}.`,
      };
    }
    if (this.mistakes.length === 0)
      return { stage: 'finished', title: `${side} made no mistakes`, detail: 'There is nothing to retry.' };
    return {
      stage: 'finished',
      title: 'Done',
      detail: `You found a better move in ${this.solved} of ${this.mistakes.length}.`,
    };
  }

  private async think(move: Move | undefined, decide: (node: MoveNode) => Promise<Reply>): Promise<void> {
    const mistake = this.mistakes[this.index];
    const { signal } = this.controller;
    if (!mistake || !this.takesAnswer) return;
    this.reply = { stage: 'judging', title: 'Thinking…', detail: 'The engine is looking at the position.', move };
    const reply = await decide(mistake.node).catch(
      (error: Error): Reply => ({ stage: 'wrong', title: 'The engine failed', detail: error.message }),
    );
    if (signal.aborted) return;
    if (reply.stage === 'solved') this.solved++;
    this.reply = reply;
    this.onChange();
  }

  private async bestLine(): Promise<EngineLine> {
    this.best ??= await this.search();
    return this.best;
  }

  private async search(searchMoves?: Move[]): Promise<EngineLine> {
    const { signal } = this.controller;
    const history = historyOf({ ...this.place, explored: undefined });
    const { lines } = await this.engine.search(
      { ...history, limits: JUDGING_LIMITS, searchMoves, fresh: true },
      { signal },
    );
    signal.throwIfAborted();
    if (!lines[0]) throw new Error('It found no move.');
    return lines[0];
  }
}
