// What is kept of an exercise across a reload.
import { COLORS, type Color } from '../../chess/piece';
import type { Strength } from '../protocol';
import { fieldsOf, isCount } from '../saved-fields';
import { STRENGTHS } from './opponent';

/** A drill's progress is stored by itself, and only a repertoire has a `side`. */
export type SavedQuestions =
  | { readonly kind: 'drill'; readonly side?: Color }
  | { readonly kind: 'retry'; readonly side: Color; readonly index: number; readonly solved: number };

export interface SavedPlay {
  readonly kind: 'play';
  readonly side: Color;
  readonly strength: Strength;
  /** As `Exercise.gameIndex`. */
  readonly gameIndex?: number;
  /** In UCI, from the first position of the game. The first `from` of them lead to where the play began. */
  readonly moves: readonly string[];
  readonly from: number;
  /** What it interrupted. */
  readonly behind?: SavedQuestions;
}

/** Enough to start an exercise again. */
export type SavedExercise = SavedQuestions | SavedPlay;

export function parseExercise(value: unknown): SavedExercise | undefined {
  const fields = fieldsOf(value);
  const { kind, index, solved, gameIndex, moves, from } = fields;
  const side = COLORS.find((color) => color === fields.side);
  if (kind === 'drill') return { kind, side };
  if (kind === 'retry') return side && isCount(index) && isCount(solved) ? { kind, side, index, solved } : undefined;
  const strength = STRENGTHS.find((each) => each === fields.strength);
  if (kind !== 'play' || !side || !strength || !isCount(from) || !Array.isArray(moves)) return undefined;
  const behind = parseExercise(fields.behind);
  return {
    ...{ kind, side, strength, from },
    gameIndex: isCount(gameIndex) ? gameIndex : undefined,
    moves: moves.map(String),
    behind: behind?.kind === 'play' ? undefined : behind,
  };
}
