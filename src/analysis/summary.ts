import { openingOf } from '../chess/openings';
import { COLORS, type Color, sideName } from '../chess/piece';
import type { Game } from '../pgn/game';
import { tagValue } from '../pgn/tree';
import { excerpt } from '../text/words';
import type { GameReport, PlayerReport } from './report';
import { VERDICTS, type Verdict } from './verdict';

const PLURALS = { inaccuracy: 'inaccuracies', mistake: 'mistakes', blunder: 'blunders' } as const;

const countOf = (verdict: Verdict, count: number): string => `${count} ${count === 1 ? verdict : PLURALS[verdict]}`;

/** "73% accuracy, 66 ACPL, 3 inaccuracies, 0 mistakes, 1 blunder". Where room is `short`, no zeros and fewer words. */
export function describePlayer({ accuracy, acpl, counts }: PlayerReport, short = false): string {
  const given = VERDICTS.filter((verdict) => counts[verdict] > 0);
  const verdicts = (short ? given : VERDICTS).map((verdict) => countOf(verdict, counts[verdict]));
  if (accuracy === undefined || acpl === undefined)
    return given.length > 0 ? verdicts.join(', ') : 'too few evaluations';
  return [`${Math.round(accuracy)}%${short ? '' : ' accuracy'}`, `${Math.round(acpl)} ACPL`, ...verdicts].join(', ');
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
