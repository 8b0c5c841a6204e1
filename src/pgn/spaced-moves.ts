import { DASHES } from '../chess/characters';
import { matchEnd } from './spacing';

/** A way of writing that puts spaces inside a move, where they could also separate two tokens. */
interface Habit {
  /** After a move number, this can only be the habit. */
  readonly proof: RegExp;
  readonly move: RegExp;
}

const DASH = ` [${DASHES}] `;
const END = '[+#]?(?![\\w=-])';
const KNIGHT = new RegExp(`N [a-h1-8]?x?[a-h][1-8]${END}`, 'y');

const HABITS: readonly Habit[] = [
  // `N f3` is otherwise a novelty and a pawn move.
  { proof: KNIGHT, move: KNIGHT },
  // `e7 - e5` is otherwise two moves with a dash between them.
  {
    proof: new RegExp(`([a-h])2${DASH}\\1[34]|N[bg]1${DASH}[acfh]3`, 'y'),
    move: new RegExp(`[KQRBN]?[a-h][1-8]${DASH}[a-h][1-8](?:=?[QRBN])?${END}`, 'y'),
  },
];

/** Remembers which of those habits a game has shown. */
export class SpacedMoves {
  private readonly shown = new Set<Habit>();

  endOfMoveAt(text: string, at: number, followsNumber: boolean): number | undefined {
    for (const habit of HABITS) {
      if (followsNumber && matchEnd(habit.proof, text, at)) this.shown.add(habit);
      const end = this.shown.has(habit) ? matchEnd(habit.move, text, at) : undefined;
      if (end) return end;
    }
    return undefined;
  }
}
