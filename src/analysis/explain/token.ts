// A reason or a praise as a few characters, for the mark. A reopened game then draws what the search drew.
//
// A token is `HEAD.LINE.SHAPES`, in the digits of base64url. The head has the direction, the material and the kinds. A
// move of the line is its place among the legal moves, and a shape is two squares. Green shapes follow another full stop.
import { type Move, NULL_MOVE } from '../../chess/move';
import type { Position } from '../../chess/position';
import type { Brush, Shape } from '../../pgn/commands';
import type { Praise, Reason, ReasonKind } from './reason';

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const LAST_DIGIT = DIGITS.length - 1;

/** Files hold these places, so a new kind goes at the end. */
// biome-ignore format: a list
export const STORED_KINDS: readonly ReasonKind[] = [
  'evaluation', 'mate', 'back-rank', 'mating-attack', 'king-attack', 'hanging', 'fork', 'pin', 'skewer',
  'discovered-attack', 'discovered-check', 'double-check', 'trapped', 'removed-defender', 'overloaded', 'attraction',
  'interference', 'in-between-move', 'clearance', 'zugzwang', 'material', 'threat', 'promotion', 'breakthrough',
  'perpetual-check', 'repetition', 'stalemate', 'opposition', 'pawn-square', 'ending', 'king-safety', 'pawn-structure',
  'pawn-break', 'passed-pawn', 'weak-square', 'piece-activity', 'trade', 'tempo',
];

const TYPES = ['allows', 'misses', 'only-move', 'sacrifice'] as const;

/** Each last digit adds to the number that follows it. */
const spell = (numbers: readonly number[]): string =>
  numbers.map((each) => '_'.repeat(Math.floor(each / LAST_DIGIT)) + DIGITS.charAt(each % LAST_DIGIT)).join('');

const read = (digits: string): number[] =>
  (digits.match(/_*[^_]/g) ?? []).map((each) => LAST_DIGIT * (each.length - 1) + DIGITS.indexOf(each.slice(-1)));

/** The order of the generator is no part of the format. */
const sortedMoves = (position: Position): Move[] => [
  ...position.legalMoves().sort((one, other) => one - other),
  NULL_MOVE,
];

/** `before` is the position in which the move was played. */
export function packPoint(before: Position, point: Reason | Praise): string {
  const kinds = 'direction' in point ? (point.motifs ?? [point.kind]) : [];
  const head =
    'direction' in point
      ? [TYPES.indexOf(point.direction), point.material ?? 0, ...kinds.map((kind) => STORED_KINDS.indexOf(kind))]
      : [TYPES.indexOf(point.kind)];
  const line = point.line.map((move, ply) => sortedMoves(before.playAll(point.line.slice(0, ply))).indexOf(move));
  const squares = (brush: Brush): number[] =>
    point.shapes.filter((shape) => shape.brush === brush).flatMap(({ from, to }) => [from, to ?? from]);
  return [head, line, squares('red'), squares('green')].map(spell).join('.').replace(/\.+$/, '');
}

/** `words` are Plyline's own on that move. Absent where the token does not fit the position. */
export function unpackPoint(before: Position, token: string, words: string): Reason | Praise | undefined {
  const [[code = -1, material, ...codes] = [], places = [], red = [], green = []] = token.split('.').map(read);
  const line: Move[] = [];
  for (const place of places) {
    const move = sortedMoves(before.playAll(line))[place];
    if (move === undefined) return undefined;
    line.push(move);
  }
  const type = TYPES[code];
  if (!type || line.length === 0 || [...red, ...green].some((square) => square < 0 || square > 63)) return undefined;
  const shapes = [...shapesIn('red', red), ...shapesIn('green', green)];
  const text = words.replace(/\s+/g, ' ').replace(/^ ?(?:Inaccuracy|Mistake|Blunder)\. /, '');
  if (type === 'only-move' || type === 'sacrifice') return { kind: type, text, line, shapes };
  const motifs = codes.flatMap((each) => STORED_KINDS[each] ?? []);
  const kind = motifs[0] ?? 'evaluation';
  return { kind, direction: type, text, note: text, line, shapes, motifs, ...(material ? { material } : {}) };
}

const shapesIn = (brush: Brush, squares: readonly number[]): Shape[] =>
  squares.flatMap((from, index) => {
    const to = squares[index + 1];
    return index % 2 === 1 || to === undefined ? [] : [to === from ? { brush, from } : { brush, from, to }];
  });
