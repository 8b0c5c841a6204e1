import type { Role } from '../piece';

const ORDER: readonly Role[] = ['king', 'queen', 'rook', 'bishop', 'knight'];

/** King, queen, rook, bishop and knight. They are used to explain a move, never to read one: R is a king in French. */
const LETTERS_BY_LANGUAGE: Readonly<Record<string, string>> = {
  German: 'K D T L S',
  French: 'R D T F C',
  Spanish: 'R D T A C',
  Dutch: 'K D T L P',
  Russian: 'Кр Ф Л С К',
  Polish: 'K H W G S',
  Czech: 'K D V S J',
  Hungarian: 'K V B F H',
};

/** The pieces that a letter stands for in other languages, each with the first language that uses it so. */
export function foreignMeanings(letter: string): Map<Role, string> {
  const meanings = new Map<Role, string>();
  for (const [language, letters] of Object.entries(LETTERS_BY_LANGUAGE)) {
    const role = ORDER[letters.toLowerCase().split(' ').indexOf(letter.toLowerCase())];
    if (role && !meanings.has(role)) meanings.set(role, language);
  }
  return meanings;
}
