// Arrows and marked squares between the webview's form and PGN's.
import { makeSquare, parseSquare } from '../../chess/square';
import { parseShapes, type Shape } from '../../pgn/commands';
import type { Shape as ShapeView } from '../protocol';

export const shapeView = ({ brush, from, to }: Shape): ShapeView => ({
  brush,
  from: makeSquare(from),
  to: makeSquare(to ?? from),
});

export function shapeOf({ brush, from, to }: ShapeView): Shape {
  return { brush, from: parseSquare(from) ?? 0, to: to === from ? undefined : parseSquare(to) };
}

/** The keyboard's way to draw: `@e2e4` or `@d5`, with G, R, Y or B after the `@` for a colour. */
export function parseTypedShape(text: string): Shape | undefined {
  const [, colour, squares] = /^@([GRYB]?)((?:[a-h][1-8]){1,2})$/.exec(text.trim()) ?? [];
  return squares ? parseShapes((colour || 'G') + squares)[0] : undefined;
}
