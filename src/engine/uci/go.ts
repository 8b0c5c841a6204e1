import { type Move, parseUci } from '../../chess/move';
import type { Position } from '../../chess/position';
import type { Limits } from '../engine';
import { clamp, MAX_DEPTH, MAX_PERFT_DEPTH, MAX_TIME_MS } from '../limits';
import { wordsOf } from './option';

/** A `go` command, as the built-in engine understands it. */
export interface GoCommand {
  readonly limits: Limits;
  readonly searchMoves?: readonly Move[];
  /** Ends the search once it has a mate in this many moves. */
  readonly mate?: number;
  /** Counts the move sequences of this length, in place of a search. */
  readonly perft?: number;
  /** The best move must be held back until `stop`, even if the search ends by itself. */
  readonly waitsForStop: boolean;
}

/** `go mate N` gives up at this many times the mate's length in plies, unless it has a limit of its own. */
const MATE_DEPTH_FACTOR = 2;
const LEAST_MATE_DEPTH = 22;

export const endsByItself = ({ limits, perft, waitsForStop }: GoCommand): boolean =>
  !waitsForStop && [perft, ...Object.values(limits)].some((limit) => limit !== undefined);

/** Unknown words and unusable values are skipped, as the protocol asks. */
export function parseGo(line: string, position: Position): GoCommand {
  const words = wordsOf(line);
  const numberAfter = (key: string, min: number, max = MAX_TIME_MS): number | undefined => {
    const value = words.includes(key) ? Number(words[words.indexOf(key) + 1]) : Number.NaN;
    return Number.isFinite(value) ? clamp(Math.floor(value), min, max) : undefined;
  };
  const side = position.turn === 'white' ? 'w' : 'b';
  const remainingMs = numberAfter(`${side}time`, 1);
  const incrementMs = numberAfter(`${side}inc`, 0) ?? 0;
  const movesToGo = numberAfter('movestogo', 0) || undefined;
  const waitsForStop = words.includes('infinite') || words.includes('ponder');
  const limits = {
    depth: numberAfter('depth', 1, MAX_DEPTH),
    nodes: numberAfter('nodes', 1, Number.MAX_SAFE_INTEGER),
    movetimeMs: numberAfter('movetime', 1),
    clock: remainingMs === undefined ? undefined : { remainingMs, incrementMs, movesToGo },
  };
  const mate = numberAfter('mate', 1);
  if (mate && Object.values(limits).every((limit) => limit === undefined)) {
    limits.depth = clamp(MATE_DEPTH_FACTOR * 2 * mate, LEAST_MATE_DEPTH, MAX_DEPTH);
  }
  return {
    limits: words.includes('infinite') ? {} : limits,
    searchMoves: searchMovesOf(words, position),
    mate,
    perft: numberAfter('perft', 1, MAX_PERFT_DEPTH),
    waitsForStop,
  };
}

function searchMovesOf(words: readonly string[], position: Position): Move[] | undefined {
  if (!words.includes('searchmoves')) return undefined;
  const legalMoves = position.legalMoves();
  const named = words.slice(words.indexOf('searchmoves') + 1).flatMap((word) => parseUci(legalMoves, word) ?? []);
  return named.length > 0 ? [...new Set(named)] : undefined;
}
