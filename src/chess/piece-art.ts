import sprite from 'cm-chessboard/assets/pieces/standard.svg';
import { makeRole, type Piece } from './piece';

// The analysis board's pieces: by Cburnett and Rfc1394, adapted by shaack, CC BY-SA 3.0.

/** The side of the square that a piece is drawn to fill. */
export const ART_SIZE = 40;

const drawings = new Map<string, string>();

/** Unique enough for a diagram that stands inside a page. */
export const artId = (piece: Piece): string => `plyline-${spriteId(piece)}`;

const spriteId = ({ color, role }: Piece): string => color.charAt(0) + makeRole(role);

/** An SVG group whose id is `artId(piece)`. */
export function pieceArt(piece: Piece): string {
  const id = artId(piece);
  const drawing = drawings.get(id) ?? `<g id="${id}">${compact(cutOut(spriteId(piece)))}</g>`;
  drawings.set(id, drawing);
  return drawing;
}

function cutOut(id: string): string {
  const group = new RegExp(`^( +)<g id="${id}"[^]*?^\\1</g>`, 'm').exec(sprite);
  if (!group) throw new Error(`The sprite has no piece "${id}".`);
  return group[0].trim();
}

/** The sprite gives eight decimals, and a hover has room for only 100,000 characters. */
function compact(svg: string): string {
  return svg
    .replace(/\sid="[^"]*"/g, '')
    .replace(/(\.\d\d)\d+/g, '$1')
    .replace(/\s+/g, ' ');
}
