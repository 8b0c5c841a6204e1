import type { Game } from './game';

/** Counts the positions that a search visits, so that the search itself needs no bookkeeping. */
export class WatchedGame<Move> implements Game<Move> {
  movesMade = 0;
  /** The moves made and not yet retracted. */
  readonly line: Move[] = [];
  private readonly madeBefore: number[] = [];

  /** `onNode` is called for each move made, and may throw to abandon the search. */
  constructor(
    private readonly game: Game<Move>,
    private readonly onNode: () => void = () => {},
  ) {}

  /** The positions visited so far from the current one, itself included. */
  get subtreeNodes(): number {
    return this.movesMade - (this.madeBefore.at(-1) ?? -1);
  }

  make(move: Move): void {
    this.madeBefore.push(this.movesMade++);
    this.line.push(move);
    this.game.make(move);
    this.onNode();
  }

  retract(): void {
    this.madeBefore.pop();
    this.line.pop();
    this.game.retract();
  }

  isMaximising(): boolean {
    return this.game.isMaximising();
  }

  isOver(): boolean {
    return this.game.isOver();
  }

  moves(): readonly Move[] {
    return this.game.moves();
  }

  evaluate(): number {
    return this.game.evaluate();
  }

  priority(move: Move): number {
    return this.game.priority(move);
  }
}
