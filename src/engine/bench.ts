import { parsePositionText } from '../chess/fen/position-text';
import type { Engine, SearchRequest } from './engine';

/** Openings, middlegames and endings, quiet and sharp. Changing the list changes every recorded node count. */
const BENCH_POSITIONS: readonly string[] = [
  'startpos',
  'startpos moves e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be3 e5 Nb3 Be6 f3 Be7 Qd2 O-O O-O-O Nbd7',
  'startpos moves d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 Be7 e3 c6 Bd3 Nbd7 Qc2 O-O Nge2 Re8',
  'startpos moves d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6 d5 Ne7 Ne1 Nd7 Be3 f5 f3 f4 Bf2 g5',
  'startpos moves e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nxe4 d4 Nd6 Bxc6 dxc6 dxe5 Nf5 Qxd8 Kxd8',
  'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1',
  '2r2rk1/pp2qppp/2n1p3/3n4/3P4/P2Q1N2/1P3PPP/1BR2RK1 b - - 0 18',
  '8/5pk1/R5p1/P6p/7P/r5P1/5PK1/8 w - - 0 40',
  '8/1p3k2/p1n2p2/3p2p1/3P2P1/1P2BP2/P4K2/8 w - - 0 36',
  '8/pp3kp1/4p2p/3pP2P/3P2P1/2P1K3/P7/8 w - - 0 33',
];

export interface BenchResult {
  readonly nodes: number;
  readonly timeMs: number;
}

export const nodesPerSecond = ({ nodes, timeMs }: BenchResult): number =>
  Math.round((nodes * 1000) / Math.max(1, timeMs));

/** Searches each position from a cleared table. On one thread the node count is a fingerprint of the search. */
export async function runBench(
  engine: Engine,
  settings: Pick<SearchRequest, 'limits' | 'algorithm'>,
): Promise<BenchResult> {
  const total = { nodes: 0, timeMs: 0 };
  for (const text of BENCH_POSITIONS) {
    const position = parsePositionText(text);
    if ('error' in position) throw new Error(position.error);
    const { nodes, timeMs } = await engine.search({
      start: position.start,
      moves: position.moves,
      ...settings,
      fresh: true,
    });
    total.nodes += nodes;
    total.timeMs += timeMs;
  }
  return total;
}
