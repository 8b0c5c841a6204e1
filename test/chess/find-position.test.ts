import { Chess } from 'chess.js';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { makeFen } from '../../src/chess/fen/fen';
import { findPosition } from '../../src/chess/find-position';

const BOARD = 'r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R';
const FEN = `${BOARD} b KQkq - 3 3`;

/** What lies under the first `pointer` in `line`: its text, and its FEN or its error. */
function under(line: string, pointer: string) {
  const found = findPosition(line, line.indexOf(pointer) + 1, { touching: true });
  if (!found) return undefined;
  const text = line.slice(found.range.start, found.range.end);
  return 'error' in found ? { text, error: found.error } : { text, fen: makeFen(found.start.playAll(found.moves)) };
}

function fenAfter(...sans: string[]): string {
  const game = new Chess();
  for (const san of sans) game.move(san);
  return game.fen();
}

describe('a FEN amid other text', () => {
  it.each([
    ['alone', '', FEN, ''],
    ['in source code', "const fen = parse('", FEN, "'); // 12"],
    ['in JSON', '{"id":7,"fen":"', FEN, '","depth":20}'],
    ['in JSON with escaped slashes', '{"fen":"', FEN.replaceAll('/', '\\/'), '"}'],
    ['in JSON with Unicode escapes', '{"fen":"', FEN.replaceAll('/', '\\u002F'), '"}'],
    ['between escaped line ends', '"first\\n', FEN, '\\nthird"'],
    ['in HTML', '<td>', FEN.replaceAll(' ', '&nbsp;').replaceAll('/', '&#x2F;'), '</td>'],
    ['in Markdown', 'See `', FEN, '` and **more**.'],
    ['in a log', '2026/01/02 10:00:00 INFO fen=', FEN, ' 250 nodes'],
    ['in CSV', '00sHx,', FEN, ',e8d7 a2e6,1760'],
    ['in a PGN tag', '[FEN "', FEN, '"]'],
    ['at the end of a sentence', 'We reached ', FEN, '. Then we had tea; it was late.'],
    ['with tabs and padding', '\t', FEN.replaceAll(' ', ' \t'), '  '],
    ['in a path', '/api/games/44/12/', FEN.replaceAll(' ', '_'), '.png'],
    ['before a trailing comment', '', FEN, ' // a main line; see below'],
    ['as a Lichess link', 'Try (', `https://lichess.org/analysis/standard/${FEN.replaceAll(' ', '_')}`, ') now'],
    ['as a link with a query', '', `https://www.chess.com/analysis?fen=${encodeURIComponent(FEN)}`, '&flip=true'],
    ['as a link with pluses', '', `https://example.org/b?fen=${FEN.replaceAll(' ', '+')}`, '&size=2'],
    ['as a UCI command', '>> ', `position fen ${FEN}`, ''],
    ['as an EPD line', '', `${BOARD} b KQkq - bm a6; id "a; b"; hmvc 3; fmvn 3;`, ' '],
  ])('is found %s', (_, before, text, after) => {
    expect(under(before + text + after, 'pppp1ppp')).toEqual({ text, fen: FEN });
  });

  it.each([
    [`${BOARD} is the Spanish`, BOARD, `${BOARD} w - - 0 1`],
    [`${BOARD} - a classic`, BOARD, `${BOARD} w - - 0 1`],
    [`${BOARD} b a bad line`, `${BOARD} b`, `${BOARD} b - - 0 1`],
    [`${BOARD} Black to move`, `${BOARD} Black`, `${BOARD} b - - 0 1`],
    [`${BOARD} b KQkq - 1-0`, `${BOARD} b KQkq -`, `${BOARD} b KQkq - 0 1`],
    [`${BOARD} b KQkq - 0.31`, `${BOARD} b KQkq -`, `${BOARD} b KQkq - 0 1`],
  ])('takes no prose for a field in %s', (line, text, fen) => {
    expect(under(line, 'pppp1ppp')).toEqual({ text, fen });
  });

  it('tells two on one line apart', () => {
    const other = '8/8/8/4k3/8/8/4P3/4K3 w - - 0 1';
    const line = `["${FEN}","${other}"]`;
    expect([under(line, 'KQkq')?.fen, under(line, '4k3')?.fen]).toEqual([FEN, other]);
  });

  it('is found from elsewhere on its line only when it need not be touched', () => {
    const line = `const fen = '${FEN}';`;
    expect(under(line, 'const')).toBeUndefined();
    expect(findPosition(line, 0)?.range).toEqual({ start: 13, end: 13 + FEN.length });
  });

  it('is found from each of its characters, in positions from random games', () => {
    const choices = fc.array(fc.nat(), { maxLength: 60, size: 'max' });
    fc.assert(
      fc.property(choices, fc.nat(), (picks, at) => {
        const game = new Chess();
        for (const pick of picks) {
          const moves = game.moves();
          if (moves.length > 0) game.move(moves[pick % moves.length] as string);
        }
        const fen = game.fen();
        const found = findPosition(`x = "${fen}";`, 5 + (at % fen.length), { touching: true });
        expect(found && 'start' in found && makeFen(found.start)).toBe(fen);
      }),
      { seed: 1, numRuns: 30 },
    );
  });
});

describe('a UCI move list', () => {
  const line = '<< position startpos moves e2e4 e7e5 g1f3';

  it('stands for its last position', () => {
    expect(under(line, 'startpos')).toEqual({ text: line.slice(3), fen: fenAfter('e4', 'e5', 'Nf3') });
  });

  it('gives the position after the move that is pointed at', () => {
    expect(under(line, 'e7e5')).toEqual({ text: 'e7e5', fen: fenAfter('e4', 'e5') });
  });

  it('may follow a FEN', () => {
    expect(under(`send("position fen ${FEN} moves a7a6 b5a4\\n");`, 'b5a4')?.fen).toBe(
      fenAfter('e4', 'e5', 'Nf3', 'Nc6', 'Bb5', 'a6', 'Ba4'),
    );
  });

  it('names an illegal move, and still gives the positions before it', () => {
    const broken = 'position startpos moves e2e4 e7e4';
    expect(under(broken, 'e7e4')?.error).toMatch(/^Move 2 /);
    expect(under(broken, 'e2e4')?.fen).toBe(fenAfter('e4'));
  });

  it('is refused past its limit', () => {
    const list = (repeats: number) => `position startpos moves${' g1f3 g8f6 f3g1 f6g8'.repeat(repeats)}`;
    expect(under(list(375), 'startpos')?.fen).toMatch(/ 751$/);
    expect(under(list(376), 'startpos')?.error).toBe('Only the first 1500 moves of a list are read.');
  });
});

describe('a faulty FEN', () => {
  it.each([
    [FEN.replace('4P3', '4P4'), /Rank 4 .* 9 squares/],
    [FEN.replace('r1bqkbnr', 'r1bqkbn'), /Rank 8 .* 7 squares/],
    [FEN.replace('RNBQK2R', 'RNBQK2X'), /Rank 1 holds "X"/],
    [BOARD.replace('RNBQK2R', 'RNBQK3R'), /Rank 1 .* 9 squares/],
    [FEN.replace('/4P3', ''), /7 ranks/],
    [FEN.replace('/4P3', '/4P3/8'), /9 ranks/],
    [FEN.replace('kbnr', '1bnr'), /Black has no king/],
    [FEN.replace(' b ', ' x '), /side to move is "x"/],
    [FEN.replace('KQkq', 'KQxq'), /castling rights are "KQxq"/],
    [FEN.replace(' - ', ' e9 '), /en passant square is "e9"/],
    [FEN.replace('K2R', 'K2R[Qn]'), /Crazyhouse/],
    [`https://lichess.org/analysis/atomic/${FEN.replaceAll(' ', '_')}`, /atomic/],
  ])('is found whole, with its fault: %s', (text, error) => {
    expect(under(`"${text}"`, 'pppp1ppp')).toEqual({ text, error: expect.stringMatching(error) });
  });
});

describe('what is no position', () => {
  const isFoundIn = (line: string) => findPosition(line, 0) !== undefined;

  it.each([
    '/usr/lib/node/bin/n/p/q/r/k w - - 0 1',
    'a/b/c/d/e/f/g/h',
    'b/n/p/q/r/k/b/n',
    '2026/12/25 8/8/2026 8/8/88',
    '1/2/3/4/5/6/7/8',
    '8/8/8/8/8/8/8/8',
    'sets: 44/35/26/17/53/62/71/8k',
    'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1',
    'let startpos = position.start;',
  ])('%s', (line) => expect(isFoundIn(line)).toBe(false));

  it('base64', () => {
    const bytes = fc.uint8Array({ minLength: 3000, maxLength: 3000 });
    fc.assert(
      fc.property(bytes, (data) => !isFoundIn(Buffer.from(data).toString('base64'))),
      { seed: 2, numRuns: 50 },
    );
  });

  it('never throws, whatever is spliced into a FEN', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), fc.nat(FEN.length), fc.nat(FEN.length), (junk, cut, at) => {
        const line = FEN.slice(0, cut) + junk + FEN.slice(cut + 1);
        const range = findPosition(line, at)?.range ?? { start: 0, end: 0 };
        expect(0 <= range.start && range.start <= range.end && range.end <= line.length).toBe(true);
      }),
      { seed: 3, numRuns: 500 },
    );
  });
});
