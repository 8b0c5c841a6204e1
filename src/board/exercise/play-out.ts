import type { Move } from '../../chess/move';
import { describeOutcome, type Outcome, outcomeOf } from '../../chess/outcome';
import { type Color, opposite, sideName } from '../../chess/piece';
import type { Engine } from '../../engine/engine';
import { delay } from '../../text/steps';
import { capitalized } from '../../text/words';
import { historyOf, movesOf, type Place, positionOf } from '../place';
import type { ExerciseAction, ExerciseButton, ExerciseView, Strength } from '../protocol';
import { makeUciLine, writerFor } from '../view/notation';
import { type Exercise, placeAfter, REPLY_MS, type Stage } from './exercise';
import { chooseReply, STRENGTHS } from './opponent';
import type { SavedPlay } from './saved';

/** "Play it out": a game against the engine from any position. */
export class PlayOut implements Exercise {
  readonly shapes = [];
  readonly gameIndex?: number;
  side: Color;
  private strength: Strength;
  private readonly behind: SavedPlay['behind'];
  private failure?: string;
  private controller = new AbortController();

  constructor(
    private readonly engine: Engine,
    private readonly origin: Place,
    private moves: readonly Move[],
    terms: Pick<SavedPlay, 'side' | 'strength' | 'gameIndex' | 'behind'>,
    private readonly onChange: () => void,
  ) {
    this.side = terms.side;
    this.strength = terms.strength;
    this.gameIndex = terms.gameIndex;
    this.behind = terms.behind;
    this.reach(moves);
  }

  get place(): Place {
    return placeAfter(this.origin, this.moves);
  }

  get saved(): SavedPlay {
    const { side, strength, gameIndex, behind } = this;
    const moves = makeUciLine(movesOf(this.place));
    return { kind: 'play', side, strength, gameIndex, moves, from: moves.length - this.moves.length, behind };
  }

  get takesAnswer(): boolean {
    return !this.outcome && positionOf(this.place).turn === this.side;
  }

  view(): ExerciseView {
    const { moves, origin, outcome, behind, failure } = this;
    const way = behind?.kind === 'retry' ? 'Back to my mistakes' : 'Back to the drill';
    const buttons: ExerciseButton[] = [
      ...(failure ? [{ action: 'again', label: 'Try again', isMain: true } as const] : []),
      { action: 'take-back', label: 'Take back', isWaiting: this.lastOwnMove < 0 },
      {
        action: 'keep',
        label: origin.game ? 'Keep as a variation' : 'Keep as a game',
        isMain: outcome !== undefined,
        isWaiting: moves.length === 0,
      },
      { action: 'other-side', label: `Play ${sideName(opposite(this.side))}`, isWaiting: outcome !== undefined },
      ...(behind ? [{ action: 'resume', label: way } as const] : []),
    ];
    const strengths = STRENGTHS.map((action) => ({
      action,
      label: capitalized(action),
      isChosen: action === this.strength,
    }));
    const note = writerFor(origin)(positionOf(origin), moves);
    return { kind: 'play', name: 'Play it out', ...this.stage(), note, buttons, strengths };
  }

  answer(move: Move): void {
    if (this.takesAnswer) this.reach([...this.moves, move]);
  }

  act(action: ExerciseAction): void {
    if (action === 'other-side') this.side = opposite(this.side);
    this.strength = STRENGTHS.find((each) => each === action) ?? this.strength;
    this.reach(action === 'take-back' ? this.moves.slice(0, this.lastOwnMove) : this.moves);
  }

  dispose(): void {
    this.controller.abort();
  }

  private get outcome(): Outcome | undefined {
    const { start, moves } = historyOf(this.place);
    return outcomeOf(start, moves);
  }

  /** Its index in `moves`. Negative if the user has made none. */
  private get lastOwnMove(): number {
    return this.moves.length - (positionOf(this.place).turn === this.side ? 2 : 1);
  }

  private stage(): Stage {
    const { outcome, failure, side } = this;
    if (failure) return { stage: 'wrong', title: 'The engine failed', detail: failure };
    const detail = outcome ? `${describeOutcome(outcome)}.` : `You play ${sideName(side)} against the engine.`;
    if (outcome?.winner === side) return { stage: 'solved', title: 'You won', detail };
    if (outcome) return { stage: 'shown', title: outcome.winner ? 'The engine won' : 'A draw', detail };
    return this.takesAnswer
      ? { stage: 'asking', title: 'Your move', detail }
      : { stage: 'judging', title: 'Thinking…', detail };
  }

  /** Drops whatever the engine was thinking of, and has it move if it is its turn. */
  private reach(moves: readonly Move[]): void {
    this.dispose();
    this.controller = new AbortController();
    this.moves = moves;
    this.failure = undefined;
    if (!this.outcome && !this.takesAnswer) void this.reply(this.controller.signal);
  }

  private async reply(signal: AbortSignal): Promise<void> {
    try {
      const choice = chooseReply(this.engine, historyOf(this.place), this.strength, { signal });
      const [move] = await Promise.all([choice, delay(REPLY_MS)]);
      if (!signal.aborted) this.moves = [...this.moves, move];
    } catch (error) {
      if (!signal.aborted) this.failure = (error as Error).message;
    }
    if (!signal.aborted) this.onChange();
  }
}
