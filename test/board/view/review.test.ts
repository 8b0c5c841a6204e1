import { describe, expect, it } from 'vitest';
import type { MoveReview } from '../../../src/analysis/review';
import type { GameMove } from '../../../src/board/protocol';
import { parseUciLine } from '../../../src/board/view/notation';
import { parseShapes } from '../../../src/pgn/commands';
import type { MoveNode } from '../../../src/pgn/game';
import { parseGame } from '../../../src/pgn/read/parse';
import { storedReview } from '../../analysis/stored-review';
import { MemoryBoard } from '../memory-board';

const GAME =
  '1. e4 {[%eval 0.2]} e5 {[%eval 0.2]} 2. Bc4!? {[%eval 0.1]} Nc6 {[%eval 0.1]} 3. Qh5 {[%eval 0.0]} Nf6?! {[%eval 0.8]} 4. Qxf7# 1-0';

const movesOf = ({ view }: MemoryBoard): GameMove[] =>
  (view.game?.blocks ?? []).flatMap((block) =>
    block.kind === 'pair' ? [block.white ?? [], block.black ?? []].flat() : [],
  );

/** A search finds 3... Nf6 a blunder, where the file has an inaccuracy, and praises 3. Qh5. */
async function reviewed(): Promise<MemoryBoard> {
  const game = parseGame(GAME);
  const line = (index: number, uci: string) =>
    parseUciLine((game.mainLine.moves[index] as MoveNode).before, uci.split(' ')) ?? [];
  const found: Record<number, Partial<MoveReview>> = {
    4: { praise: { kind: 'only-move', text: 'The only move.', line: line(4, 'd1h5'), shapes: [] } },
    5: {
      score: { mate: 1 },
      verdict: 'blunder',
      better: line(5, 'g7g6 h5f3'),
      reason: {
        kind: 'mate',
        direction: 'allows',
        text: 'Allows mate.',
        line: line(5, 'g8f6 h5f7'),
        shapes: parseShapes('Rh5f7'),
      },
    },
  };
  const board = await MemoryBoard.open(GAME);
  const read = storedReview(game);
  board.review = { ...read, source: 'search', moves: read.moves.map((move, index) => ({ ...move, ...found[index] })) };
  await board.send({ type: 'review' });
  return board;
}

describe('a reviewed game', () => {
  it("has one verdict for a move in the list, the counts, the graph and Retry, with the author's glyph apart", async () => {
    const board = await reviewed();
    expect(
      movesOf(board).map(({ san, judged, written }) => `${san}${judged?.symbol ?? ''}${written ? `[${written}]` : ''}`),
    ).toEqual(['e4', 'e5', 'Bc4[!?]', 'Nc6', 'Qh5!', 'Nf6??[?!]', 'Qxf7#']);
    const { sides, points = [], turningPoints } = board.view.review ?? {};
    expect(sides?.black).toMatchObject({ inaccuracy: 0, mistake: 0, blunder: 1 });
    expect(points.filter(({ tone }) => tone).map(({ label, tone }) => `${label} ${tone}`)).toEqual([
      '3. Qh5!: 0.00 good',
      '3... Nf6??: #1 blunder',
    ]);
    expect(turningPoints).toMatchObject([{ move: '3... Nf6??', id: GAME.indexOf('Nf6') }]);
    await board.send({ type: 'retry', color: 'black' });
    expect([board.view.exercise?.detail, board.view.position.judgement]).toEqual([
      '3... Nf6 was a blunder.',
      undefined,
    ]);
  });

  it("shows an author's glyph once where the review agrees", async () => {
    expect(movesOf(await MemoryBoard.open(GAME))[5]).toEqual(
      expect.not.objectContaining({ written: expect.anything() }),
    );
  });

  it('draws the point of a reason without writing it, and steps into its lines', async () => {
    const board = await reviewed();
    await board.click('Nf6');
    expect(board.view.position).toMatchObject({
      shapes: [],
      judgement: {
        title: '3... Nf6?? Blunder.',
        text: 'Allows mate.',
        better: '3... g6',
        shapes: [{ from: 'h5', to: 'f7', brush: 'red' }],
      },
    });
    await board.here({ type: 'show-punishment' });
    expect(board.move).toBe('4. Qxf7#');
    await board.click('Nf6');
    await board.here({ type: 'show-better' });
    expect([board.view.position.explored, board.text]).toMatchObject([
      { ply: 1, moves: [{ san: 'g6' }, { san: 'Qf3' }] },
      GAME,
    ]);
  });
});

describe("other programs' scores", () => {
  it("gives each engine of a match its own, from White's side", async () => {
    const board = await MemoryBoard.open(
      '1. e4 {+0.31/18 2.1s} e5 {-0.20/17 1.9s} 2. Nf3 {+0.40/19 2.0s} Nc6 {+0.10/18 2.2s} *',
    );
    expect(movesOf(board).map(({ score }) => score)).toEqual(['+0.31', '+0.20', '+0.40', '-0.10']);
    expect(board.view.review).toMatchObject({ isEngineMatch: true, points: { length: 4 } });
    expect(board.view.game?.blocks.map(({ kind }) => kind)).toEqual(['pair', 'pair']);
  });

  it("reads ChessBase's", async () => {
    const board = await MemoryBoard.open('{[%evp 0,3,15,30,25,40]} 1. e4 e5 2. Nf3 *');
    expect([board.view.review?.isEngineMatch, movesOf(board).map(({ score }) => score)]).toEqual([
      false,
      ['+0.30', '+0.25', '+0.40'],
    ]);
  });
});
