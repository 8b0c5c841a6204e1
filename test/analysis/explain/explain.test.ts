import { describe, expect, test } from 'vitest';
import { explainError } from '../../../src/analysis/explain/explain';
import { isTactical, type ReasonKind } from '../../../src/analysis/explain/reason';
import { packPoint, unpackPoint } from '../../../src/analysis/explain/token';
import { positionOf } from '../../../src/chess/fen/fen';
import { makeNumberedLine, makeSanLine } from '../../../src/chess/notation/san';
import { drawn, type Line, noProbe, written } from './evidence';

const evidenceOf = (board: string, played: string, better: Line, reply: Line) =>
  written(`${board} w - - 0 1`, played, better, reply);

const explain = (...given: Parameters<typeof evidenceOf>) => explainError(evidenceOf(...given), noProbe);

describe('from the lines alone', () => {
  // biome-ignore format: one case to a row
  test.each<[ReasonKind, string, string, string, Line, Line]>([
    ['back-rank', 'Leaves e1 unguarded, and allows a back-rank mate in 1: 1... Re1#.', '4r1k1/5ppp/8/8/8/8/5PPP/R5K1', 'Ra7', [20, 'h3'], [{ mate: -1 }, 'Re1#']],
    ['mate', 'Misses a smothered mate in 2: 1. Qg8+ Rxg8 2. Nf7#.', '4r2k/6pp/7N/8/2Q5/8/6PP/7K', 'h3', [{ mate: 2 }, 'Qg8+ Rxg8 Nf7#'], [400, 'gxh6']],
    ['hanging', 'Hangs the rook on a4: 1... Bxa4.', '4b1k1/8/8/8/8/8/7P/R5K1', 'Ra4', [150, 'Kf2'], [-150, 'Bxa4 Kf2']],
    ['hanging', 'Hangs the bishop on h7, and gets only a pawn for it: 1... Kxh7.', 'rr4k1/7p/8/8/8/3B4/P7/R1R3K1', 'Bxh7+', [400, 'a4'], [100, 'Kxh7']],
    ['hanging', 'Leaves the knight on d4 hanging, as the c-pawn no longer guards it: 1... Rxd4.', 'r2r2k1/p7/1n6/8/3N4/2P5/8/RR4K1', 'c4', [20, 'Kf2'], [-400, 'Rxd4 Kf2']],
    ['hanging', 'Leaves the rook on d2 hanging, as the other rook no longer guards it: 1... Rxd2. A draw becomes a loss.', 'r2r2k1/pp3pp1/7p/8/8/8/PP1R1PPP/3R2K1', 'Re1', [0, 'h3'], [-600, 'Rxd2 h3']],
    ['hanging', 'Hangs the pawn on e4: 1... dxe4.', 'r1b1kbnr/ppp2ppp/3q4/3p4/8/2P2N2/PP2PPPP/RNBQKB1R', 'e4', [0, 'g3'], [-120, 'dxe4 Qxd6 Bxd6 Nd4']],
    ['hanging', 'Misses taking the knight on d5: 1. Rxd5.', 'rr4k1/p7/8/3n4/8/8/P7/R2R1BK1', 'Kf2', [400, 'Rxd5 Kf7'], [20, 'Nf6']],
    ['fork', 'Loses a rook to a knight fork of king and rook: 1... Ne2+ 2. Kf2 Nxc1.', '6k1/p7/8/8/3n4/8/7P/R5K1', 'Rc1', [100, 'Kf2'], [-400, 'Ne2+ Kf2 Nxc1']],
    ['fork', 'Misses a knight fork of king and rook, which wins a rook: 1. Ne7+ Kf7 2. Nxc8.', '2r3k1/8/8/3N4/8/8/P7/6K1', 'Kf2', [400, 'Ne7+ Kf7 Nxc8'], [-100, 'Kf7']],
    ['skewer', 'Loses the queen to a skewer of king and queen: 1... Re8+ 2. Kd4 Rxe1. A win becomes a loss.', 'r6k/8/8/8/8/3K4/8/4Q3', 'Ke4', [600, 'Qe5+ Kg8'], [-600, 'Re8+ Kd4 Rxe1']],
    ['pin', 'Loses a knight, as the knight on e4 is pinned against the king: 1... f5 2. Kd2 fxe4.', '4r1k1/5p2/8/8/8/2NP4/8/R3K3', 'Ne4', [100, 'Kd2'], [-150, 'f5 Kd2 fxe4 Kc3']],
    ['pin', 'Loses a knight, as the pawn on e3 is pinned against the king: 1... Qxd4.', '3qr1k1/8/8/8/8/4PN2/8/R3K3', 'Nd4', [-100, 'Kf2'], [-600, 'Qxd4 Rd1 Qa4']],
    ['discovered-attack', 'Allows a discovered attack, which costs the queen and a pawn for a bishop: 1... Bxh2+ 2. Kxh2 Rxd4.', '3r2k1/8/3b4/8/Q7/8/6PP/6K1', 'Qd4', [100, 'Qb3+ Kf8'], [-600, 'Bxh2+ Kxh2 Rxd4']],
    ['discovered-check', 'Loses the queen to a discovered check: 1... Nc3+ 2. Kf2 Nxb1.', '4r1k1/8/8/8/4n3/8/8/2Q1K3', 'Qb1', [100, 'Kf1'], [-800, 'Nc3+ Kf2 Nxb1']],
    ['discovered-check', 'Loses a knight to a discovered check: 1... cxb5+.', '1k6/1b6/2p5/1N6/8/8/P3r3/R4RK1', 'Kh1', [300, 'Nc3'], [-100, 'cxb5+ Kg1']],
    ['double-check', 'Loses the queen to a double check: 1... Nf3+ 2. Kf2 Nxh4.', '4r1k1/8/8/4n3/8/7Q/8/4K3', 'Qh4', [100, 'Kf1'], [-800, 'Nf3+ Kf2 Nxh4']],
    ['trapped', 'Lets the bishop be trapped on a7, which costs a bishop for two pawns: 1... b6 2. Kf1 Kb7 3. Bxb6 Kxb6.', '2k5/ppp5/4b3/8/8/4B3/5PPP/6K1', 'Bxa7', [100, 'Kf1'], [-150, 'b6 Kf1 Kb7 Bxb6 Kxb6 Ke2']],
    ['removed-defender', 'Loses a bishop, as the knight that guards e5 is removed: 1... Bxf3 2. gxf3 Rxe5.', 'r3r1k1/8/8/4B3/6b1/5N2/6P1/R4RK1', 'Rab1', [20, 'Bc3'], [-400, 'Bxf3 gxf3 Rxe5']],
    ['overloaded', 'Misses winning a pawn, as the queen is overloaded and cannot guard both f6 and c7: 1. Bxf6 Qxf6 2. Qxc7.', '3rk2r/Q1p1qpp1/1p1p1n1p/5b2/2P4B/4P3/PP3PPP/2KR1B1R', 'h3', [80, 'Bxf6 Qxf6 Qxc7 Kf8'], [-100, 'Kf8']],
    ['mating-attack', 'Allows a mating attack, which costs at least the queen for a pawn: 1... Qh3 2. Qxf3 Bxf3.', '6k1/1b6/4q3/8/8/5pP1/5P1P/3Q2KN', 'Qd3', [-100, 'Qd8+ Kf7'], [-900, 'Qh3 Qxf3 Bxf3']],
    ['promotion', 'Lets the b-pawn promote: 1... b1=Q. A draw becomes a loss.', '8/7R/8/8/8/2k5/1p5K/8', 'Kg3', [0, 'Rb7'], [-500, 'b1=Q']],
    ['promotion', 'Loses a rook for a pawn, as the b-pawn would otherwise promote: 1... b2 2. Rb8 Kc2 3. Rxb2+ Kxb2.', '8/p6R/8/8/8/1pk5/7K/8', 'Rh8', [-100, 'Rc7+ Kd3'], [-180, 'b2 Rb8 Kc2 Rxb2+ Kxb2']],
    ['promotion', 'Misses promoting the b-pawn: 1. Qc5+ Kg7 2. Qc7 Ra8 3. b7 Qxc7 4. bxa8=Q Qxc3.', '1r3k2/5q2/BP3p2/3p1n1p/5Pp1/2P5/5QPP/4R1K1', 'h3', [460, 'Qc5+ Kg7 Qc7 Ra8 b7 Qxc7 bxa8=Q Qxc3'], [150, 'g3']],
    ['hanging', 'Misses taking the rook on f8, which wins the exchange: 1. Bxf8 Rxf8.', '3r1rk1/pp4pp/6p1/8/2n1p3/B3P1N1/3P2PP/1R4K1', 'h3', [300, 'Bxf8 b6 Kh1 Rxf8'], [0, 'Rf7']],
    ['hanging', 'Hangs the bishop on c7: 1... Qxc7 2. Qxc7 Nxc7.', 'r2q2kr/p4pp1/4b2p/n1Qn4/5B2/4P3/PP3PPP/2KR1BNR', 'Bc7', [0, 'Ba6 Qb6 Qxb6 axb6'], [-290, 'Qxc7 Qxc7 Nxc7 b3']],
    ['material', 'Misses winning a bishop: 1. c3 d5 2. Bb5+ Bd7 3. Bxd7+ Nfxd7 4. cxb4.', 'rnbqk2r/pppp1ppp/5n2/4P3/1bBp4/8/PPP2PPP/RNBQK1NR', 'Nd2', [250, 'c3 d5 Bb5+ Bd7 Bxd7+ Nfxd7 cxb4 Nc6'], [0, 'Ne4']],
    ['stalemate', 'Gives stalemate.', '7k/8/5K2/6Q1/8/8/8/8', 'Qg6', [{ mate: 1 }, 'Qg7#'], [0, '']],
    ['stalemate', 'Allows a draw, as the checking rook cannot be taken without stalemate: 1... Rg2+ 2. Kxg2.', '7k/7p/7P/8/8/5Q2/r7/6K1', 'Qf7', [700, 'Qc3+ Kg8'], [0, 'Rg2+ Kh1 Rg1+']],
    ['perpetual-check', 'Leaves e1 unguarded, and allows a perpetual check: 1... Qe1+ 2. Kh2 Qh4+ 3. Kg1.', '6k1/8/8/8/7q/Q7/6P1/1R4K1', 'Rb7', [400, 'Qe3'], [0, 'Qe1+ Kh2 Qh4+ Kg1 Qe1+']],
    ['breakthrough', 'Misses a pawn breakthrough on b6: 1. b6 axb6 2. c6 bxc6 3. a6. A win becomes a draw.', '8/ppp5/8/PPP5/8/7k/8/7K', 'Kg1', [700, 'b6 axb6 c6 bxc6 a6 Kg4 a7 Kf4 a8=Q'], [0, 'b6']],
    ['pawn-square', 'Leaves the king outside the square of the a-pawn: 1... a3. A draw becomes a loss.', '7k/8/8/8/p3K3/8/8/8', 'Kf5', [0, 'Kd3 a3 Kc2'], [-900, 'a3 Ke4 a2']],
    ['ending', 'Allows a trade into a lost pawn ending: 1... Rxd2 2. Kxd2.', '8/3k4/8/3r4/6pp/8/R7/4K3', 'Rd2', [-100, 'Ra7+ Ke6'], [-700, 'Rxd2 Kxd2 Ke6']],
  ])('%s: %s', async (kind, text, board, played, better, reply) => {
    const { reason } = await explain(board, played, better, reply);
    expect(reason).toMatchObject({ kind, text });
    expect(reason.shapes.length).toBeGreaterThan(0);
    expect(JSON.parse(JSON.stringify(reason))).toEqual(reason);
    const start = positionOf(`${board} w - - 0 1`);
    const { text: _text, note: _note, ...stored } = reason;
    expect(unpackPoint(start, packPoint(start, reason), '')).toMatchObject(stored);
  });

  // biome-ignore format: one case to a row
  test.each<[string, string, string, Line, Line]>([
    ['no material changes hands', 'rr4k1/p7/2n5/8/8/2N5/P7/RR4K1', 'a4', [20, 'Kf2 Kf7'], [-400, 'Kf7 Kf2']],
    ['the piece is lost either way', 'rr4k1/8/7n/8/8/8/1b5P/N5K1', 'h4', [-500, 'Kf2 Bxa1'], [-900, 'Bxa1']],
    ['the pawn is won back', 'rr4k1/p7/2n5/8/3P4/2N5/8/RR4K1', 'Kh2', [20, 'Kf2 Kf7'], [-150, 'Nxd4 Rxb8+ Rxb8 Rxa7 Kf8 Kg3']],
  ])('no loss is invented where %s', async (_, board, played, better, reply) => {
    const { reason } = await explain(board, played, better, reply);
    expect([isTactical(reason.kind), reason.material]).toEqual([false, undefined]);
  });

  test('a pawn that falls five moves later is not the reason', async () => {
    const line = 'Kf2 Kf7 Ke3 Ke6 Kd4 Kd6 Rb2 Kc7 Rxa7+';
    const { reason } = await explain('1rr3k1/p5nn/8/8/8/8/7P/RR4K1', 'h3', [150, line], [0, 'Kf7']);
    expect(reason.text).not.toContain('pawn');
  });

  test('the board gets the forker and both targets, in red for what is allowed and green for what is missed', async () => {
    const allowed = await explain('6k1/p7/8/8/3n4/8/7P/R5K1', 'Rc1', [100, 'Kf2'], [-400, 'Ne2+ Kf2 Nxc1']);
    expect(drawn(allowed.reason.shapes).sort()).toEqual(['red d4e2', 'red e2c1', 'red e2g1']);
    const missed = await explain('2r3k1/8/8/3N4/8/8/P7/6K1', 'Kf2', [400, 'Ne7+ Kf7 Nxc8'], [-100, 'Kf7']);
    expect(drawn(missed.reason.shapes).sort()).toEqual(['green d5e7', 'green e7c8', 'green e7g8']);
  });

  test('the better line stops where its point is made, or else short of a capture that is about to be answered', async () => {
    const fork = evidenceOf('2r3k1/8/8/3N4/8/8/P7/6K1', 'Kf2', [400, 'Ne7+ Kf7 Nxc8 Ke6 a4 Kd7 Nb6+'], [-100, 'Kf7']);
    expect(makeSanLine(fork.history.start, (await explainError(fork, noProbe)).better)).toEqual([
      'Ne7+',
      'Kf7',
      'Nxc8',
    ]);
    const board = 'rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR';
    const quiet = evidenceOf(board, 'Ba6', [30, 'Nf3 Nc6 Bb5 a6 Bxc6'], [-400, 'Nxa6']);
    expect(makeSanLine(quiet.history.start, (await explainError(quiet, noProbe)).better).join(' ')).toBe(
      'Nf3 Nc6 Bb5 a6',
    );
  });

  test('every move in the words goes through the writer', async () => {
    const given = evidenceOf('r5k1/3nrpPp/pqp3p1/8/1p2P2Q/3P1R2/PP2N1PP/R6K', 'a3', [300, 'Rh3 h5'], [0, 'f6']);
    const { reason } = await explainError(
      { ...given, write: (position, moves) => makeNumberedLine(position, moves, 'german') },
      noProbe,
    );
    expect(reason.text).toBe('Misses 1. Th3, which threatens mate with 2. Dxh7#. White is no longer winning.');
  });
});
