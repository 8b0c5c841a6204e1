import { COLORS, type Color, sideName } from '../chess/piece';
import type { Game } from '../pgn/game';
import { parseTags } from '../pgn/read/parse';
import { findTag } from '../pgn/tree';
import { fitOf, looseWords } from './names';
import { describeMeaning, Roster } from './roster';

/** Whose moves the user asked about. With neither a side nor a player, everybody's. */
export interface Whose {
  readonly side?: Color;
  readonly player?: string;
  /** The spellings that `player` means among all the games, from a `Roster`. Without them each name is judged alone. */
  readonly names?: readonly string[];
}

const LONGEST_NAME = 200;

/** A tag's value, cut to the length of a name. Empty where it stands for the unknown. */
export function knownValue(value = ''): string {
  const text = value.slice(0, LONGEST_NAME).trim();
  return text === '?' || text === '-' ? '' : text;
}

const nameIn = (tags: Game['tags'], color: Color): string => knownValue(findTag(tags, sideName(color))?.value);

/** Whether the holder of this name was asked about. */
export function isMeant(name: string, { player, names }: Whose): boolean {
  if (player === undefined || names?.includes(name)) return true;
  // Most names are told apart at once, by a word that they lack.
  const words = looseWords(name);
  if (!looseWords(player).some((word) => words.includes(word))) return false;
  const fit = fitOf(name, player);
  return fit === 'same' || (!names && (fit === 'initials' || fit === 'words'));
}

/** The sides of a game that were asked about. None in someone else's game. */
export const sidesOf = ({ tags }: Pick<Game, 'tags'>, whose: Whose): Color[] =>
  COLORS.filter(
    (color) => (whose.side ?? color) === color && (whose.player === undefined || isMeant(nameIn(tags, color), whose)),
  );

/** Of the texts of games, by their tags alone, so a copy counts again. */
export function rosterOf(texts: Iterable<string>): Roster {
  const roster = new Roster();
  for (const text of texts) {
    const tags = parseTags(text);
    roster.add(nameIn(tags, 'white'), nameIn(tags, 'black'));
  }
  return roster;
}

/** Looks the player up among these games. `note` says who was pooled or left out, and may be empty. */
export function lookUp(player: string | undefined, texts: Iterable<string>): Pick<Whose, 'names'> & { note: string } {
  if (player === undefined) return { note: '' };
  const meaning = rosterOf(texts).meaningOf(player);
  return { names: meaning.names, note: describeMeaning(player, meaning) };
}
