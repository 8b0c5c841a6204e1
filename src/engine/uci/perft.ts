// Perft, the count of move sequences by which move generators are compared.

import { currentPosition, type History } from '../../chess/history';
import { type Move, makeUci, parseUci } from '../../chess/move';
import type { Position } from '../../chess/position';
import { sumOf } from '../../text/aggregate';

/** The count below each first move, under its name in UCI notation. A faulty generator may name a move twice. */
export type Divide = readonly { readonly uci: string; readonly nodes: number }[];

/** One move generator. */
export type Divider = (history: History, depth: number) => Promise<Divide>;

export const totalOf = (divide: Divide): number => sumOf(divide, ({ nodes }) => nodes);

export const makeDivide = (divide: Divide): string[] => divide.map(({ uci, nodes }) => `${uci}: ${nodes}`);

const MOVE_COUNT = /^([a-h][1-8][a-h][1-8][a-z]?)[\s:=-]+(\d+)$/i;
const TOTAL = /^(?:info\s.*\bnodes\s|(?:total|nodes)\D*)?\d+(?:\s|$)/i;

/** Reads a line of an engine's answer to `go perft`. The total ends it. */
export function parseDivideLine(line: string): Divide[number] | 'total' | undefined {
  const [, uci, nodes] = MOVE_COUNT.exec(line) ?? [];
  if (uci) return { uci: uci.toLowerCase(), nodes: Number(nodes) };
  return TOTAL.test(line) ? 'total' : undefined;
}

/** Plyline's own counts, sorted by name. `count` gives the total for a position, and may do so on another thread. */
export async function divide(
  history: History,
  depth: number,
  count: (position: Position, depth: number) => Promise<number> | number,
  chess960 = history.start.isChess960,
): Promise<Divide> {
  const position = currentPosition(history);
  const counts = [];
  for (const move of depth > 0 ? position.legalMoves() : []) {
    counts.push({ uci: makeUci(move, chess960), nodes: await count(position.play(move), depth - 1) });
  }
  return counts.sort((a, b) => (a.uci < b.uci ? -1 : 1));
}

export interface Difference {
  /** From the first position to the one in which the generators disagree. */
  readonly history: History;
  /** Legal moves that the other generator leaves out. */
  readonly missing: readonly string[];
  /** Moves that it gives although they are illegal, or a second time. */
  readonly extra: readonly string[];
}

/**
 * Follows a differing count down to the position whose moves differ. Where the other generator contradicts its own
 * count one ply further on, as a faulty `unmake` does, the result names that position and no move.
 */
export async function findDifference(
  history: History,
  depth: number,
  ours: Divider,
  theirs: Divider,
): Promise<Difference | undefined> {
  if (depth === 0) return undefined;
  const [own, other] = [await ours(history, depth), await theirs(history, depth)];
  const legalMoves = currentPosition(history).legalMoves();
  const counts = new Map<Move | undefined, number>();
  const extra: string[] = [];
  for (const { uci, nodes } of other) {
    const move = parseUci(legalMoves, uci);
    if (move === undefined || counts.has(move)) extra.push(uci);
    else counts.set(move, nodes);
  }
  const missing = own.filter(({ uci }) => !counts.has(parseUci(legalMoves, uci))).map(({ uci }) => uci);
  if (missing.length + extra.length > 0) return { history, missing, extra };

  const wrong = own.find(({ uci, nodes }) => counts.get(parseUci(legalMoves, uci)) !== nodes);
  const move = wrong && parseUci(legalMoves, wrong.uci);
  if (move === undefined) return undefined;
  const next = { start: history.start, moves: [...history.moves, move] };
  return (await findDifference(next, depth - 1, ours, theirs)) ?? { history: next, missing, extra };
}
