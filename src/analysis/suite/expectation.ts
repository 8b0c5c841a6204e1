import type { Epd } from '../../chess/fen/epd';
import type { Move } from '../../chess/move';
import { readMove } from '../../chess/notation/read-move';
import { makeSan } from '../../chess/notation/san';
import type { Position } from '../../chess/position';
import { MAX_PERFT_DEPTH } from '../../engine/limits';
import { excerpt, listOf } from '../../text/words';

export interface PerftCount {
  readonly depth: number;
  readonly count: number;
}

/** What an EPD line asks of an engine. All that it states must hold. */
export interface Expectation {
  /** `bm`: play one of these. */
  readonly best: readonly Move[];
  /** `am`: play none of these. */
  readonly avoid: readonly Move[];
  /** `dm N` or `bm #N`: the mover mates in so many moves, or is mated if it is negative. */
  readonly mate?: number;
  /** The Strategic Test Suite's points for each good move. */
  readonly points: ReadonlyMap<Move, number>;
  /** `D1 20`, `D2 400`..., shallowest first. */
  readonly perft: readonly PerftCount[];
}

class BadOperand extends Error {}

export const needsSearch = ({ best, avoid, mate, points }: Expectation): boolean =>
  best.length + avoid.length + points.size > 0 || mate !== undefined;

export function readExpectation({ position, operations }: Epd): Expectation | { readonly error: string } {
  const operands = (opcode: string): string[] =>
    (operations.get(opcode) ?? []).flatMap((operand) => operand.split(/[\s,]+/)).filter((word) => word !== '');
  const isMate = (word: string): boolean => word.startsWith('#');
  try {
    const best = operands('bm').filter((word) => !isMate(word));
    const mate = operands('bm').find(isMate) ?? operands('dm')[0];
    const empty = ['bm', 'am', 'dm'].find((opcode) => operations.has(opcode) && operands(opcode).length === 0);
    if (empty) throw new BadOperand(`${empty} has nothing after it.`);
    return {
      best: best.map((word) => moveOf(position, 'bm', word)),
      avoid: operands('am').map((word) => moveOf(position, 'am', word)),
      mate: mate === undefined ? undefined : distanceOf(mate),
      points: pointsOf(position, operands),
      perft: perftOf(operations),
    };
  } catch (error) {
    if (error instanceof BadOperand) return { error: error.message };
    throw error;
  }
}

function moveOf(position: Position, opcode: string, word: string): Move {
  const read = readMove(position, word);
  if ('error' in read) throw new BadOperand(`${opcode}: ${read.error}`);
  return read.move;
}

function distanceOf(word: string): number {
  if (!/^#?[+-]?[1-9]\d{0,3}$/.test(word)) throw new BadOperand(`"${excerpt(word)}" is not a number of moves to mate.`);
  return Number(word.replace('#', ''));
}

/** The c-opcodes are free comments, so they count as points only if all of them read as such. */
function pointsOf(position: Position, operands: (opcode: string) => string[]): Map<Move, number> {
  const listed = operands('c9').map((move, index) => `${move}=${operands('c8')[index]}`);
  for (const pairs of [listed, operands('c0')]) {
    const points = pairs.flatMap((pair): [Move, number][] => {
      const [, word, worth] = /^(.{2,10})=(\d+)$/.exec(pair) ?? [];
      const read = word === undefined ? undefined : readMove(position, word);
      return read && 'move' in read ? [[read.move, Number(worth)]] : [];
    });
    if (points.length > 0 && points.length === pairs.length) return new Map(points);
  }
  return new Map();
}

function perftOf(operations: Epd['operations']): PerftCount[] {
  const counts = [...operations].flatMap(([opcode, operands]) => {
    if (!/^D\d+$/.test(opcode)) return [];
    const depth = Number(opcode.slice(1));
    const count = operands.join(' ');
    if (depth > MAX_PERFT_DEPTH) throw new BadOperand(`${opcode}: perft goes no deeper than ${MAX_PERFT_DEPTH}.`);
    if (!/^\d+$/.test(count)) throw new BadOperand(`${opcode} needs a count in plain digits, not "${excerpt(count)}".`);
    return [{ depth, count: Number(count) }];
  });
  return counts.sort((a, b) => a.depth - b.depth);
}

const describeMate = (moves: number): string => (moves > 0 ? `mate in ${moves}` : `mated in ${-moves}`);

/** What a search must find: `Nf3 or e4`, `not Qxb2`, `mate in 3`. */
export function describeGoal(position: Position, { best, avoid, mate, points }: Expectation): string {
  const names = (moves: readonly Move[]): string =>
    listOf(
      moves.map((move) => makeSan(position, move)),
      'or',
    );
  const goals = [
    best.length > 0 && names(best),
    avoid.length > 0 && `not ${names(avoid)}`,
    mate !== undefined && describeMate(mate),
  ];
  return goals.filter(Boolean).join(', ') || `a move worth ${Math.max(...points.values())} points`;
}
