// What a motif says about a move, and how that becomes a sentence and shapes.
import type { Square } from '../../chess/square';
import type { Brush, Shape } from '../../pgn/commands';
import type { LineWriter, Reason, ReasonKind } from './reason';
import { firstIndex, movesOf, type Ply } from './sequence';

/** An arrow, or one square. */
export type Pointer = readonly [from: Square, to?: Square];

export interface Claim {
  readonly kind: ReasonKind;
  readonly direction: Reason['direction'];
  /** Starts with a verb whose subject is the move, and has no full stop: "loses a rook to a fork". */
  readonly words: string;
  /** Where set, the moves stand between the words and this: "allows" 14. Qh5, "which threatens mate". */
  readonly tail?: string;
  /** A sentence to follow the moves. */
  readonly upshot?: string;
  /** The start of a sequence, up to where the point is made. */
  readonly plies: readonly Ply[];
  readonly pointers: readonly Pointer[];
}

/** A claim that competes to be the reason. */
export interface Finding extends Claim {
  /** How well it explains the error. A piece lost at once is about 1. */
  readonly weight: number;
}

/** A finding of less weight is not the point of the move. */
const LEAST_WEIGHT = 0.15;

/** Of two that weigh the same, the first. */
export const heaviest = (findings: readonly (Finding | undefined)[]): Finding | undefined =>
  findings.reduce((best, each) => (each && each.weight > (best?.weight ?? LEAST_WEIGHT) ? each : best), undefined);

export const arrowOf = ({ from, to }: Ply): Pointer => [from, to];

/** The claim's words and its moves, with a full stop. */
export function sentenceOf({ direction, words, tail, upshot, plies }: Claim, write: LineWriter): string {
  const shown = plies.slice(firstIndex({ direction }));
  const moves = shown[0] && write(shown[0].before, movesOf(shown));
  const sentence = !moves ? words : tail ? `${words} ${moves}, ${tail}` : `${words}: ${moves}`;
  return upshot ? `${sentence}. ${upshot}` : `${sentence}.`;
}

/** What a move allows is red. What it misses, or does well, is green. */
export function shapesOf(pointers: readonly Pointer[], direction?: Reason['direction']): Shape[] {
  const brush: Brush = direction === 'allows' ? 'red' : 'green';
  const shapes = pointers.map(([from, to]): Shape => (to === undefined ? { brush, from } : { brush, from, to }));
  return shapes.filter(
    (shape, index) => shapes.findIndex(({ from, to }) => from === shape.from && to === shape.to) === index,
  );
}
