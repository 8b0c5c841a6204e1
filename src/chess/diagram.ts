import sprite from 'cm-chessboard/assets/pieces/standard.svg';
import { landingSquare, type Move, moveFrom, NULL_MOVE } from './move';
import { COLORS, type Color, makeRole, type Piece, ROLES } from './piece';
import type { Position } from './position';
import { type Score, winPercent } from './score';
import { fileOf, isLight, makeSquare, rankOf, SQUARES, type Square, squareAt } from './square';

/** The licence of the pieces asks for it wherever they go. */
export const PIECES_CREDIT =
  'Pieces by Cburnett and Rfc1394, adapted by shaack, under CC BY-SA 3.0 (creativecommons.org/licenses/by-sa/3.0).';

/** The side of the square that a piece is drawn to fill. */
export const SQUARE = 40;

const drawings = new Map<string, string>();

/** Unique enough for a diagram that stands inside a page. */
const artId = (piece: Piece): string => `plyline-${spriteId(piece)}`;

const spriteId = ({ color, role }: Piece): string => color.charAt(0) + makeRole(role);

/** An SVG group whose id is `artId(piece)`. */
function pieceArt(piece: Piece): string {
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

const MARK_COLORS = { green: '#15781b', red: '#b02020', blue: '#1a5fb4', yellow: '#e68f00' } as const;
export type MarkColor = keyof typeof MARK_COLORS;

export interface Arrow {
  readonly from: Square;
  readonly to: Square;
  /** Default green. */
  readonly color?: MarkColor;
}

export interface DiagramOptions {
  /** The side at the bottom. Default White. */
  readonly orientation?: Color;
  readonly arrows?: readonly Arrow[];
  /** Squares to ring. */
  readonly squares?: readonly { readonly square: Square; readonly color?: MarkColor }[];
  /** Its two squares are tinted. */
  readonly lastMove?: Arrow;
  /** The board's side in pixels. Default 320. */
  readonly size?: number;
  /** Adds an evaluation bar on the left. */
  readonly score?: Score;
  /** It stands inside a page that holds `makeSharedArt()`, and so needs no drawings of its own. */
  readonly sharesArt?: boolean;
}

type Point = readonly [x: number, y: number];

const BOARD = 8 * SQUARE;
const LIGHT = '#f0d9b5';
const DARK = '#b58863';
const BAR_WIDTH = 14;
const BAR_GAP = 6;

/** The path of the moving piece. A pass has none. */
export function arrowOf(move: Move | undefined): Arrow | undefined {
  return move === undefined || move === NULL_MOVE ? undefined : { from: moveFrom(move), to: landingSquare(move) };
}

/** A self-contained SVG picture that suits a light or a dark background. */
export function makeDiagram(position: Position, options: DiagramOptions = {}): string {
  const { orientation = 'white', lastMove, size = BOARD, score, sharesArt } = options;
  const centre = (square: Square): Point => centreOf(square, orientation);
  const pieces = SQUARES.flatMap((square) => position.pieceAt(square) ?? []);
  const margin = score ? BAR_WIDTH + BAR_GAP : 0;
  const width = Math.round((size * (BOARD + margin)) / BOARD);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${size}"`,
    ` viewBox="${-margin} 0 ${BOARD + margin} ${BOARD}">`,
    score ? drawBar(score, orientation) : '',
    sharesArt
      ? `<use href="#plyline-${orientation}"/>`
      : `<metadata>${PIECES_CREDIT}</metadata><defs>${artOf(pieces)}${position.inCheck ? CHECK_GLOW : ''}</defs>${drawBoard(orientation)}`,
    '<g class="position">',
    ...(lastMove ? [lastMove.from, lastMove.to].map((square) => drawTint(centre(square))) : []),
    position.inCheck ? drawCheck(centre(position.kingSquare(position.turn))) : '',
    drawPieces(position, orientation),
    drawMarks(options),
    '</g></svg>',
  ].join('');
}

/** The rings and arrows of a diagram. */
export function drawMarks({ orientation = 'white', arrows = [], squares = [] }: DiagramOptions): string {
  const centre = (square: Square): Point => centreOf(square, orientation);
  return [
    ...squares.map(({ square, color }) => drawRing(centre(square), color)),
    ...arrows.map(({ from, to, color }) =>
      from === to ? drawRing(centre(from), color) : drawArrow(centre(from), centre(to), color),
    ),
  ].join('');
}

/** An SVG that takes no room, with the boards and the pieces that a page's diagrams have in common. */
export function makeSharedArt(): string {
  const boards = COLORS.map((color) => `<g id="plyline-${color}">${drawBoard(color)}</g>`).join('');
  const pieces = artOf(COLORS.flatMap((color) => ROLES.map((role) => ({ color, role }))));
  return `<svg width="0" height="0" aria-hidden="true"><defs>${boards}${pieces}${CHECK_GLOW}</defs></svg>`;
}

const artOf = (pieces: readonly Piece[]): string => [...new Set(pieces.map(pieceArt))].join('');

const drawBoard = (orientation: Color): string => drawSquares() + drawCoordinates(orientation);

function centreOf(square: Square, orientation: Color): Point {
  const seen = orientation === 'white' ? square : 63 - square;
  return [(fileOf(seen) + 0.5) * SQUARE, (7.5 - rankOf(seen)) * SQUARE];
}

const outline = ([x, y]: Point): string => `M${x - SQUARE / 2} ${y - SQUARE / 2}h${SQUARE}v${SQUARE}h-${SQUARE}z`;

/** The same from either side. */
function drawSquares(): string {
  const dark = SQUARES.filter((square) => !isLight(square)).map((square) => outline(centreOf(square, 'white')));
  return `<rect width="${BOARD}" height="${BOARD}" fill="${LIGHT}"/><path d="${dark.join('')}" fill="${DARK}"/>`;
}

export const TINT = 'fill="#e8d020" opacity=".45"';

const drawTint = (centre: Point): string => `<path d="${outline(centre)}" ${TINT}/>`;

const CHECK_GLOW =
  '<radialGradient id="plyline-check"><stop offset=".3" stop-color="red"/>' +
  '<stop offset="1" stop-color="red" stop-opacity="0"/></radialGradient>';

const drawCheck = ([x, y]: Point): string =>
  `<circle cx="${x}" cy="${y}" r="${SQUARE * 0.6}" fill="url(#plyline-check)"/>`;

function drawCoordinates(orientation: Color): string {
  const edge = orientation === 'white' ? 0 : 7;
  const label = (square: Square, part: 0 | 1, [dx, dy]: Point): string => {
    const [x, y] = centreOf(square, orientation);
    const color = isLight(square) ? '#86603f' : '#fbefdc';
    return `<text x="${x + dx}" y="${y + dy}" fill="${color}">${makeSquare(square)[part]}</text>`;
  };
  const labels = SQUARES.slice(0, 8).map(
    (index) => label(squareAt(index, edge), 0, [16, 18]) + label(squareAt(edge, index), 1, [-16, -10]),
  );
  return `<g font-family="sans-serif" font-size="10.5" font-weight="600" text-anchor="middle">${labels.join('')}</g>`;
}

function drawPieces(position: Position, orientation: Color): string {
  const uses = SQUARES.map((square) => {
    const piece = position.pieceAt(square);
    if (!piece) return '';
    const [x, y] = centreOf(square, orientation);
    return `<use href="#${artId(piece)}" x="${x - SQUARE / 2}" y="${y - SQUARE / 2}"/>`;
  });
  return uses.join('');
}

function drawRing([x, y]: Point, color: MarkColor = 'green'): string {
  const stroke = `stroke="${MARK_COLORS[color]}" stroke-width="3" opacity=".8"`;
  return `<circle cx="${x}" cy="${y}" r="${SQUARE / 2 - 2}" fill="none" ${stroke}/>`;
}

/** Drawn pointing right, then turned. It starts off centre so as not to hide the piece that moves. */
function drawArrow([x, y]: Point, [toX, toY]: Point, color: MarkColor = 'green'): string {
  const tip = Math.round(Math.hypot(toX - x, toY - y)) + 2;
  const degrees = ((Math.atan2(toY - y, toX - x) * 180) / Math.PI).toFixed(1);
  const shape = `M11 -4.5H${tip - 19}V-12.5L${tip} 0L${tip - 19} 12.5V4.5H11a4.5 4.5 0 0 1 0 -9z`;
  const place = `translate(${x} ${y}) rotate(${degrees})`;
  return `<path d="${shape}" transform="${place}" fill="${MARK_COLORS[color]}" opacity=".8"/>`;
}

/** White's share grows from White's end of the board. */
function drawBar(score: Score, orientation: Color): string {
  const share = 'mate' in score ? Number(score.mate > 0) : winPercent(score) / 100;
  const white = Math.round(share * BOARD);
  const band = (y: number, height: number, paint: string): string =>
    `<rect x="${-BAR_WIDTH - BAR_GAP + 0.5}" y="${y}" width="${BAR_WIDTH}" height="${height}" ${paint}/>`;
  return [
    band(0, BOARD, 'fill="#3a3835"'),
    band(orientation === 'white' ? BOARD - white : 0, white, 'fill="#fafafa"'),
    band(BOARD / 2 - 1, 2, 'fill="#d9822b"'),
    band(0.5, BOARD - 1, 'fill="none" stroke="#8a8a8a"'),
  ].join('');
}
