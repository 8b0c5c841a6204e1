import type { Color } from '../../src/chess/piece';
import { clampedCentipawns, type Score } from '../../src/chess/score';

const WIN = { centipawns: 700, plies: 8 };
const DRAW = { centipawns: 10, plies: 16, afterPly: 60 };

export const ADJUDICATION_RULE =
  `a win when both engines score ${WIN.centipawns} cp or more for ${WIN.plies} plies; ` +
  `a draw when both stay within ${DRAW.centipawns} cp for ${DRAW.plies} plies, from ply ${DRAW.afterPly} on`;

/** Ends a game on which both engines agree. `scores` has one entry for each ply played, from White's side. */
export function adjudicate(scores: readonly (Score | undefined)[]): Color | 'draw' | undefined {
  const holdsFor = (plies: number, test: (centipawns: number) => boolean): boolean =>
    scores.length >= plies && scores.slice(-plies).every((score) => score && test(clampedCentipawns(score)));
  if (holdsFor(WIN.plies, (cp) => cp >= WIN.centipawns)) return 'white';
  if (holdsFor(WIN.plies, (cp) => cp <= -WIN.centipawns)) return 'black';
  const isLevel = holdsFor(DRAW.plies, (cp) => Math.abs(cp) <= DRAW.centipawns);
  return isLevel && scores.length >= DRAW.afterPly ? 'draw' : undefined;
}
