import { type Position as Board, Chess } from 'chessops/chess';
import { makeFen } from 'chessops/fen';
import { type ChildNode, type Node, type PgnNodeData, parsePgn, startingPosition } from 'chessops/pgn';
import { makeSanAndPlay, parseSan, makeSan as theirSan } from 'chessops/san';
import { expect, test } from 'vitest';
import { parseFen } from '../../src/chess/fen/fen';
import { makeSan } from '../../src/chess/notation/san';
import { Position } from '../../src/chess/position';
import { indexText } from '../../src/collection/index/indexer';
import { Explorer, searchFor } from '../../src/collection/search';
import { Random } from '../../tools/random';

const random = new Random(5);
const RESULTS = ['1-0', '0-1', '1/2-1/2', '*'];
const STARTS = ['r3k3/1P4p1/8/7P/p7/8/1P4p1/4K2R w Kq - 0 1', '4k3/pp6/8/8/8/8/PP6/4K1N1 b - - 0 1'];
/** So few moves that games transpose, repeat positions, lose castling rights and pass up en passant. */
const LIKED = /^(?:[de][3-6]|N[cfg][1368]|Nb[18]|R[gh][18]|.x..|O-O)/;

function randomMoves(board: Board, plies: number, branching: number): string {
  const words: string[] = [];
  for (let ply = 0; ply < plies && !board.isEnd(); ply++) {
    const moves = [...board.allDests()].flatMap(([from, targets]) =>
      [...targets].map((to) => {
        const promotes = board.board.getRole(from) === 'pawn' && (to < 8 || to > 55);
        return { from, to, promotion: promotes ? random.pick(['queen', 'knight'] as const) : undefined };
      }),
    );
    const before = board.clone();
    const number =
      board.turn === 'white' || ply === 0 ? `${board.fullmoves}${board.turn === 'white' ? '.' : '...'} ` : '';
    words.push(
      number +
        makeSanAndPlay(
          board,
          random.weighted(moves, (move) => (LIKED.test(theirSan(board, move)) ? 99 : 1)),
        ),
    );
    if (random.chance(branching)) words.push(`(${randomMoves(before, 3, branching)})`);
  }
  return words.join(' ');
}

function randomGame(_: unknown, id: number) {
  const fen = random.chance(0.2) ? random.pick(STARTS) : undefined;
  const board = fen ? startingPosition(new Map([['FEN', fen]])).unwrap() : Chess.default();
  const moves = randomMoves(board, random.between(1, random.pick([6, 10, 60])), random.pick([0, 0, 0.15]));
  const result = random.pick(RESULTS);
  const tags = `[Event "?"]\n[GameId "${id}"]\n[White "${random.pick(['Ann', 'Bob'])}"]\n[Result "${result}"]\n${fen ? `[FEN "${fen}"]\n` : ''}`;
  return `${tags}\n${moves} ${result}\n\n`;
}

const epdOf = (board: Board) => makeFen(board.toSetup(), { epd: true });

/** By chessops: each position's first visit in the main line, and all those that any line reaches. */
function readIndependently(text: string) {
  return parsePgn(text).map(({ headers, moves }) => {
    const visits = new Map<string, { ply: number; san?: string }>();
    const reached = new Set<string>();
    const walk = (node: Node<PgnNodeData>, board: Board, ply: number, isMain: boolean) => {
      reached.add(epdOf(board));
      if (isMain && !visits.has(epdOf(board))) visits.set(epdOf(board), { ply, san: node.children[0]?.data.san });
      node.children.forEach((child: ChildNode<PgnNodeData>, index) => {
        const next = board.clone();
        next.play(parseSan(board, child.data.san) ?? expect.unreachable());
        walk(child, next, ply + 1, isMain && index === 0);
      });
    };
    walk(moves, startingPosition(headers).unwrap(), 0, true);
    return { white: headers.get('White'), result: headers.get('Result'), visits, reached };
  });
}

const TEXT = Array.from({ length: 200 }, randomGame).join('');
const SEGMENTS = [...indexText(TEXT, {})];

test('find and explore count as an independent reader does', () => {
  const games = readIndependently(TEXT);
  const starts = SEGMENTS.flatMap((segment) => segment.games().map((game) => segment.rangeOf(game).start));
  const seen = { transpositions: 0, onlyInVariations: 0 };
  for (const epd of new Set(games.flatMap(({ reached }) => [...reached]))) {
    const read = parseFen(epd);
    const position = 'error' in read ? expect.unreachable(read.error) : read.position;
    const search = searchFor({ positions: [position] }, { withVariations: true });
    const found = SEGMENTS.flatMap((segment) =>
      search(segment).map(({ game, ply, variation }) => [
        starts.indexOf(segment.rangeOf(game).start),
        variation ? -1 : ply,
      ]),
    );
    const expected = games.flatMap(({ reached, visits }, game) =>
      reached.has(epd) ? [[game, visits.get(epd)?.ply ?? -1]] : [],
    );
    expect(found, epd).toEqual(expected);
    if (expected.some(([, ply]) => ply === -1)) seen.onlyInVariations++;
    if (new Set(expected.map(([, ply]) => ply).filter((ply) => ply !== -1)).size > 1) seen.transpositions++;
    if (expected.length < 2) continue;

    const player = random.chance(0.5) ? 'Ann' : undefined;
    const explorer = new Explorer([position], { player, side: 'white' });
    for (const segment of SEGMENTS) explorer.add('', segment);
    const { games: total, moves } = explorer.result();
    const counted = games.filter(({ visits, white }) => visits.has(epd) && (player ?? white) === white);
    const tallies: Record<string, number[]> = {};
    for (const { visits, result } of counted) {
      const san = visits.get(epd)?.san;
      const add = [true, result === '1-0', result === '1/2-1/2', result === '0-1'];
      if (san) tallies[san] = add.map((counts, index) => Number(counts) + (tallies[san]?.[index] ?? 0));
    }
    const ours = moves.map(({ move, games, white, draws, black }) => [
      makeSan(position, move),
      [games, white, draws, black],
    ]);
    expect([total, Object.fromEntries(ours)], epd).toEqual([counted.length, tallies]);
  }
  expect(Math.min(seen.transpositions, seen.onlyInVariations)).toBeGreaterThan(5);
});

test('the explorer lists the latest games, and of one day the strongest', () => {
  const game = (date: string, elo: number) =>
    `[Event "${date} ${elo}"]\n[Date "${date}"]\n[WhiteElo "${elo}"]\n\n1. e4 *\n\n`;
  const text =
    game('????.??.??', 2800) + game('2024.01.02', 1500) + game('2023.12.31', 2700) + game('2024.01.02', 1600);
  const explorer = new Explorer([Position.start()], {}, 3);
  for (const segment of indexText(text, {})) explorer.add('a.pgn', segment);
  expect(explorer.result().latest.map(({ header, line }) => [header.event, line])).toEqual([
    ['2024.01.02 1600', 19],
    ['2024.01.02 1500', 7],
    ['2023.12.31 2700', 13],
  ]);
});

test('an Explorer that lists games averages the known ratings of those who moved, and finds the last date', () => {
  const text = [
    '[WhiteElo "2000"]\n[BlackElo "900"]\n[Date "2024.03.09"]\n\n1. e4 e5 *',
    '[WhiteElo "2301"]\n[Date "2021.??.??"]\n\n1. e4 c5 *',
    '[BlackElo "900"]\n\n1. e4 e6 *',
  ].join('\n\n');
  const explorer = new Explorer([Position.start()], {}, 1);
  for (const segment of indexText(text, {})) explorer.add('games', segment);
  expect(explorer.result().moves).toMatchObject([{ games: 3, elo: 2151, lastDate: '2024-03-09' }]);
});
