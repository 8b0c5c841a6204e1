// The positions are from opening theory and textbooks, and the expected words are what those say of them.
import { describe, expect, it } from 'vitest';
import { concessionsOf } from '../../../../src/analysis/explain/position/concessions';
import { effectsOf } from '../../../../src/analysis/explain/position/effects';
import { featuresOf } from '../../../../src/analysis/explain/position/features';
import { describeConcession, describeEffect, stateFeature } from '../../../../src/analysis/explain/words/positional';
import { positionOf } from '../../../../src/chess/fen/fen';
import type { Move } from '../../../../src/chess/move';
import { opposite } from '../../../../src/chess/piece';
import { Position } from '../../../../src/chess/position';
import { SQUARES } from '../../../../src/chess/square';
import { movesFrom } from '../evidence';

const reach = (text: string): Position =>
  text.includes('/') ? positionOf(text) : Position.start().playAll(movesFrom(Position.start(), text));

const FRENCH = 'e4 e6 d4 d5 e5';
const SVESHNIKOV = 'e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 Nf6 Nc3 e5 Ndb5 d6 Bg5 a6 Na3 b5';
const TARRASCH = 'd4 d5 c4 e6 Nc3 c5 cxd5 exd5 Nf3 Nc6 g3 Nf6 Bg2 Be7 O-O O-O dxc5 Bxc5';
const LUCENA = '1K6/1P2k3/8/8/8/8/r7/3R4 w - - 0 1';

describe('the features of a position', () => {
  it.each([
    [TARRASCH, "Black's pawn on d5 is isolated"],
    [`${SVESHNIKOV} Nd5`, 'White has a knight on the outpost d5'],
    [SVESHNIKOV, "Black's pawn on d6 is backward"],
    [SVESHNIKOV, "Black's knight on f6 is pinned to the queen"],
    [SVESHNIKOV, "White's knight on a3 is offside"],
    [FRENCH, "Black's bishop on c8 is hemmed in by its own pawns"],
    [FRENCH, 'White has more space, with the pawn on e5'],
    ['e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6', 'Black has the bishop pair'],
    ['e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6', "Black's c-pawns are doubled"],
    [LUCENA, "Black's king is cut off by the rook"],
    ['8/8/8/P4k2/8/8/8/K7 b - - 0 1', 'White has a passed pawn on a5 that the king cannot catch'],
    ['r4rk1/pp3p1p/2n1q3/8/8/2N5/PP1Q1PPP/R4RK1 w - - 0 20', "Black's king on g8 is short of pawn cover"],
  ])('%s: %s', (text, words) => {
    expect(featuresOf(reach(text)).map(stateFeature)).toContain(words);
  });

  it('are none at the start, and no king inside the square is outrun', () => {
    expect(featuresOf(Position.start())).toEqual([]);
    expect(featuresOf(reach('8/8/8/P2k4/8/8/8/K7 b - - 0 1')).map(({ kind }) => kind)).not.toContain(
      'unstoppable-pawn',
    );
  });

  it.each([FRENCH, SVESHNIKOV, TARRASCH, LUCENA])('change sides with the colours: %s', (text) => {
    const setup = reach(text).toSetup();
    const board = SQUARES.map((square) => setup.board[square ^ 56]).map(
      (man) => man && { ...man, color: opposite(man.color) },
    );
    const castlingRooks = setup.castlingRooks.map((rook) => rook ^ 56);
    const mirrored = Position.fromSetup({
      ...setup,
      board,
      castlingRooks,
      turn: opposite(setup.turn),
      enPassant: undefined,
    });
    const kinds = (position: Position, side: 'white' | 'black') =>
      featuresOf(position, side)
        .map(({ kind }) => kind)
        .sort();
    expect([kinds(mirrored, 'black'), kinds(mirrored, 'white')]).toEqual([
      kinds(reach(text), 'white'),
      kinds(reach(text), 'black'),
    ]);
  });
});

function along<Result>(
  find: (before: Position, move: Move, rest: Move[]) => Result,
  text: string,
  line: string,
): Result {
  const [move, ...rest] = movesFrom(reach(text), line);
  return find(reach(text), move as Move, rest);
}

it.each([
  [FRENCH, 'c5', 'strikes at d4, the support of the pawn on e5'],
  [SVESHNIKOV, 'Nd5', 'puts the knight on the outpost d5'],
  ['e4 e5 Nf3', 'Nc6', 'defends the pawn on e5'],
  ['e4 e5 Nf3 Nc6 Bc4 Bc5', 'c3 Nf6 d4', 'prepares the break d2-d4'],
  ['6k1/pp3ppp/8/8/8/8/PP3PPP/3R2K1 w - - 0 30', 'Rd7', 'brings the rook to the seventh rank'],
  ['6k1/pp3ppp/8/8/8/8/PP3PPP/6K1 w - - 0 30', 'Kf1 Kf8 Ke2 Ke7 Kd3', 'heads for the centre with the king'],
])('the first effect in %s of %s: %s', (text, line, words) => {
  expect(along(effectsOf, text, line).map(describeEffect)[0]).toBe(words);
});

it.each([
  ['r1bqk1nr/ppp3pp/2n2p2/3pp3/1b1P4/1P2P3/PBPN1PPP/R2QKBNR w KQkq - 2 6', 'dxe5 fxe5', /open/],
  ['r2q1rk1/pp1nbppp/3p1n2/2p1p3/3PP3/2P2N2/PP2QPPP/RNB1R1K1 b - - 2 9', 'cxd4 cxd4 exd4 Nxd4', /passed/],
  ['r2q1rk1/pp1nbppp/3p1n2/2p1p3/3PP3/2P2N2/PP2QPPP/RNB1R1K1 b - - 2 9', 'cxd4 cxd4 exd4', /passed/],
  ['6k1/pp3ppp/8/8/8/8/PP3PPP/6K1 w - - 0 30', 'Kf1 Kf8 Kg1', /king/],
])('claims nothing in %s that %s undoes', (text, line, claim) => {
  expect(along(effectsOf, text, line).map(describeEffect).join()).not.toMatch(claim);
});

describe('what a move gives up', () => {
  it.each([
    ['e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 e6 Nc3 a6 Be2 Nf6 O-O', 'e5 Nf3 Be7 Nd5', 'leaves a hole on d5'],
    [FRENCH, 'Nc6 Nf3', 'blocks the break ...c7-c5'],
    ['e4 e5 Nf3', 'f6 Nxe5 fxe5 Qh5+', "loosens the king's pawn cover"],
    [
      'd4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 c5 d5 a6 O-O',
      'e5 Ne1',
      'locks the pawns and gives up the break ...e7-e6',
    ],
  ])('%s, then %s: %s', (text, line, words) => {
    expect(along(concessionsOf, text, line).map(describeConcession)[0]).toBe(words);
  });

  it('is no hole unless a piece goes there', () => {
    expect(along(concessionsOf, 'e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 e6 Nc3 a6 Be2 Nf6 O-O', 'e5 Nf3 Be7 a4')).toEqual([]);
  });
});
