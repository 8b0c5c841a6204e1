import { makeFen } from '../../chess/fen/fen';
import type { History } from '../../chess/history';
import { makeUci } from '../../chess/move';
import type { SearchRequest } from '../engine';
import { UNREACHED_DEPTH } from '../limits';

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
