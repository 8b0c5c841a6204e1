import { describe, expect, test } from 'vitest';
import { positionOf, START_FEN } from '../../../src/chess/fen/fen';
import { readMove } from '../../../src/chess/notation/read-move';
import { makeNumberedLine, makeSan } from '../../../src/chess/notation/san';

function read(fen: string, text: string): string {
  const position = positionOf(fen);
  const result = readMove(position, text);
  return 'move' in result ? makeSan(position, result.move) : result.error;
}

describe('an illegal move says why', () => {
  test.each([
    ['4k3/8/8/8/8/8/8/4K3 w', 'Qd1', 'White has no queen.'],
    [START_FEN, 'Ncd2', 'White has no knight on the c-file.'],
    [START_FEN, 'N3f3', 'White has no knight on rank 3. Did you mean Nf3?'],
    [START_FEN, 'e3e4', 'there is no piece on e3.'],
    [START_FEN, 'e7e5', 'White has no piece on e7.'],
    [START_FEN, 'Ne4', "White's knights on b1 and g1 cannot reach e4."],
    [START_FEN, 'Nb1', "White's knight is already on b1."],
    [START_FEN, 'Nd2', "White's own pawn is on d2."],
    [START_FEN, 'Bc4', 'the path of the bishop on f1 is blocked by the pawn on e2.'],
    [START_FEN, 'exd3', 'there is nothing to capture on d3.'],
    [START_FEN, 'e4=Q', 'only a pawn on the last rank is promoted.'],
    ['4k3/8/8/4p3/4P3/8/8/4K3 w', 'e5', 'the path of the pawn on e4 is blocked by the pawn on e5.'],
    ['4k3/8/8/3pP3/8/8/8/4K3 w', 'exd6', 'there is nothing to capture on d6, and it is too late for en passant.'],
    ['4k3/8/8/8/1b6/2N5/8/4K3 w', 'Ne4', 'the knight on c3 is pinned to the king by the bishop on b4.'],
    ['4k3/8/8/K2pP2r/8/8/8/8 w - d6', 'exd6', 'the pawn on e5 is pinned to the king by the rook on h5.'],
    ['4k3/8/8/8/1b6/8/7P/4K3 w', 'h3', 'the king is in check from the bishop on b4.'],
    ['4k3/8/8/8/1b6/8/7P/4K3 w', '--', 'the king is in check from the bishop on b4, so the turn cannot be passed.'],
    ['4k3/8/8/8/8/8/8/r3K3 w', 'Kf1', 'the king would be in check from the rook on a1.'],
    ['8/8/8/8/8/4k3/8/4K3 w', 'Ke2', 'the king would be in check from the king on e3.'],
    ['7k/P7/8/8/8/8/8/K7 w', 'a8=K', 'a pawn cannot become a king.'],
    ['4k3/8/8/8/8/8/8/R3K2R w Q', 'O-O', 'White has lost the right to castle kingside.'],
    ['4k3/8/8/8/8/8/8/RN2K2R w Q', 'O-O-O', 'the path is blocked by the knight on b1.'],
    ['4kr2/8/8/8/8/8/8/4K2R w K', 'O-O', 'the king would cross f1, which is attacked by the rook on f8.'],
    ['4k1r1/8/8/8/8/8/8/4K2R w K', 'O-O', 'the king would land on g1, which is attacked by the rook on g8.'],
    ['4r1k1/8/8/8/8/8/8/4K2R w K', 'O-O', 'the king is in check from the rook on e8.'],
    ['4k3/8/8/8/8/8/8/4K2R w K', 'Kg1', "White's king on e1 cannot reach g1. Did you mean O-O?"],
    ['4k3/8/8/8/8/8/8/4K3 w -', 'Rd2', 'White has no rook. Did you mean Kd2?'],
    ['4k3/8/8/8/8/8/8/4K2R w', 'e1g1', "White's king on e1 cannot reach g1."],
    ['R5k1/5ppp/8/8/8/8/8/K7 b', 'h6', 'the game is over, as Black is checkmated.'],
  ])('%s %s', (fen, text, cause) => {
    expect(read(fen, text)).toBe(`${text} is illegal: ${cause}`);
  });
});

describe('what could mean two moves is refused', () => {
  test.each([
    ['4k3/8/8/8/8/5N2/8/1N2K3 w', 'Nd2', 'the knights on b1 and f3 can both go there. Write Nbd2 or Nfd2.'],
    ['7k/8/8/R7/8/8/8/R3K3 w', 'Raa3', 'the rooks on a1 and a5 can both go there. Write R1a3 or R5a3.'],
    ['8/P6k/8/8/8/8/8/K7 w', 'a8', 'it does not say what the pawn becomes. Write a8=Q, a8=B, a8=N or a8=R.'],
    ['k7/8/3p4/4P3/3p4/4P3/8/K7 w', 'exd', 'the pawns on e3 and e5 can both capture on that file. Write exd4 or exd6.'],
  ])('%s %s', (fen, text, cause) => {
    expect(read(fen, text)).toBe(`${text} is ambiguous: ${cause}`);
  });

  test('a pinned twin does not count', () => {
    expect(read('4k3/8/8/8/1b6/2N5/8/4K1N1 w', 'Ne2')).toBe('Ne2');
  });
});

describe('piece letters of other languages are explained, not read', () => {
  test.each([
    [START_FEN, 'Sf3', 'a knight in German', ['Nf3']],
    [START_FEN, 'Cf3', 'a knight in French', ['Nf3']],
    [START_FEN, 'Кf3', 'a knight in Russian', ['Nf3']],
    [START_FEN, 'Ta5', 'a rook in German', []],
    ['8/P6k/8/8/8/8/8/K7 w', 'a8=D', 'a queen in German', ['a8=Q']],
  ])('%s %s', (fen, text, meaning, suggestions) => {
    const error = expect.stringContaining(meaning);
    expect(readMove(positionOf(fen), text)).toEqual({ code: 'foreign-notation', error, suggestions });
  });
});

describe('castling in Chess960', () => {
  test.each([
    ['4k3/8/8/8/8/8/8/1R4KR w HB', 'O-O', 'O-O'],
    ['4k3/8/8/8/8/8/8/1R4KR w HB', 'g1b1', 'O-O-O'],
    ['3k4/8/8/8/8/8/8/RK6 w A', '0-0-0', 'O-O-O+'],
    ['4k3/8/8/8/8/8/8/RK6 w A', 'b1c1', 'Kc1'],
  ])('%s %s', (fen, text, san) => {
    expect(read(fen, text)).toBe(san);
  });
});

test('a line that starts with Black is numbered from its position', () => {
  let position = positionOf('r3k3/8/8/8/8/8/4P3/4K3 b q - 0 12');
  const start = position;
  const moves = ['O-O-O', 'e4', '--', 'e5'].flatMap((text) => {
    const result = readMove(position, text);
    if (!('move' in result)) return [];
    position = position.play(result.move);
    return [result.move];
  });
  expect(makeNumberedLine(start, moves)).toBe('12... O-O-O 13. e4 -- 14. e5');
});
