import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseEpd } from '../../../src/chess/fen/epd';
import { makeFen, parseFen, positionOf, START_FEN } from '../../../src/chess/fen/fen';
import { parsePositionText } from '../../../src/chess/fen/position-text';
import { describeShared, sharedPath } from '../../shared-data';

const BOARD = 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR';
const FEN = `${BOARD} b KQkq - 0 1`;

function read(text: string): string {
  const result = parsePositionText(text);
  return 'error' in result ? result.error : makeFen(result.start.playAll(result.moves));
}

describe('a position reads the same in any form', () => {
  test.each([
    `${BOARD} b KQkq e3 0 1`,
    `${BOARD} b KQkq -`,
    `${BOARD} b KQkq`,
    `${BOARD} b KQkq - 0 0`,
    `${BOARD} b KQkq - - -`,
    `${BOARD}/ B qkQK – 0 1`,
    `${BOARD} black HAha 0 1`,
    `${BOARD.replace('/8/', '/11111111/')} b KQkq -`,
    `\ufeff ${BOARD}\tb\u00a0KQkq\u200b  -\r\n0 1\r\n`,
    `${FEN};`,
    `${FEN} ; the king's pawn`,
    `${BOARD} b KQkq - bm e5 c5; id "moves; two";`,
    `${BOARD} b KQkq - bm e5`,
    `${FEN} ;D1 20 ;D2 600`,
    `"${FEN}"`,
    `“${FEN}”`,
    `\`${FEN}\``,
    `[FEN "${FEN}"]`,
    `FEN: ${FEN}`,
    FEN.replaceAll(' ', '_'),
    encodeURIComponent(FEN),
    `https://lichess.org/analysis/${FEN.replaceAll(' ', '_')}?color=black#3`,
    `lichess.org/editor/${FEN.replaceAll(' ', '%20')}`,
    `<https://www.chess.com/analysis?fen=${encodeURIComponent(FEN).replaceAll('%20', '+')}&flip=true>`,
    `https://www.chessdb.cn/queryc_en/?${FEN.replaceAll(' ', '_')}`,
    `0aB3x,${FEN},c7c5 g1f3,812,opening short,https://lichess.org/abcdEFGH#2`,
    `https://lichess.org/abcdEFGH,${FEN},812`,
    `${FEN},+56`,
    `"7";"${FEN}";"1-0"`,
    `7\t${FEN}\t0.5`,
    `${FEN} | 31 | 0.5`,
    `${FEN} [0.5]`,
    `${FEN} -0.35`,
    `${BOARD} b KQkq - 1/2-1/2`,
    `{"fen":"${BOARD} b KQkq -","evals":[{"cp":31}]}`,
    `${FEN}\x00`,
    'position startpos moves e2e4',
    'startpos moves e4',
    `position fen ${START_FEN} moves e2e4`,
    `position fen ${FEN} moves`,
  ])('%j', (text) => {
    expect(read(text)).toBe(FEN);
  });

  test('a board alone has White to move and no castling', () => {
    expect(read(BOARD)).toBe(`${BOARD} w - - 0 1`);
  });

  test('unless Black is in check', () => {
    expect(read('4k3/8/8/8/8/8/8/K3R3')).toBe('4k3/8/8/8/8/8/8/K3R3 b - - 0 1');
  });
});

describe('a bad position is refused with its cause', () => {
  test.each([
    ['', 'empty'],
    ['hello', 'not a FEN'],
    ['4k3/8/8/8/8/8/4K3 w', 'has 7 ranks'],
    ['4k3/8/8/8/4P4/8/8/4K3 w', 'Rank 4 ("4P4") has 9 squares'],
    ['4k3/8/8/8/4S3/8/8/4K3 w', 'Rank 4 holds "S"'],
    ['8/8/8/8/8/8/8/4K3 w', 'Black has no king'],
    ['4k3/8/8/8/8/8/8/K3K3 w', 'White has 2 kings, on a1 and e1'],
    ['4k3/8/8/8/8/8/8/p3K3 w', 'pawn on a1'],
    ['4k3/8/8/8/8/8/8/K3R3 w', "Black is in check from the rook on e1, but it is White's move"],
    ['8/8/8/8/8/8/8/Kk6 b', 'White is in check from the king on b1'],
    [`${BOARD} x KQkq - 0 1`, 'The side to move is "x"'],
    [`${BOARD} b KQxq - 0 1`, 'The castling rights are "KQxq"'],
    [`${BOARD} b KQkq e9 0 1`, 'The en passant square is "e9"'],
    [`${BOARD} b KQkq - -1 1`, 'The halfmove clock is "-1"'],
    [`${BOARD} b KQkq - x 1`, 'The halfmove clock is "x"'],
    [`${BOARD} b KQkq - 0 1e99`, 'The move number is "1e99"'],
    [`${BOARD} b KQkq - 0 12345678`, 'over the limit'],
    [`${BOARD}[Qp] b KQkq - 0 1`, 'Crazyhouse'],
    [`${FEN} +0+0`, 'Three-check'],
    [`${FEN},${START_FEN}`, 'holds 2 positions'],
    ['7,8/8/8/8/8/8/8/4K3 w - - 0 1,812', 'Black has no king'],
    [`https://lichess.org/analysis/atomic/${BOARD}_b`, 'atomic'],
    ['https://lichess.org/abcdEFGH', 'holds no FEN'],
    ['position startpos moves e2e4 e2e4', 'Move 2 of the list: e2e4 is illegal'],
  ])('%j', (text, cause) => {
    expect(read(text)).toContain(cause);
  });
});

describe('castling rights', () => {
  test.each([
    ['r3k3/8/8/8/8/8/4K3/R6R w KQkq', 'q', 3],
    ['r3k2r/8/8/8/8/8/8/R4RK1 w KQkq', 'kq', 2],
    ['r4rk1/8/8/8/8/8/8/R4RK1 w KQkq', '-', 4],
    ['r3k2r/8/8/8/8/8/8/R2K3R w KQkq', 'kq', 2],
    ['r3k2r/8/8/8/8/8/8/1R2K2R w KQkq', 'Kkq', 1],
    ['4k3/8/8/8/8/8/8/5K1R w K', '-', 1],
    ['1r1k2r1/8/8/8/8/8/8/1R1K2R1 w KQkq', 'KQkq', 0],
    ['1r1k2r1/8/8/8/8/8/8/1R1K2R1 w GBgb', 'KQkq', 0],
    ['3k4/8/8/8/8/8/8/1K2R2R w E', 'E', 0],
    ['rkrbbnnq/pppppppp/8/8/8/8/PPPPPPPP/NRBKQBRN w KQkq', 'KQkq', 0],
    ['4k3/8/8/8/8/8/8/5K1R w H', 'H', 0],
    ['4k3/8/8/8/8/8/8/5K1R w G', '-', 1],
    ['r3k2r/8/8/8/8/8/8/R4RK1 w HQkq', 'kq', 2],
    ['r3k2r/8/8/8/8/8/8/R4RK1 w HAha', 'kq', 2],
    ['r5kr/8/8/8/8/8/8/R3K2R w HAq', 'KQ', 1],
    ['1r1k2r1/8/8/8/8/8/8/1R1K3R w GBgb', 'Qkq', 1],
  ])('%s keeps %s', (fen, rights, warnings) => {
    const result = parseFen(fen);
    expect('position' in result && [makeFen(result.position).split(' ')[2], result.warnings.length]).toEqual([
      rights,
      warnings,
    ]);
  });

  test('can be written in either notation', () => {
    const position = positionOf('4k3/8/8/8/8/8/8/5K1R w H');
    expect([makeFen(position, 'x-fen'), makeFen(position, 'shredder')].map((fen) => fen.split(' ')[2])).toEqual([
      'K',
      'H',
    ]);
  });
});

test('an en passant square that no pawn passed is dropped with a warning', () => {
  expect(parseFen(`${BOARD} b KQkq d3 0 1`)).toMatchObject({ warnings: [expect.stringContaining('d3 was dropped')] });
});

test('EPD operations keep their operands, and may set the clocks', () => {
  const epd = parseEpd(`${BOARD} b KQkq - bm e5 c5; id "a; \\"b\\" – c"; hmvc 3; fmvn 9; noop;`);
  if ('error' in epd) throw new Error(epd.error);
  expect(Object.fromEntries(epd.operations)).toMatchObject({ bm: ['e5', 'c5'], id: ['a; "b" – c'], noop: [] });
  expect(makeFen(epd.position)).toBe(`${BOARD} b KQkq - 3 9`);
});

test.each([
  ['; bm e5 + ; id one\x00', { bm: ['e5'], id: ['one'] }],
  ['am f5 ?? ; bm Nf6 !', { am: ['f5'], bm: ['Nf6'] }],
  ['0 1 bm e5 c5 dm 2', { bm: ['e5', 'c5'], dm: ['2'] }],
  ['bm e5 id "x" c1 "y" acd 9', { bm: ['e5'], id: ['x'], c1: ['y'], acd: ['9'] }],
  ['id test one bm e5', { id: ['test', 'one'], bm: ['e5'] }],
  [
    'BM: 1... e5, 1...c5 or d5/Nf6; c0 the bm is hard',
    { bm: ['e5', 'c5', 'd5', 'Nf6'], c0: ['the', 'bm', 'is', 'hard'] },
  ],
  ['D1 20 D2 600', { D1: ['20'], D2: ['600'] }],
])('the loose operations %j', (text, operations) => {
  const epd = parseEpd(`${BOARD} b KQkq - ${text}`);
  expect('error' in epd ? epd : Object.fromEntries(epd.operations)).toEqual(operations);
});

describeShared('published positions', () => {
  const files = ['suites', 'mates', 'perft', 'openings'].flatMap((folder) =>
    readdirSync(sharedPath('corpus', folder))
      .filter((name) => name.endsWith('.epd'))
      .map((name) => `${folder}/${name}`),
  );

  test.each(files)('%s reads, and survives being written', (file) => {
    const lines = readFileSync(sharedPath('corpus', file), 'utf8').split(/\r?\n/).filter(Boolean);
    const faults = lines.slice(0, 1000).filter((line) => {
      const epd = parseEpd(line);
      return 'error' in epd || positionOf(makeFen(epd.position)).key !== epd.position.key;
    });
    expect(faults).toEqual([]);
  });
});
