import fc from 'fast-check';
import { parsePositionText } from '../../src/chess/fen/position-text';

export const KIWIPETE = 'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1';

const STARTS = ['startpos', KIWIPETE, '4k3/1P1p1p2/8/2P1P3/1p1p4/8/2P1P1p1/4K3 w - - 0 1'];

/** A FEN or `startpos`, and moves in UCI notation. */
export function gameOf(fen: string, line = '') {
  const parsed = parsePositionText(line ? `position ${fen === 'startpos' ? fen : `fen ${fen}`} moves ${line}` : fen);
  if ('error' in parsed) throw new Error(parsed.error);
  return { start: parsed.start, moves: parsed.moves };
}

export const positionOf = (fen: string) => gameOf(fen).start;

/** Games of random legal moves, rich in castling, en passant and promotions. `positions` includes the start. */
export const randomGames = (maxLength: number, starts = STARTS) =>
  fc.tuple(fc.constantFrom(...starts), fc.array(fc.nat(), { maxLength, size: 'max' })).map(([fen, choices]) => {
    const start = positionOf(fen);
    const positions = [start];
    const moves = [];
    for (const choice of choices) {
      const legal = positions.at(-1).legalMoves();
      if (legal.length === 0) break;
      moves.push(legal[choice % legal.length]);
      positions.push(positions.at(-1).play(moves.at(-1)));
    }
    return { start, moves, positions };
  });
