import { NULL_MOVE } from '../chess/move';
import type { Color } from '../chess/piece';
import { Position } from '../chess/position';
import { type Score, scoreFor, winningChances } from '../chess/score';
import type { MoveNode } from '../pgn/game';

/** From the mildest to the worst. */
export const VERDICTS = ['inaccuracy', 'mistake', 'blunder'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const VERDICT_GLYPHS = {
  inaccuracy: { symbol: '?!', nag: 6 },
  mistake: { symbol: '?', nag: 2 },
  blunder: { symbol: '??', nag: 4 },
} as const;

/** In winning chances, which run from -1 to 1. */
export const LEAST_DROPS: Readonly<Record<Verdict, number>> = { inaccuracy: 0.1, mistake: 0.2, blunder: 0.3 };

/** What the usual start position counts as. */
export const START_SCORE: Score = { cp: 15 };

export const isUsualStart = (position: Position): boolean =>
  position.fullmoves <= 1 && position.key === Position.start().key;

/** Whether a glyph says how good a move is (`!`, `?`, `!?`, only move...), and not who stands better. */
export const judgesMove = (nag: number): boolean => nag >= 1 && nag <= 9;

export const isVerdictGlyph = ({ nag }: { readonly nag: number }): boolean =>
  callsBad(nag) || nag === VERDICT_GLYPHS.inaccuracy.nag;

/** Whether a glyph is `?` or `??`. */
export const callsBad = (nag: number): boolean => nag === 2 || nag === 4;

/** Lichess's rules. Both scores are from White's side. */
export function judge(before: Score, after: Score, mover: Color): Verdict | undefined {
  if ('cp' in before && 'cp' in after) {
    return judgeDrop((mover === 'white' ? 1 : -1) * (winningChances(before.cp) - winningChances(after.cp)));
  }
  const from = scoreFor(mover, before);
  const to = scoreFor(mover, after);
  if ('cp' in from) return 'mate' in to && to.mate < 0 ? judgeMate(-from.cp) : undefined;
  if (from.mate < 0) return undefined;
  if ('cp' in to) return judgeMate(to.cp);
  return to.mate < 0 ? 'blunder' : undefined;
}

/** As `judge`, but nobody is blamed for a null move or for the only legal one. */
export function judgeMove({ move, before: position }: MoveNode, before: Score, after: Score): Verdict | undefined {
  const verdict = judge(before, after, position.turn);
  return verdict && move !== NULL_MOVE && position.legalMoves().length > 1 ? verdict : undefined;
}

const judgeDrop = (drop: number): Verdict | undefined =>
  drop < LEAST_DROPS.inaccuracy ? undefined : VERDICTS.findLast((verdict) => drop >= LEAST_DROPS[verdict]);

/** A mate that is missed or allowed matters less when the winner leads by `lead` centipawns without it. */
function judgeMate(lead: number): Verdict {
  if (lead > 999) return 'inaccuracy';
  return lead > 700 ? 'mistake' : 'blunder';
}
