// A reason or a praise as a few characters, for the mark. A reopened game then draws what the search drew.
//
// A token is `HEAD.LINE.RED.GREEN.VERDICT`, in the digits of base64url. The head has the direction, the material and the
// kinds. A move is its place among the legal moves, and a shape is two squares. The best move follows the verdict.

import { type Move, NULL_MOVE } from '../../chess/move';
import type { Position } from '../../chess/position';
import type { Brush, Shape } from '../../pgn/commands';
import { VERDICTS, type Verdict } from '../verdict';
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

function read(digits: string): number[] {
  const numbers: number[] = [];
  for (let at = 0, sum = 0; at < digits.length; at++) {
    const digit = DIGITS.indexOf(digits.charAt(at));
    sum += digit;
    if (digit === LAST_DIGIT) continue;
    numbers.push(sum);
    sum = 0;
  }
  return numbers;
}

/** The order of the generator is no part of the format. */
const sortedMoves = (position: Position): Move[] => [
  ...position.legalMoves().sort((one, other) => one - other),
  NULL_MOVE,
];

export interface Judgement {
  readonly verdict: Verdict;
  readonly best: Move;
}

/** `before` is the position in which the move was played. */
export function packPoint(before: Position, point: Reason | Praise, judgement?: Judgement): string {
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
  const verdict = judgement ? [VERDICTS.indexOf(judgement.verdict), sortedMoves(before).indexOf(judgement.best)] : [];
  return [head, line, squares('red'), squares('green'), verdict].map(spell).join('.').replace(/\.+$/, '');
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

export function unpackJudgement(before: Position, token: string): Judgement | undefined {
  const [code = -1, place = -1] = read(token.split('.')[4] ?? '');
  const verdict = VERDICTS[code];
  const best = verdict && sortedMoves(before)[place];
  return verdict && best !== undefined ? { verdict, best } : undefined;
}

/** `words` are Plyline's own on that move, on one line. */
export function unpackPoint(before: Position, token: string, words: string): Reason | Praise | undefined {
  const [[code = -1, material, ...codes] = [], places = [], red = [], green = []] = token.split('.').map(read);
  const type = TYPES[code];
  if (!type || places.length === 0 || red.concat(green).some((square) => square < 0 || square > 63)) return undefined;
  const text = words.replace(/^(?:Inaccuracy|Mistake|Blunder)\. /, '');
  const point = {
    text,
    shapes: shapesIn('red', red).concat(shapesIn('green', green)),
    // Played out on demand, since a report of many games reads none.
    get line() {
      return lineAt(before, places);
    },
  };
  if (type === 'only-move' || type === 'sacrifice') return Object.assign(point, { kind: type });
  const motifs = codes.map((each) => STORED_KINDS[each]).filter((kind) => kind !== undefined);
  const kind = motifs[0] ?? 'evaluation';
  return Object.assign(point, { kind, direction: type, note: text, motifs, material: material || undefined });
}

function shapesIn(brush: Brush, squares: readonly number[]): Shape[] {
  const shapes: Shape[] = [];
  for (let at = 1; at < squares.length; at += 2) {
    const [from, to] = [squares[at - 1] as number, squares[at] as number];
    shapes.push(to === from ? { brush, from } : { brush, from, to });
  }
  return shapes;
}
