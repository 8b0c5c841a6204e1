import { COLORS, type Color } from '../chess/piece';
import { excerpt, sideName } from '../chess/words';
import type { Game } from '../pgn/game';
import { openingOf } from '../pgn/openings';
import { tagValue } from '../pgn/tree';
import type { GameReport, PlayerReport } from './report';
import { VERDICT_GLYPHS, VERDICTS } from './verdict';

const PLURALS = { inaccuracy: 'inaccuracies', mistake: 'mistakes', blunder: 'blunders' } as const;

/** "73% accuracy, 66 ACPL, 3 inaccuracies, 0 mistakes, 1 blunder". */
function describePlayer({ accuracy, acpl, counts }: PlayerReport): string {
  const verdicts = VERDICTS.map(
    (verdict) => `${counts[verdict]} ${counts[verdict] === 1 ? verdict : PLURALS[verdict]}`,
  );
  if (accuracy !== undefined && acpl !== undefined) {
    return [`${Math.round(accuracy)}% accuracy`, `${Math.round(acpl)} ACPL`, ...verdicts].join(', ');
  }
  return VERDICTS.some((verdict) => counts[verdict] > 0) ? verdicts.join(', ') : 'no evaluations';
}

/** "73%, 66 ACPL, 3?! 0? 1??", where room is short. */
export function describePlayerBriefly({ accuracy, acpl, counts }: PlayerReport): string {
  const verdicts = VERDICTS.map((verdict) => `${counts[verdict]}${VERDICT_GLYPHS[verdict].symbol}`).join(' ');
  if (accuracy === undefined || acpl === undefined) return verdicts;
  return `${Math.round(accuracy)}%, ${Math.round(acpl)} ACPL, ${verdicts}`;
}

/** "C44 Scotch Game: Scotch Gambit". */
export function describeOpening({ start, mainLine }: Game): string | undefined {
  const moves = mainLine.moves.map(({ move }) => move);
  const opening = start && openingOf(start, moves);
  return opening && `${opening.eco} ${opening.name}`;
}

/** "White (Carlsen, Magnus)", or "White" where the name is unknown. */
function describeSide(game: Game, color: Color): string {
  const side = sideName(color);
  const name = tagValue(game, side)?.trim();
  return name && name !== '?' ? `${side} (${excerpt(name)})` : side;
}

/** One sentence for each player, or for `only` that one, and one for the opening. */
export function summaryOf(game: Game, report: GameReport, only?: Color): string[] {
  const sides = only ? [only] : COLORS;
  const players = sides.map((color) => `${describeSide(game, color)}: ${describePlayer(report[color])}.`);
  const opening = describeOpening(game);
  return opening ? [...players, `Opening: ${opening}.`] : players;
}
