import { COLORS, type Color, sideName } from '../chess/piece';
import type { Game } from '../pgn/game';
import { tagValue } from '../pgn/tree';
import { folded } from '../text/characters';

/** Whose moves the user asked about. With neither, everybody's. */
export interface Whose {
  readonly side?: Color;
  readonly player?: string;
}

/** The sides of a game that were asked about. None in someone else's game. */
export function sidesOf(game: Game, { side, player }: Whose): Color[] {
  const plays = (color: Color): boolean => player === undefined || isNamed(tagValue(game, sideName(color)), player);
  return COLORS.filter((color) => (side ?? color) === color && plays(color));
}

/** Whether each word of `wanted` is a word of the name, so that "magnus carlsen" finds "Carlsen, Magnus". */
export function isNamed(name: string | undefined, wanted: string): boolean {
  const [words, wantedWords] = [wordsOf(name ?? ''), wordsOf(wanted)];
  return name === wanted || (wantedWords.length > 0 && wantedWords.every((word) => words.includes(word)));
}

const wordsOf = (name: string): string[] => folded(name).match(/[\p{L}\p{N}]+/gu) ?? [];
