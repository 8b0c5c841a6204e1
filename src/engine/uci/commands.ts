import { makeFen } from '../../chess/fen';
import { type Move, makeUci, NULL_MOVE } from '../../chess/move';
import type { Position } from '../../chess/position';
import { UNREACHED_DEPTH } from '../bounds';
import type { SearchRequest } from '../engine';

/** After this many reversible plies the game is drawn anyway, and some engines have short input buffers. */
const MAX_HISTORY = 150;

export interface History {
  readonly start: Position;
  readonly moves: readonly Move[];
}

/** The part of a game in which positions can still repeat. It has no null move, which UCI cannot carry. */
export function recentHistory({ start, moves }: History): History {
  let recent = { start, from: 0 };
  let position = start;
  moves.forEach((move, index) => {
    position = position.play(move);
    const isTooOld = moves.length - index > MAX_HISTORY;
    if (move === NULL_MOVE || position.halfmoves === 0 || isTooOld) recent = { start: position, from: index + 1 };
  });
  return { start: recent.start, moves: moves.slice(recent.from) };
}

export function makePosition({ start, moves }: History, chess960: boolean): string {
  const played = moves.map((move) => makeUci(move, chess960));
  return ['position fen', makeFen(start), ...(played.length > 0 ? ['moves', ...played] : [])].join(' ');
}

export function makeGo({ limits, searchMoves }: SearchRequest, chess960: boolean): string {
  const { depth, nodes, movetimeMs, clock } = limits;
  const fields = {
    // An engine that does not know `nodes` would see no limit at all, and some then answer at once.
    depth: depth ?? (nodes === undefined ? undefined : UNREACHED_DEPTH),
    nodes,
    movetime: movetimeMs,
    wtime: clock?.remainingMs,
    btime: clock?.remainingMs,
    winc: clock?.incrementMs,
    binc: clock?.incrementMs,
    movestogo: clock?.movesToGo,
  };
  const words = Object.entries(fields).flatMap(([key, value]) => (value === undefined ? [] : [key, Math.ceil(value)]));
  if (words.length === 0) words.push('infinite');
  if (searchMoves?.length) words.push('searchmoves', ...searchMoves.map((move) => makeUci(move, chess960)));
  return ['go', ...words].join(' ');
}
