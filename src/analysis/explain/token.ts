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
  let position = before;
  const line = point.line.map((move) => {
    const place = sortedMoves(position).indexOf(move);
    position = position.play(move);
    return place;
  });
  const squares = (brush: Brush): number[] =>
    point.shapes.filter((shape) => shape.brush === brush).flatMap(({ from, to }) => [from, to ?? from]);
  return [head, line, squares('red'), squares('green')].map(spell).join('.').replace(/\.+$/, '');
}

/** The moves at these places, as far as there are such. */
function lineAt(before: Position, places: readonly number[]): Move[] {
  const line: Move[] = [];
  let position = before;
  for (const place of places) {
    const move = sortedMoves(position)[place];
    if (move === undefined || (move === NULL_MOVE && position.inCheck)) break;
    line.push(move);
    position = position.play(move);
  }
  return line;
}

/** `words` are Plyline's own on that move. The line is played out on demand, since a report of many games reads none. */
export function unpackPoint(before: Position, token: string, words: string): Reason | Praise | undefined {
  const [[code = -1, material, ...codes] = [], places = [], red = [], green = []] = token.split('.').map(read);
  const type = TYPES[code];
  if (!type || places.length === 0 || [...red, ...green].some((square) => square < 0 || square > 63)) return undefined;
  const text = words.replace(/\s+/g, ' ').replace(/^ ?(?:Inaccuracy|Mistake|Blunder)\. /, '');
  const motifs = codes.flatMap((each) => STORED_KINDS[each] ?? []);
  const fields =
    type === 'only-move' || type === 'sacrifice'
      ? { kind: type }
      : { kind: motifs[0] ?? 'evaluation', direction: type, note: text, motifs, ...(material ? { material } : {}) };
  let line: Move[] | undefined;
  return {
    ...fields,
    text,
    shapes: [...shapesIn('red', red), ...shapesIn('green', green)],
    get line() {
      line ??= lineAt(before, places);
      return line;
    },
  };
}

const shapesIn = (brush: Brush, squares: readonly number[]): Shape[] =>
  squares.flatMap((from, index) => {
    const to = squares[index + 1];
    return index % 2 === 1 || to === undefined ? [] : [to === from ? { brush, from } : { brush, from, to }];
  });
