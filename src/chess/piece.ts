/** In the order of the core's codes. */
export const COLORS = ['white', 'black'] as const;
export const ROLES = ['pawn', 'knight', 'bishop', 'rook', 'queen', 'king'] as const;

export type Color = (typeof COLORS)[number];
export type Role = (typeof ROLES)[number];

export interface Piece {
  readonly color: Color;
  readonly role: Role;
}

const LETTERS = 'pnbrqk';

export const opposite = (color: Color): Color => (color === 'white' ? 'black' : 'white');

/** The role's English letter, in lower case. */
export const makeRole = (role: Role): string => LETTERS.charAt(ROLES.indexOf(role));

/** Reads an English letter in either case. */
export function parseRole(letter: string): Role | undefined {
  return letter.length === 1 ? ROLES[LETTERS.indexOf(letter.toLowerCase())] : undefined;
}

export const sideName = (color: Color): string => (color === 'white' ? 'White' : 'Black');
