import { describe, expect, it } from 'vitest';
import { plyline } from '../engines';

const { explain } = require('../../dist/index.js');

const SCHOLAR = 'startpos moves e4 e5 Bc4 Nc6 Qh5';
const run = (...args: string[]) => plyline(['explain', ...args, '--nodes', '20000']);

describe('explain', () => {
  it('prints the documented JSON, which the library returns too', async () => {
    const printed = JSON.parse(run(SCHOLAR, '--move', 'Nf6', '--json').out);
    expect(printed).toMatchObject({
      fen: 'r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3',
      score: { cp: expect.any(Number) },
      text: expect.stringContaining('Material is level.'),
      best: { san: expect.any(Array), text: expect.stringContaining('stops the mate') },
      threat: { san: ['Qxf7#'], text: 'White threatens mate with 4. Qxf7#.' },
      move: { san: 'Nf6', score: { mate: 1 }, verdict: 'blunder', reason: { kind: 'mate', san: ['Nf6', 'Qxf7#'] } },
    });
    expect(printed.facts[0]).toEqual({ kind: 'level-material', text: 'Material is level.', squares: [] });
    expect(await explain(SCHOLAR, { move: 'Nf6', nodes: 20_000 })).toEqual(printed);
  });

  it('gives the refutation of a move that also misses something', () => {
    const fen = 'r1bk1b1r/pp1pq2p/5p2/2p1n1BQ/2Bp4/2P5/PP3PPP/RN2R1K1 w - - 2 13';
    expect(JSON.parse(run(fen, '--move', 'cxd4', '--json').out).move.reason.san.slice(0, 2)).toEqual(['cxd4', 'Nf3+']);
  });

  it('finds nothing wrong with a good move', () => {
    expect(run('startpos', '--move', 'Nf3').out).toMatch(/^Move {4}Nf3 \([^,]+\): .*Develops the knight/m);
  });

  it('says how a finished game ended', () => {
    expect(run(`${SCHOLAR} Nf6 Qxf7#`).out).toBe('Result  White wins by checkmate.\n');
  });

  it('refuses an illegal move and a search of no depth', () => {
    expect(run('startpos', '--move', 'e5')).toMatchObject({ status: 1, out: '', err: expect.stringContaining('e5') });
    expect(run('startpos', '--depth', '0').status).toBe(2);
  });
});
