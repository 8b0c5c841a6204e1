import { capitalized } from '../../text/words';
import type { Role } from '../piece';

const ORDER: readonly Role[] = ['king', 'queen', 'rook', 'bishop', 'knight'];

/**
 * Each language's ISO 639 code, then its king, queen, rook, bishop and knight. Where several languages fit a game
 * equally well, the first is taken.
 */
const TABLE = {
  english: 'en K Q R B N',
  german: 'de K D T L S',
  french: 'fr R D T F C',
  spanish: 'es R D T A C',
  italian: 'it R D T A C',
  dutch: 'nl K D T L P',
  portuguese: 'pt R D T B C',
  russian: 'ru Кр Ф Л С К',
  polish: 'pl K H W G S',
  czech: 'cs K D V S J',
  hungarian: 'hu K V B F H',
  ukrainian: 'uk Кр Ф Т С К',
  romanian: 'ro R D T N C',
  turkish: 'tr Ş V K F A',
  finnish: 'fi K D T L R',
  icelandic: 'is K D H B R',
  bulgarian: 'bg Ц Д Т О К',
  serbian: 'sr К Д Т Л С',
  greek: 'el Ρ Β Π Α Ι',
  estonian: 'et K L V O R',
  latvian: 'lv K D T L Z',
  lithuanian: 'lt K V B R Ž',
  indonesian: 'id R M B G K',
  catalan: 'ca R D T A C',
  croatian: 'hr K D T L S',
  danish: 'da K D T L S',
  norwegian: 'no K D T L S',
  slovak: 'sk K D V S J',
  slovenian: 'sl K D T L S',
  swedish: 'sv K D T L S',
} as const;

/** A set of piece letters, by the name of its language. */
export type Letters = keyof typeof TABLE;

export const ALL_LETTERS = Object.keys(TABLE) as readonly Letters[];

const LATIN_LOOK_ALIKES: Readonly<Record<string, string>> = { к: 'k', р: 'p', с: 'c', т: 't', о: 'o' };

/** In lower case, with each Cyrillic letter also as the Latin one that people type for it. */
function spellings(letter: string): string[] {
  return [...letter.toLowerCase()].reduce(
    (starts, char) => starts.flatMap((start) => [start + char, start + (LATIN_LOOK_ALIKES[char] ?? char)]),
    [''],
  );
}

/** The letters of the king, queen, rook, bishop and knight. */
export const pieceLetters = (letters: Letters): string[] => TABLE[letters].split(' ').slice(1);

/** Empty for a pawn. */
export const letterOf = (letters: Letters, role: Role): string => pieceLetters(letters)[ORDER.indexOf(role)] ?? '';

const ROLES_BY_LETTER = new Map(
  ALL_LETTERS.map((letters) => {
    const pairs = ORDER.flatMap((role) => spellings(letterOf(letters, role)).map((letter) => [letter, role] as const));
    return [letters, new Map<string, Role>(letters === 'english' ? [...pairs, ['p', 'pawn']] : pairs)];
  }),
);

/** The piece that a letter stands for, in either case. */
export const roleOfLetter = (letters: Letters, letter: string): Role | undefined =>
  ROLES_BY_LETTER.get(letters)?.get(letter.toLowerCase());

/** `German`. */
export const languageName = (letters: Letters): string => capitalized(letters);

/** Reads a language's English name or its code, such as `German` or `de`. */
export function parseLetters(name: string): Letters | undefined {
  const wanted = name.trim().toLowerCase();
  return ALL_LETTERS.find((letters) => letters === wanted || TABLE[letters].slice(0, 2) === wanted);
}

/** The pieces that a letter stands for in any language, each with the first language that uses it so. */
export function meaningsOf(letter: string): Map<Role, Letters> {
  const meanings = new Map<Role, Letters>();
  for (const letters of ALL_LETTERS) {
    const role = roleOfLetter(letters, letter);
    if (role && !meanings.has(role)) meanings.set(role, letters);
  }
  return meanings;
}
