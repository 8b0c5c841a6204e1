import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, describe, expect, it } from 'vitest';
import { CLI_PATH, type Dialogue, describeWith, movesOf, plyline, talkTo } from '../engines';

const MATE_IN_ONE = 'k7/8/1K6/8/8/8/8/7R w - - 0 1';

describe('plyline uci', () => {
  const engine: Dialogue = talkTo(process.execPath, [CLI_PATH, 'uci']);
  const go = (...lines: string[]): Promise<string[]> => {
    engine.send(...lines);
    return engine.until(/^bestmove/);
  };
  const bestMove = async (...lines: string[]): Promise<string> => (await go(...lines)).at(-1)?.split(' ')[1] ?? '';

  beforeEach(async () => {
    const defaults = ['MultiPV value 1', 'UCI_Chess960 value false', 'Threads value 1', 'Algorithm value selective'];
    engine.send(...defaults.map((option) => `setoption name ${option}`), 'ucinewgame', 'position startpos', 'isready');
    expect(await engine.until(/^readyok/)).toEqual(['readyok']);
  });
  afterAll(() => engine.kill());

  it('names itself and its options', async () => {
    engine.send('uci');
    const text = (await engine.until(/^uciok/)).join('\n');
    expect(text).toMatch(/^id name Plyline \d/);
    for (const name of ['Hash', 'Threads', 'MultiPV', 'UCI_Chess960'])
      expect(text).toContain(`option name ${name} type`);
  });

  it.each([
    'depth 3',
    'nodes 500',
    'movetime 20',
    'wtime 200 btime 99999 winc 0 binc 0',
    'wtime -5 btime 0 movestogo 1',
  ])('plays a legal move after go %s', async (limit) =>
    expect(movesOf('startpos', await bestMove(`go ${limit}`))).toHaveLength(1),
  );

  it("scores from the mover's side, and ends go mate at the mate", async () => {
    const lines = await go('position startpos moves f2f3 e7e5 g2g4', 'go mate 1');
    expect(lines.at(-2)).toMatch(/^info depth \d+ multipv 1 score mate 1 nodes \d+ nps \d+ time \d+ pv d8h4$/);
    expect(lines.at(-1)).toBe('bestmove d8h4');
  });

  it('holds its move in go infinite until stop, and answers isready meanwhile', async () => {
    engine.send('setoption name Algorithm value minimax', `position fen ${MATE_IN_ONE}`, 'go infinite');
    await engine.until(/score mate 1/);
    engine.send('isready');
    expect(await engine.until(/^readyok/)).toEqual(['readyok']);
    expect(await bestMove('stop')).toBe('h1h8');
  });

  it('gives several lines among searchmoves, on two threads', async () => {
    const options = ['setoption name multipv value 3', 'setoption name Threads value 2'];
    const lines = await go(...options, 'go searchmoves a2a3 h2h4 depth 5');
    const deepest = lines.slice(-3, -1).map((line) => /^info depth 5 multipv (\d) .* pv (\w+)/.exec(line));
    expect(deepest.map((match) => match?.[1])).toEqual(['1', '2']);
    expect(deepest.map((match) => match?.[2]).sort()).toEqual(['a2a3', 'h2h4']);
  });

  it('writes castling as king takes rook in Chess960 only', async () => {
    const position = 'position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1';
    expect(await bestMove(position, 'go depth 1 searchmoves e1g1')).toBe('e1g1');
    expect(await bestMove('setoption name UCI_Chess960 value true', 'go depth 1 searchmoves e1h1')).toBe('e1h1');
  });

  it('reads X-FEN castling rights in Chess960', async () => {
    const lines = ['setoption name UCI_Chess960 value true', 'position fen 4k3/8/8/8/8/8/8/2R1K3 w Q - 0 1'];
    expect(await bestMove(...lines, 'go depth 1 searchmoves e1c1')).toBe('e1c1');
  });

  it('searches the same way after each ucinewgame', async () => {
    const search = async (): Promise<string[]> =>
      (await go('ucinewgame', 'go nodes 5000')).map((line) => line.replace(/nps \d+ time \d+/, ''));
    expect(await search()).toEqual(await search());
  });

  it('has no move in a finished game, or after a position that it cannot read', async () => {
    expect(await go(`position fen ${MATE_IN_ONE} moves h1h8`, 'go depth 1')).toEqual([
      'info depth 0 score mate 0',
      'bestmove 0000',
    ]);
    expect(await go('position startpos moves e2e5', 'go depth 1')).toEqual([
      expect.stringMatching(/^info string .*e2e5/),
      'bestmove 0000',
    ]);
  });

  it('explains what it cannot use, and skips unknown words before a command', async () => {
    engine.send('', 'hello', 'setoption name Hash value 0', 'setoption name Colour value red', 'stop', 'joho  isready');
    expect(await engine.until(/^readyok/)).toEqual([
      'info string Unknown command "hello".',
      'info string Hash must be a whole number from 1 to 1024.',
      'info string There is no option "Colour".',
      'readyok',
    ]);
  });
});

it('quits in the middle of a search', async () => {
  const engine = talkTo(process.execPath, [CLI_PATH, 'uci']);
  engine.send('go depth 90', 'quit');
  expect(await engine.exit).toBe(0);
});

it('finishes a limited search at the end of its input, and stops an endless one', () => {
  const { status, out } = plyline(['uci'], 'position startpos\r\ngo depth 6\r\ngo infinite\r\n');
  expect(status).toBe(0);
  expect(out).toMatch(/info depth 6 .*\nbestmove .*\n(info .*\n)+bestmove .*\n$/);
});

it('finishes a piped go mate', () => {
  const { out } = plyline(['uci'], 'position fen r5rk/5p1p/5R2/4B3/8/8/7P/7K w - - 0 1\ngo mate 3\n');
  expect(out).toMatch(/score mate 3 .*\nbestmove f6a6/);
});

it('answers go perft, d and eval as Stockfish does', () => {
  const { out } = plyline(
    ['uci'],
    'position startpos moves e2e4 f7f6 d1h5\nd\neval\nposition startpos\ngo perft 3\nquit\n',
  );
  expect(out).toContain('5  .  .  .  .  .  .  .  Q\n');
  expect(out).toContain('Fen: rnbqkbnr/ppppp1pp/5p2/7Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 1 2\nCheckers: h5\n');
  expect(out).toMatch(/^Final evaluation: [+-]?\d+\.\d\d \(white side\)$/m);
  expect(out).toContain('\ne2e4: 600\n');
  expect(out).toMatch(/\n\nNodes searched: 8902\n\n$/);
});

it('repeats no escape sequence', () => {
  const { out } = plyline(['uci'], '\x1b]0;x\x07\nsetoption name \x1b[2J value 1\n');
  expect(out.trimEnd().split('\n')).toEqual(Array(2).fill(expect.stringMatching(/^info string \P{Cc}+$/u)));
});

describeWith('polyglot', (path) => {
  it('plays through the xboard adapter', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'plyline-'));
    writeFileSync(join(folder, 'engine'), `#!/bin/sh\nexec "${process.execPath}" "${CLI_PATH}" uci\n`, { mode: 0o755 });
    const board = talkTo(path, ['-noini', '-ec', './engine'], folder);
    board.send('xboard', 'protover 2');
    expect((await board.until(/done=1/)).join('\n')).toContain('myname="Plyline');
    board.send('new', 'force', 'usermove f2f3', 'usermove e7e5', 'usermove g2g4', 'sd 4', 'go');
    expect(await board.until(/^0-1/)).toContain('move d8h4');
    board.send('quit');
    await board.exit;
    rmSync(folder, { recursive: true });
  });
});
