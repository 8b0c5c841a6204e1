import { describe, expect, it } from 'vitest';
import { describeWith, plyline } from '../engines';

const MATE_IN_TWO = 'k7/8/2K5/8/8/8/8/7R w - - 0 1';
const json = (...args: string[]): Record<string, unknown> => JSON.parse(plyline([...args, '--json']).out);

describe('analyze', () => {
  it('prints the documented JSON', () => {
    expect(json('analyze', 'position startpos moves f2f3 e7e5 g2g4', '--algorithm', 'minimax', '--depth', '1')).toEqual(
      {
        fen: 'rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2',
        algorithm: 'minimax',
        depth: 1,
        nodes: 31,
        timeMs: expect.any(Number),
        lines: [{ score: { mate: -1 }, uci: ['d8h4'], san: ['Qh4#'] }],
      },
    );
  });

  it('takes a FEN without quotes and prints numbered lines', () => {
    const { status, out } = plyline(['analyze', ...MATE_IN_TWO.split(' '), '--algorithm', 'alphabeta', '--lines', '2']);
    expect(status).toBe(0);
    expect(out).toMatch(/^depth \d, [\d,]+ nodes, [\d,]+ ms\n( +#2 {2}1\. K\w\w K\w\w 2\. R\w\w#\n){2}$/);
  });

  it('reads the position from standard input', () => {
    expect(plyline(['analyze', '-', '--depth', '1'], 'k7/2Q5/1K6/8/8/8/8/8 b - - 0 1\n').out).toBe(
      'Draw by stalemate.\n',
    );
  });

  it('says how a finished game ended', () => {
    const outcome = { reason: 'checkmate', winner: 'black' };
    expect(json('analyze', 'startpos moves f3 e5 g4 Qh4')).toMatchObject({ outcome, lines: [] });
  });

  it('counts dead material as an end, and a repetition as a claim', () => {
    expect(json('analyze', 'k7/8/8/8/8/8/8/KB6 w')).toMatchObject({ outcome: { reason: 'dead-material' }, lines: [] });
    const repeated = json('analyze', `startpos moves ${'Nf3 Nf6 Ng1 Ng8 '.repeat(2)}`, '--depth', '1');
    expect(repeated).toMatchObject({ claimableDraw: 'repetition', lines: [{}] });
  });

  it('refuses an impossible position with its cause', () => {
    const { status, out, err } = plyline(['analyze', '8/8/8/8/8/8/8/K7 w - - 0 1']);
    expect([status, out]).toEqual([1, '']);
    expect(err).toMatch(/^plyline: .*king.*\n$/);
  });

  it('reports a missing engine in one line', () => {
    const err = 'plyline: Cannot start the engine ./absent: there is no such program.\n';
    expect(plyline(['analyze', 'startpos', '--engine', './absent'])).toEqual({ status: 1, out: '', err });
  });

  describeWith('stockfish', (path) => {
    it('analyses with --engine and its options', () => {
      const result = json('analyze', MATE_IN_TWO, '--engine', path, '--engine-option', 'Hash=2', '--depth', '12');
      expect(result).toMatchObject({ depth: 12, lines: [{ score: { mate: 2 } }] });
    });
  });
});

it.each([
  ['', /Usage: plyline/],
  ['anlyze startpos', /unknown command/],
  ['analyze startpos --depth 1.5', /whole number from 0 to 99/],
  ['analyze startpos --algorithm best', /selective, alphabeta, minimax/],
  ['analyze startpos --engine x --algorithm minimax', /Leave out --engine/],
  ['perft startpos', /--depth/],
])('"plyline %s" is wrong usage', (line, message) => {
  const { status, out, err } = plyline(line.split(' ').filter(Boolean));
  expect([status, out]).toEqual([2, '']);
  expect(err).toMatch(message);
});

it('gives help on a subcommand', () => {
  expect(plyline(['analyze', '--help'])).toMatchObject({ status: 0, out: expect.stringContaining('--movetime <MS>') });
});

it('perft prints each move, then the total alone', () => {
  const lines = plyline(['perft', 'startpos', '--depth', '3']).out.trimEnd().split('\n');
  expect([lines.length, lines[0], lines.at(-1)]).toEqual([21, 'a2a3: 380', '8902']);
  expect(plyline(['perft', 'startpos', '--depth', '0']).out).toBe('1\n');
});

it('perft lets a rook off its corner castle', () => {
  expect(plyline(['perft', '4k3/8/8/8/8/8/8/2R1K3 w Q -', '--depth', '1']).out).toContain('e1c1: 1');
});

it('bench visits the same nodes each time', () => {
  const { nodes } = json('bench', '--depth', '5');
  expect(plyline(['bench', '--depth', '5']).out).toMatch(new RegExp(`^${nodes} nodes [1-9]\\d* nps\n$`));
});
