import type { Color } from '../../chess/piece';
import { makePlacement, type Placement, parsePlacement, withPiece } from '../board/placement';

/** A position being set up. The host says whether it is legal. */
export interface Draft {
  readonly pieces: Placement;
  readonly turn: Color;
  /** Those of `KQkq` that are wanted. */
  readonly castling: string;
}

export const CASTLINGS = ['K', 'Q', 'k', 'q'] as const;

function backRankOf(pieces: Placement, right: string): string {
  const white = right === right.toUpperCase();
  const letters = [...'abcdefgh'].map((file) => pieces.get(file + (white ? 1 : 8)) ?? ' ').join('');
  return letters.replace(white ? /[^KR]/g : /[^kr]/g, ' ').toUpperCase();
}

/** Whether a rook stands on that side of the king, on their back rank. That is all that Chess960 asks, too. */
export function canCastle(pieces: Placement, right: string): boolean {
  return (right.toUpperCase() === 'K' ? /K.*R/ : /R.*K/).test(backRankOf(pieces, right));
}

export function parseDraft(fen: string): Draft {
  const [placement = '', turn, rights = ''] = fen.split(' ');
  const pieces = parsePlacement(placement);
  // Chess960 may name a rook by its file.
  const castling = rights.replace(/[a-h]/gi, (file) => {
    const side = file.toLowerCase().charCodeAt(0) - 97 > backRankOf(pieces, file).indexOf('K') ? 'k' : 'q';
    return file === file.toUpperCase() ? side.toUpperCase() : side;
  });
  return { pieces, turn: turn === 'b' ? 'black' : 'white', castling: castling.replace('-', '') };
}

export function makeDraft({ pieces, turn, castling }: Draft): string {
  const rights = CASTLINGS.filter((right) => castling.includes(right) && canCastle(pieces, right));
  return `${makePlacement(pieces)} ${turn[0]} ${rights.join('') || '-'} - 0 1`;
}

/** Reads words such as `Ke1 pe7 -d4`: a FEN letter puts that piece on the square, and a dash empties it. */
export function placeTyped(pieces: Placement, text: string): { pieces: Placement } | { error: string } {
  let placed = pieces;
  for (const word of text.split(/[\s,]+/).filter(Boolean)) {
    const [, letter, square] = /^([KQRBNPkqrbnp-])([a-h][1-8])$/.exec(word) ?? [];
    if (!square)
      return { error: `${word} is not a piece and a square. Write Ke1 for White, ke8 for Black or -e4 to remove.` };
    placed = withPiece(placed, square, letter === '-' ? undefined : letter);
  }
  return { pieces: placed };
}
