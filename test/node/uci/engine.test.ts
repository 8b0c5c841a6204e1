import { afterAll, expect, it } from 'vitest';
import { isCastling, NULL_MOVE } from '../../../src/chess/move';
import { clampedCentipawns } from '../../../src/chess/score';
import type { Analysis, Limits, SearchRequest } from '../../../src/engine/engine';
import { UciEngine } from '../../../src/node/uci/engine';
import { describeWith, firstMoves, game, movesOf } from '../../engines';

const QUEENS_OUT = 'rnb1kbnr/pppp1ppp/8/4p1Q1/4P3/7q/PPPP1PPP/RNB1KBNR b KQkq - 0 1';
const BLACK_MATES = 'startpos moves f3 e5 g4';
const MAY_CASTLE_960 = '4rkr1/4p1p1/8/8/8/8/8/1K4R1 w G - 0 1';

for (const name of ['stockfish', 'ethereal-chess', 'toga2']) {
  describeWith(name, (path) => {
    const engine = new UciEngine({ path, hashMb: 8 });
    const search = (text: string, limits: Limits, more: Partial<SearchRequest> = {}): Promise<Analysis> =>
      engine.search({ ...game(text), limits, ...more });
    afterAll(() => engine.dispose());

    it("turns scores and mates to White's side", async () => {
      const queenUp = await search('4k3/3q4/8/8/8/8/4P3/4K3 b - - 0 1', { depth: 6 });
      expect(clampedCentipawns(queenUp.lines[0]?.score ?? { cp: 0 })).toBeLessThan(-300);
      const mate = await search(BLACK_MATES, { depth: 6 });
      expect(mate.lines[0]?.score).toEqual({ mate: -1 });
      expect(firstMoves(mate.lines)).toEqual(['d8h4']);
    });

    it('gives several different lines, best first, at each depth once', async () => {
      const depths: Analysis[] = [];
      const request = { ...game('startpos moves e4'), limits: { depth: 7 }, lines: 3 };
      const last = await engine.search(request, { onDepth: (analysis) => depths.push(analysis) });
      // Toga ends depth 6 with nothing but bounds, which are no result.
      expect(depths.map(({ depth }) => depth).filter((depth) => depth !== 6)).toEqual([1, 2, 3, 4, 5, 7]);
      expect(last.depth).toBe(7);
      for (const { lines } of depths) {
        expect(new Set(firstMoves(lines)).size).toBe(3);
        const scores = lines.map(({ score }) => clampedCentipawns(score));
        expect(scores).toEqual(scores.toSorted((a, b) => a - b));
      }
    });

    it('gives no more lines than there are moves', async () => {
      const { lines } = await search('7k/8/8/8/8/8/r7/7K w - - 0 1', { depth: 3 }, { lines: 5 });
      expect(firstMoves(lines)).toEqual(['h1g1']);
    });

    it('reaches a node limit and stops there, the same way each time', async () => {
      const once = (): Promise<Analysis> => search('startpos', { nodes: 20_000 }, { fresh: true });
      const [first, second] = await Promise.all([once(), once()]);
      expect(first.nodes).toBeGreaterThanOrEqual(20_000);
      expect(first.nodes).toBeLessThan(200_000);
      expect(second.lines).toEqual(first.lines);
    });

    it('answers each of a run of stopped searches for its own position', async () => {
      const texts = ['startpos', 'startpos moves e4', 'startpos moves e4 e5', 'startpos moves e4 e5 Nf3'];
      const signal = AbortSignal.abort();
      const results = await Promise.all(texts.map((text) => engine.search({ ...game(text), limits: {} }, { signal })));
      results.forEach(({ lines }, index) => {
        expect(movesOf(texts[index] ?? '', ...firstMoves(lines))).toHaveLength(1);
      });
    });

    it('keeps to searchMoves', async () => {
      const searchMoves = movesOf(QUEENS_OUT, 'a7a6', 'h3h2');
      const { lines } = await search(QUEENS_OUT, { depth: 5 }, { searchMoves, lines: 2 });
      expect(firstMoves(lines).toSorted()).toEqual(['a7a6', 'h3h2']);
    });

    it('searches after a null move', async () => {
      const { start, moves } = game('startpos moves e4 e5 Bc4 a6 Qf3');
      const { lines } = await engine.search({ start, moves: [...moves, NULL_MOVE], limits: { depth: 5 } });
      expect(lines[0]?.score).toEqual({ mate: 1 });
    });

    it('says how a finished game ended', async () => {
      const outcome = { reason: 'checkmate', winner: 'black' };
      expect(await search(`${BLACK_MATES} Qh4`, { depth: 5 })).toMatchObject({ lines: [], outcome });
    });

    it('plays Chess960, or says that it cannot', async () => {
      const result = search(MAY_CASTLE_960, { depth: 4 }, { lines: 30 });
      if (name === 'toga2') await expect(result).rejects.toThrow(/does not play Chess960/);
      else expect((await result).lines.filter(({ moves: [move] }) => move && isCastling(move))).toHaveLength(1);
    });
  });
}
