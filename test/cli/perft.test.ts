import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { describeWith, plyline } from '../engines';

const KIWIPETE = 'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1';
const folder = mkdtempSync(join(tmpdir(), 'plyline-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** An engine on chess.js, whose list of moves passes through `fault`. */
function engineWith(name: string, fault: string): string {
  const path = join(folder, name);
  const source = `#!${process.execPath}
    const { Chess } = require(${JSON.stringify(require.resolve('chess.js'))});
    let board;
    const moves = () => (${fault})(board.moves({ verbose: true }));
    const below = (move, depth) => {
      if (depth === 1) return 1;
      board.move(move.san);
      const nodes = moves().reduce((sum, next) => sum + below(next, depth - 1), 0);
      board.undo();
      return nodes;
    };
    require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
      if (line === 'uci' || line === 'isready') console.log(line === 'uci' ? 'uciok' : 'readyok');
      if (line === 'quit') process.exit();
      if (line.startsWith('position')) {
        const [fen, played] = line.slice(13).split(' moves ');
        board = new Chess(fen);
        for (const move of played?.split(' ') ?? []) board.move(move);
      }
      if (line.startsWith('go perft')) {
        for (const move of moves()) console.log(move.lan + ': ' + below(move, Number(line.slice(9))));
        console.log('\\nNodes searched: 0');
      }
    });`;
  writeFileSync(path, source, { mode: 0o755 });
  return path;
}

it('prints the counts as JSON', () => {
  const result = JSON.parse(plyline(['perft', 'startpos', '--depth', '3', '--json']).out);
  expect(result).toMatchObject({ depth: 3, nodes: 8902, moves: expect.arrayContaining([{ uci: 'e2e4', nodes: 600 }]) });
});

describe.skipIf(process.platform === 'win32')('another move generator', () => {
  const noEnPassant = engineWith('no-en-passant', '(all) => all.filter((move) => !move.isEnPassant())');

  it('is followed down to the move that it misses', () => {
    const { status, out } = plyline([
      'perft',
      '4k3/3p4/8/4P3/8/8/8/4K3 w - - 0 1',
      '--depth',
      '3',
      '--engine',
      noEnPassant,
    ]);
    expect(status).toBe(1);
    expect(out).toContain('differs in 4k3/8/8/3pP3/8/8/8/3K4 w - d6 0 2');
    expect(out).toContain('moves e1d1 d7d5');
    expect(out).toContain('Missing: e5d6');
  });

  it('has a move named that it gives twice', () => {
    const twice = engineWith('twice', '(all) => all.concat(all.filter((move) => move.isKingsideCastle()))');
    const { out } = plyline(['perft', '4k2r/8/8/8/8/8/8/4K3 w k - 0 1', '--depth', '2', '--engine', twice, '--json']);
    expect(JSON.parse(out)).toMatchObject({
      agrees: false,
      difference: { moves: ['e1d1'], missing: [], extra: ['e8g8'] },
    });
  });

  it('is the one whose counts a suite checks', () => {
    const suite = '4k3/8/8/3pP3/8/8/8/3K4 w - d6 ;D1 7\n4k3/8/8/8/8/8/8/3K4 w - - ;D1 5 ;D2 25';
    expect(plyline(['epd', '-', '--engine', noEnPassant], suite)).toMatchObject({
      status: 1,
      out: expect.stringMatching(/expected D1 7, found D1 6\n.*\nSolved 1 of 2/),
    });
    expect(plyline(['epd', '-'], suite).status).toBe(0);
    const missing = plyline(['epd', '-', '--engine', join(folder, 'absent')], suite);
    expect(missing).toMatchObject({ status: 1, out: '', err: expect.stringContaining('no such program') });
  });
});

describeWith('stockfish', (path) => {
  it('agrees on every count', () => {
    const { status, out } = plyline(['perft', KIWIPETE, '--depth', '3', '--engine', path, '--json']);
    expect([status, JSON.parse(out)]).toMatchObject([0, { nodes: 97_862, agrees: true }]);
  });
});
